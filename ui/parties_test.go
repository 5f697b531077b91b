package ui

import (
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/logs/caller"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/ui/windowtest"
)

func TestARulingIsAboutThePartyThatIsOpen(t *testing.T) {
	options := filledStore(t)
	desk, err := app.Open(t.Context(), options)
	must(t, err)
	party := func(role record.Role, form string) record.Applicant {
		return record.Applicant{Role: role, Identity: recordtest.Record(form).Identity}
	}
	_, err = desk.CheckApplication(caller.With(t.Context(), caller.Caller{User: "olga"}), []record.Applicant{
		party(record.Holder, "name=Ingrid Solheim; dob=1990-09-06; tax_id=476-13-8852"),
		party(record.JointHolder, "name=Bob Halloran; dob=1981-03-14; tax_id=531-48-4417"),
		party(record.Signer, ""),
	}, check.Options{})
	must(t, err)
	must(t, desk.Close())

	w := windowtest.Open(t, windowtest.Options{Store: options})
	w.See("which bank you work for")
	w.Press(keyOf("Review"))
	w.See("1 case", "One application, 3 parties", "Joint holder", "Not checked", "***-**-4417")
	w.Type("]")
	w.See("***-**-8852")
	w.Type("r")
	w.See("476-13-8852")
	w.Type("[")
	w.See("***-**-4417")
	w.Type("d")
	w.See("Different people")
	w.Type("Seen with a passport\n")
	w.See("Decided: Bob Halloran is not Robert J Halloran")
}

func TestRecentShowsTheDetailsOfThePartyThatIsOpen(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t), Width: 900, Height: 700})
	w.Type("Ingrid Solheim\t9/6/1990\t476-13-8852")
	w.Press("ctrl+n")
	w.Type("Tom Becker\t11/9/1975\t412-55-4455")
	w.Press("ctrl+n")
	w.Type("Bob Halloran\t3/14/1981\t531-48-4417\n")
	w.See("One application, 3 parties", "): Matches one person on file")
	w.Press(keyOf("Recent"))
	w.Type("4417\n")
	w.See("Checked by", "Bob Halloran · born")
	w.SeeNo("***-**-8852")
	w.Type(strings.Repeat("x", 200))
	w.See("A search has at most 200 characters.")
}
