package check

import (
	"slices"
	"strings"

	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/risk"
)

// limit leaves of each answer what a bank may be shown. It comes before the answers are logged, so that whatever
// reads the log shows no more.
func (b *batch) limit(rows []*row) {
	for _, r := range rows {
		if !r.reviewsOwnCustomer {
			risk.HideFrozen(&r.Answer, r.frozen)
		}
		risk.HideObsolete(&r.Answer, b.today())
	}
}

// isCustomerOf reports whether the person who was matched has an open account at a bank.
func isCustomerOf(bank string, t *identify.Trace) bool {
	if bank == "" || t.Answer.Verdict != answer.Match {
		return false
	}
	return slices.ContainsFunc(t.Answer.Candidates[0].Records, func(r answer.Record) bool {
		return strings.EqualFold(r.Source, bank) && !normalise.History(&r.Record).IsClosed
	})
}
