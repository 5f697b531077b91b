package ui

import (
	"cmp"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/files/intake"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/app/serve/service"
	"namesake/matching/record"
	"namesake/ui/windowtest"
)

// servedToCascade serves a store in which Bob Halloran is a customer of Cascade and of a rival, and Mei Lin Zhao only
// of the rival. Each has a case at Cascade. It returns what opens the service as a user of a bank, or of none.
func servedToCascade(t *testing.T) func(user, bank string, role access.Role) app.StoreOptions {
	t.Helper()
	desk, err := app.Open(t.Context(), filledStore(t))
	must(t, err)
	t.Cleanup(func() { must(t, desk.Close()) })
	ctx := caller.With(t.Context(), caller.Caller{User: "ana", Bank: "Cascade"})
	own := intake.ParseRecord([]byte(`{"source": "Cascade", "record_id": "C7", "name": "Robert Halloran",
		"dob": "1981-03-14", "tax_id": "531-48-4417", "address": "9 Larch Way, Tacoma, WA", "opened": "2016-02-01"}`))
	_, err = desk.Put(ctx, []record.Record{own.Record})
	must(t, err)
	for _, form := range []string{
		`{"name": "Bob Halloran", "dob": "3/14/1981", "tax_id": "531-48-4417", "phone": "206-555-0143"}`,
		`{"name": "Mei Zhao", "dob": "11/30/1990", "tax_id": "602-33-1870"}`,
	} {
		applicant, _, err := intake.ParseApplicant([]byte(form))
		must(t, err)
		answers, err := desk.Check(ctx, []record.Applicant{applicant}, check.Options{})
		must(t, err)
		_, err = desk.Refer(ctx, answers[0].InquiryID, "")
		must(t, err)
	}
	server := httptest.NewServer(service.Handler(desk, service.Options{}))
	t.Cleanup(server.Close)
	return func(user, bank string, role access.Role) app.StoreOptions {
		grant := access.Grant{Caller: caller.Caller{User: user, Bank: bank}, Role: role}
		issued, err := desk.IssueToken(ctx, grant)
		must(t, err)
		return onService(t, server, issued.Token)
	}
}

func TestAMembersEscalatedCaseAndItsScreenshots(t *testing.T) {
	as, folder := servedToCascade(t), cmp.Or(*screenshots, t.TempDir())
	review := func(user, bank string) *windowtest.Window {
		w := windowtest.Open(t, windowtest.Options{Store: as(user, bank, access.Investigator)})
		w.See(user + ", investigator")
		w.Press(keyOf("Review"))
		return w
	}
	w := review("ines", "Cascade")
	w.See("Bob Halloran", "Robert Halloran", "An account was closed for fraud", "only the consortium's staff can see them")
	w.SeeNo("Robert J", "harbour", "3220", "R1")
	w.Photograph(filepath.Join(folder, "review-member.png"))
	w.Type("3")
	w.See("No links at your bank")
	w.Type("1")
	w.Press("Down")
	w.See("Mei Zhao", "Name withheld", "on file only at other banks")
	w.SeeNo("Mei Lin", "Pine")
	w.Press("Up")
	w.See("Robert Halloran")
	w.Type("e")
	w.See("Escalate the case")
	w.Type("Is the closure his?\n")
	w.See("The consortium's staff have this case")
	w.SeeNo("Take")
	w.Close()

	w = review("sam", "")
	w.See("ines of Cascade wrote: Is the closure his?", "Robert J Halloran", "Send back")
	w.Type("e")
	w.See("leave out other banks' names")
	w.Type("It is his.\n")
	w.See("Sent back")
	w.Close()

	w = review("ines", "Cascade")
	w.See("It is his.", "Taken by ines")
	w.Type("4")
	w.See("Sent back to the bank")
	w.SeeNo("sam")
	w.Press(keyOf("Insights"))
	w.See("Backlog by age", "Unpaid at Cascade")
	w.SeeNo("Timings", "All banks")
}
