package risk

import (
	"slices"
	"strings"
	"testing"
	"time"

	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/record/recordtest"
	"namesake/matching/rules"
)

var today = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

// answerTo concludes a check of someone whose records are the lines.
func answerTo(t *testing.T, asOf time.Time, lines ...string) *answer.Answer {
	t.Helper()
	set, err := rules.Builtin(rules.Default)
	if err != nil {
		t.Fatal(err)
	}
	var own []*group.Reading
	for _, line := range lines {
		line, accountType, _ := strings.Cut(line, "; account_type=")
		written := recordtest.Record(line)
		written.Account.Type = accountType
		own = append(own, group.NewReading(written))
	}
	applicant := group.NewReading(recordtest.Record("dob=1978-08-08"))
	facts := Facts{Input: &group.Input{Applicant: applicant}, Limits: &set.Flags, AsOf: asOf}
	a := screened(answer.Match, answer.None)
	a.Flags = facts.personal(nil, own)
	Conclude(a)
	return a
}

// summary gives each flag's level, with ? after an unconfirmed one, and its reason.
func summary(a *answer.Answer) string {
	var flags []string
	for _, f := range a.Flags {
		flags = append(flags, string(f.Level)+map[bool]string{false: "?"}[f.Confirmed]+" "+f.Reason.String())
	}
	return strings.Join(flags, " ")
}

func TestOneAccountCountsOnce(t *testing.T) {
	const (
		a1, a2, b1, b2 = "source=A; record_id=1; ", "source=A; record_id=2; ", "source=B; record_id=1; ",
			"source=B; record_id=2; "
		row1, row2 = "source=A; record_id=row-0123456789abcdef0123; ", "source=A; record_id=row-0123456789abcdef0124; "
		seven      = "account_id=7; "
		closed     = "closed=2025-03-01; "
		debt       = closed + "amount_owed=400"
		later      = "closed=2025-09-01; amount_owed=400"
		fraud      = closed + "closure_reason=fraud"
		once       = "medium $400 unpaid on a closed account."
		twice      = "high $800 unpaid on 2 closed accounts."
		disputed   = "medium? $400 unpaid on a closed account; one account's records disagree about whether anything is owed."
	)
	for name, test := range map[string]struct {
		lines []string
		want  string
	}{
		"re-sent":               {[]string{a1 + seven + debt, "source=a; record_id=2; account_id=00-7; " + later}, once},
		"doubled source":        {[]string{a1 + seven + debt, b2 + seven + debt}, once},
		"doubled, no number":    {[]string{a1 + debt, b1 + debt}, once},
		"doubled, redated":      {[]string{a1 + seven + debt, b1 + seven + later}, once},
		"no record IDs":         {[]string{row1 + debt, row2 + debt}, once},
		"through a third":       {[]string{a1 + seven + debt, b2 + seven + later, b1 + seven + later}, once},
		"still open":            {[]string{a1 + seven + debt, a2 + seven + "status=open; amount_owed=0"}, once},
		"no amount":             {[]string{a1 + seven + debt, a2 + seven + closed + "status=charged off"}, once},
		"two banks, one number": {[]string{a1 + seven + debt, b2 + seven + later}, twice},
		"two numbers":           {[]string{a1 + seven + debt, b1 + "account_id=8; " + debt}, twice},
		"two record IDs":        {[]string{a1 + debt, a2 + debt}, twice},
		"placeholder numbers":   {[]string{a1 + "account_id=N/A; " + debt, a2 + "account_id=N/A; " + debt}, twice},
		"number used again":     {[]string{a1 + seven + debt, a2 + seven + "opened=2025-06-01; " + later}, twice},
		"two types":             {[]string{row1 + debt + "; account_type=DDA", row2 + debt + "; account_type=SAV"}, twice},
		"no bridge":             {[]string{row1 + debt, row2 + seven + debt, row1 + "account_id=8; " + debt}, twice},
		"nothing owed":          {[]string{a1 + debt, b1 + closed + "amount_owed=0"}, disputed},
		"paid":                  {[]string{a1 + seven + debt, a2 + seven + "status=paid"}, disputed},
		"fraud twice":           {[]string{a1 + fraud, b1 + fraud}, "high Closed for fraud in March 2025."},
		"fraud in one":          {[]string{a1 + fraud, b1 + closed + "status=C"}, "high Closed for fraud in March 2025."},
		"larger amount":         {[]string{a1 + debt, b1 + closed + "amount_owed=900"}, once},
		"smaller amount": {
			[]string{a1 + debt, b1 + closed + "amount_owed=40"},
			"medium? $400 unpaid on a closed account; one account's records disagree about how much is owed. " +
				"low $40 unpaid on a closed account.",
		},
	} {
		for range 2 {
			a := answerTo(t, today, test.lines...)
			if got := summary(a); got != test.want || len(a.Flags[0].Records) != len(test.lines) {
				t.Errorf("%s: got %q, want %q citing every record: %v", name, got, test.want, a.Flags)
			}
			if strings.Contains(a.NextStep, "Don't decline") != strings.Contains(test.want, "?") {
				t.Errorf("%s: the next step is %q", name, a.NextStep)
			}
			slices.Reverse(test.lines)
		}
	}
}

func TestFactsThatCantBeTrueRaiseAnUnconfirmedFlag(t *testing.T) {
	const fraud = "closure_reason=fraud; dob=1978-08-08; "
	for line, says := range map[string]string{
		"status=Paid in full; amount_owed=400":             "said to be paid",
		"status=settled; closed=2025-03-01; amount_owed=9": "said to be paid",
		fraud + "opened=2025-04-01; closed=2024-04-01":     "the closing date is before the opening date",
		fraud + "opened=2025-04-01; closed=2027-02-01":     "the closing date is in the future",
		fraud + "opened=1998-04-01; closed=2062-02-01":     "the closing date is in the future",
		fraud + "opened=2052-04-01; closed=2025-02-01":     "the opening date is in the future",
		fraud + "opened=1975-04-01; closed=2025-02-01":     "the opening date is before the birth date",
		fraud + "closed=1975-02-01":                        "the closing date is before the birth date",
		fraud + "opened=1975-04-01":                        "the opening date is before the birth date",
	} {
		a := answerTo(t, today, line)
		if len(a.Flags) != 1 || a.Flags[0].Confirmed || !strings.Contains(summary(a), says) {
			t.Errorf("%q raises %q, want one unconfirmed flag that says %q", line, summary(a), says)
			continue
		}
		if a.Risk != answer.Unknown || !strings.Contains(a.NextStep, "Don't decline on a record that can't be true") {
			t.Errorf("%q has the risk %s and the next step %q", line, a.Risk, a.NextStep)
		}
		if shown := a.Flags[0].Reason.Withheld().String(); strings.ContainsAny(shown, "0123456789") {
			t.Errorf("%q shows an officer %q", line, shown)
		}
	}
}

func TestAClosureIsJudgedOnTheDayOfTheCheck(t *testing.T) {
	const line = "closure_reason=fraud; opened=2023-01-01; closed=2026-06-01"
	for years, want := range map[int]answer.Risk{-2: answer.Unknown, 0: answer.High, 6: answer.None} {
		if a := answerTo(t, today.AddDate(years, 0, 0), line); a.Risk != want {
			t.Errorf("%d years on, the risk is %s, want %s", years, a.Risk, want)
		}
	}
}
