package identify_test

import (
	"strings"
	"testing"

	"namesake/matching/answer"
	"namesake/matching/rules"
)

func TestAClosureThatMayBeOldIsNeverConfirmedAndStopsCounting(t *testing.T) {
	const (
		self    = "name=Gideon Ashcombe; dob=1978-08-08; tax_id=434-71-6625; phone=702-555-0158; "
		fraud   = self + "closure_reason=fraud; "
		unpaid  = self + "status=closed; amount_owed=400; "
		another = "name=Edith Farrowdale; dob=1944-01-13; phone=702-555-0158; closure_reason=fraud; "
	)
	matcher := newMatcher(t, rules.Default)
	for _, test := range []struct {
		onFile []string
		// flags lists code:level, with ? after an unconfirmed flag, and says is part of the first one's reason.
		flags, says string
	}{
		{[]string{fraud + "closed=36526"}, "", ""},
		{[]string{fraud + "closed=45500"}, "fraud_closure:high", "in July 2024."},
		{[]string{fraud + "closed=41524"}, "fraud_closure:high?", "can be read in more than one way"},
		{[]string{fraud + "closed=2021"}, "", ""},
		{[]string{fraud + "closed=2022"}, "fraud_closure:high", "in 2022."},
		{[]string{fraud}, "fraud_closure:high?", "on an unknown date; the closing date is missing, so this may be too old"},
		{[]string{fraud + "opened=2022-01-01"}, "fraud_closure:high", "at some time since January 2022."},
		{[]string{fraud + "opened=2021-12-31"}, "fraud_closure:high?", "is missing"},
		{[]string{fraud + "opened=2013-01-01"}, "fraud_closure:high?", "is missing"},
		{[]string{fraud + "opened=2012-12-31"}, "", ""},
		{[]string{fraud + "opened=1998-04-01"}, "", ""},
		{[]string{fraud + "opened=1998-04-01; closed=2026-04-01"}, "fraud_closure:high", "in April 2026."},
		{[]string{fraud + "opened=2018-04-01; closed=spring"}, "fraud_closure:high?", "can't be read"},
		{[]string{fraud + "closed=2062-04-01"}, "fraud_closure:high?", "is in the future"},
		{[]string{fraud + "opened=2025-04-01; closed=2005-06-01"}, "fraud_closure:high?", "is before the opening date"},
		{[]string{fraud, fraud + "closed=2025-03-01"}, "fraud_closure:high", "Closed for fraud in March 2025."},

		{[]string{unpaid + "closed=36526"}, "", ""},
		{[]string{self + "amount_owed=400; closed=45500"}, "unpaid_closure:medium", "$400"},
		{[]string{unpaid}, "unpaid_closure:medium?", "is missing"},
		{[]string{unpaid, unpaid + "closed=2025-03-01"}, "unpaid_closure:high? unpaid_closure:medium", "$800"},

		{[]string{another + "closed=36526"}, "", ""},
		{[]string{another + "opened=1998-04-01"}, "", ""},
		{[]string{another + "opened=2023-04-01"}, "fraud_linked_contact:high?", "is missing"},
		{[]string{another + "opened=2025-04-01"}, "fraud_linked_contact:high", "Shares the phone"},
	} {
		a := withoutMissingDetails(run(t, matcher, self, test.onFile...).Answer)
		var got []string
		for _, flag := range a.Flags {
			got = append(got, flag.Code+":"+string(flag.Level)+map[bool]string{false: "?"}[flag.Confirmed])
		}
		if strings.Join(got, " ") != test.flags {
			t.Errorf("%q raises %q, want %q", test.onFile, got, test.flags)
			continue
		}
		if len(got) > 0 && !strings.Contains(a.Flags[0].Reason.String(), test.says) {
			t.Errorf("%q says %q, want %q", test.onFile, a.Flags[0].Reason, test.says)
		}
		doubtful := strings.Contains(test.flags, "?")
		if (a.Risk == answer.Unknown) != doubtful || strings.Contains(a.NextStep, "Don't decline") != doubtful {
			t.Errorf("%q has the risk %s and the next step %q", test.onFile, a.Risk, a.NextStep)
		}
	}
}
