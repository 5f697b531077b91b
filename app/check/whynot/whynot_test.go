package whynot_test

import (
	"fmt"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/check/whynot"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/rules"
)

func deskOf(t *testing.T) *app.Desk {
	t.Helper()
	lines := []string{
		"record_id=own; name=Ann Quill; dob=1980-04-22; tax_id=531-48-2207",
		"record_id=mother; name=Ann Quill; dob=1951-09-30; tax_id=214-77-9051",
		"record_id=typo; name=Ann Quill; dob=1980-04-22; tax_id=214-77-9052; address=9 Elm St, Salem, OR 97301",
		"record_id=initials; name=Abel Quezada; dob=1980-04-22; tax_id=402-61-7735",
		"record_id=initials2; name=Alma Quist; dob=1980-04-22; tax_id=376-82-1509",
		"record_id=thin; name=Ann Quill",
		"record_id=2024/7; name=Omar Reyes; dob=1966-01-15",
	}
	for i := range 250 {
		lines = append(lines, fmt.Sprintf("record_id=smith%d; name=James Smith; dob=%d-03-%02d", i, 1940+i%60, 1+i%28))
		if i < 60 {
			lines = append(lines, fmt.Sprintf("record_id=jones%d; name=Mary Jones; dob=%d-03-%02d", i, 1940+i, 1+i%28))
		}
	}
	records := make([]record.Record, len(lines))
	for i, line := range lines {
		records[i] = *recordtest.Record("source=B; " + line)
	}
	desk := app.OpenMemory()
	if _, err := desk.Put(t.Context(), records); err != nil {
		t.Fatal(err)
	}
	return desk
}

func TestEachStepIsNamed(t *testing.T) {
	narrow, err := rules.Builtin(rules.Default)
	if err != nil {
		t.Fatal(err)
	}
	narrow.Search.Net, narrow.Search.ReadLimit = 1, 100
	const ann = "name=Ann Quill; dob=1980-04-22; tax_id=531-48-2207"
	desk := deskOf(t)
	for _, c := range []struct {
		applicant, rules, id string
		step                 whynot.Step
		says                 string
	}{
		{ann, "", "own", whynot.Matched, "matched"},
		{ann, "", "nobody", whynot.NotOnFile, "no record"},
		{ann, "", "2024/7", whynot.NoSharedKey, "someone else's"},
		{"name=James Smith; dob=1999-12-30", "", "smith0", whynot.OverCap, "more than 200"},
		{"name=Mary Jones; dob=1999-12-30", "", "jones0", whynot.OutsideNet, "needs 1"},
		{ann, narrow.TOML(), "initials", whynot.OutsideNet, "the net takes 1"},
		{ann, narrow.TOML(), "thin", whynot.HeldBack, "a name alone is never a match"},
		{"name=James Smith; dob=1999-12-30", narrow.TOML(), "smith0", whynot.OverCap, "reads at most 100"},
		{ann, "", "mother", whynot.Outweighed, "birth date (generation apart)"},
		{"name=Bea Quill; dob=1980-04-22; tax_id=531-48-2208", "", "own", whynot.Outweighed, "a twin would share the rest"},
		{ann, "classic", "mother", whynot.Outweighed, "The tax ID (different) and birth date (generation apart) outweighed"},
		{ann, "classic", "thin", whynot.HeldBack, "a name alone is never a match"},
	} {
		applicant := record.Applicant{Identity: recordtest.Record(c.applicant).Identity}
		options := check.Options{Rules: c.rules}
		f, err := whynot.AskNamed("B/"+c.id, func(ref record.Ref) (whynot.Finding, error) {
			return desk.WhyNot(t.Context(), applicant, ref, options)
		})
		if err != nil || f.Step != c.step || !strings.Contains(f.Reason, c.says) {
			t.Errorf("%s: got %s, %q, %v; want %s, saying %q", c.id, f.Step, f.Reason, err, c.step, c.says)
		}
		if f.Step.Compared() && (f.Candidate.Verdict == answer.Match) != (f.Step == whynot.Matched) {
			t.Errorf("%s is %s, with the verdict %s", c.id, f.Step, f.Candidate.Verdict)
		}
	}
}

func TestAnEmptyFormIsAnError(t *testing.T) {
	own := record.Ref{Source: "B", ID: "own"}
	if f, err := deskOf(t).WhyNot(t.Context(), record.Applicant{}, own, check.Options{}); err == nil {
		t.Errorf("got %s", f.Step)
	}
}
