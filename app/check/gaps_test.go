package check_test

import (
	"strings"
	"testing"
	"time"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/onfile/watchlists"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/watchlist"
)

const (
	david  = "name=David Nguyen-Orr; dob=1970-02-11; tax_id=531-27-6408"
	cheat  = "name=Gideon Ashcombe; dob=1978-08-08; tax_id=434-71-6625"
	pasted = "\nDOB: 06/19/1951\n12 Main St\nDayton, OH 45406"
)

func withCustomers(t *testing.T) *desktest.Bench {
	b := desktest.InMemory(t)
	b.Load(
		"1; "+david+"; document=D4410873",
		"2; "+cheat+"; closure_reason=fraud; closed="+time.Now().Format(time.DateOnly),
		"3; name=Ysolde Crane; dob=1990-04-02; tax_id=031-46-7729",
		"4; name=Milo Farrenzo; dob=1980-05-18; tax_id=208-63-7741; status=closed; closure_reason=code Q7",
		"5; name=Augusta Wyndmere; dob=1938-04-01; tax_id=088-30-4476; alert=deceased")
	return b
}

func withWatchlist(b *desktest.Bench) *desktest.Bench {
	entries := []watchlist.Entry{{ID: "1", Names: []watchlist.Name{{Text: "BRENKOVAR, Stanimir"}}}}
	edition := watchlists.Edition{Name: "Test", Date: "2026-12-01", Entries: entries}
	b.OK(b.Desk.PutWatchlists(b.As("ines", ""), []watchlists.Edition{edition}))
	return b
}

func gapsOf(a *answer.Answer) string {
	var gaps []string
	for _, gap := range a.Gaps {
		gaps = append(gaps, strings.TrimSpace(string(gap.Code)+" "+gap.Column))
	}
	return strings.Join(gaps, ", ")
}

func TestOnlyACompleteCheckIsAllClear(t *testing.T) {
	b := withWatchlist(withCustomers(t))
	for _, test := range []struct {
		form, gaps string
		risk       answer.Risk
		says       string
	}{
		{david, "", answer.None, "Continue with the application"},
		{
			"name=Orrin Vale; dob=1951-06-19; tax_id=602-41-8837; address=12 Elm St, Dayton, OH 45406", "", answer.None,
			"as for any new customer",
		},
		{"name=David Nguyen-Orr; dob=1970-02-11; tax_id=6408; document=X9920151", "", answer.None, "Continue with"},
		{"name=Ysolde Crane; tax_id=31467729", "", answer.None, "Continue with the application"},

		{"name=Stanimir Brenkovar" + pasted, "not_understood name", answer.Hold, "name could not be understood"},
		{"name=Gideon Ashcombe" + pasted, "not_understood name", answer.Unknown, "Correct the form"},
		{"name=Orrin Vale; dob=01/01/1900; phone=555",
			"not_understood dob, not_understood phone", answer.Unknown, "birth date and phone"},
		{cheat + "; phone=555", "not_understood phone", answer.High, "Refer to an investigator before opening. The phone"},
		{"name=Augusta Wyndmere; tax_id=088-30-4476; phone=555", "not_understood phone", answer.Hold, "Hold the application"},

		{"name=David and Linda Nguyen-Orr; tax_id=531-27-6408",
			"party_not_checked name", answer.Unknown, "Add a party"},
		{david + "; company=Acme LLC", "party_not_checked name", answer.Unknown, "Not everyone"},

		{"name=David Nguyen-Orr; dob=1970-02-11; tax_id=531-27-6480",
			"ask_again tax_id", answer.Low, "tax ID must be confirmed"},
		{"name=David Nguyen-Orr; dob=1970-11-02; tax_id=531-27-6408", "ask_again dob", answer.Low, "birth date must be"},
		{david + "; document=D4410878", "ask_again document", answer.None, "ID number must be"},
		{"name=Orrin Vale; tax_id=53127640", "ask_again tax_id", answer.Low, "Ask the applicant again"},

		{"tax_id=531-27-6400; dob=1999-09-09", "no_name name", answer.Low, "No name was screened"},
		{"name=Milo Farrenzo; tax_id=208-63-7741", "history_unread", answer.None, "history could not be read"},
	} {
		a := b.Check(test.form)
		logged := &b.Dossier(dossier.Subject{ID: a.InquiryID}).Inquiry.Answer
		for _, seen := range []*answer.Answer{a, logged} {
			b.Is(test.form, []any{gapsOf(seen), seen.Risk, seen.AllClear()}, []any{test.gaps, test.risk, test.gaps == ""})
			b.Says(seen.NextStep, test.says)
			reassures := strings.Contains(seen.NextStep, "with the application") ||
				strings.Contains(seen.NextStep, "any new customer")
			b.Is(test.form+" reassures", reassures, test.gaps == "")
		}
	}
}

func TestANameThatWasNotUnderstoodIsNeverNoHit(t *testing.T) {
	b := withWatchlist(withCustomers(t))
	for _, name := range []string{"Orrin Vale" + pasted, "David Orr, Stanimir Brenkovar"} {
		a := b.Check("name=" + name)
		b.Is(name, a.Watchlist.Status == answer.NoHit || strings.Contains(a.ScreeningSummary(), "no hit"), false)
	}
}

func TestWithNoWatchlistRiskFollowsTheFlagsButNothingIsAllClear(t *testing.T) {
	b := withCustomers(t)
	risks := map[string]answer.Risk{david: answer.None, "name=Orrin Vale": answer.Low, cheat: answer.High}
	for form, risk := range risks {
		a := b.Check(form)
		b.Is(form, []any{gapsOf(a), a.Risk, a.AllClear()}, []any{"no_watchlist", risk, false})
		b.Says(a.NextStep, "No watchlist was screened.")
	}
}

func TestAnEmptyStoreClearsNobody(t *testing.T) {
	b := withWatchlist(desktest.InMemory(t))
	a := b.Check(david + "; address=12 Elm St, Dayton, OH 45406")
	b.Is("answer", []any{gapsOf(a), a.Risk, a.AllClear(), len(a.Caveats)},
		[]any{"store_incomplete", answer.None, false, 1})
	b.Is("next step", a.NextStep, "Records may be missing from the store. Check again once they have been loaded.")
}

func TestAnUnreadableApplicationDateIsAGap(t *testing.T) {
	b := withWatchlist(withCustomers(t))
	answers := b.CheckAll(check.Options{}, desktest.Applicant(david, "A", "last week"))
	b.Is("gaps", gapsOf(&answers[0]), "velocity_incomplete")
}

func TestAGapAloneOpensNoCase(t *testing.T) {
	b := withCustomers(t)
	unused := []record.Problem{{Column: "spouse", Cause: "was not used"}}
	answers := b.CheckAll(check.Options{},
		desktest.Applicant("name=Orrin Vale"+pasted, "A", ""),
		desktest.Applicant("name=David and Linda Nguyen-Orr; tax_id=531-27-6408", "A", ""),
		record.Applicant{
			Identity: record.Identity{Names: []record.Name{{Full: "Wrenna Polgarth"}}}, Bank: "A", Unused: unused,
		})
	for i := range answers {
		b.Is("risk", answers[i].Risk, answer.Unknown)
	}
	b.Is("cases", b.Queue(queue.Query{}).Total, 0)
}
