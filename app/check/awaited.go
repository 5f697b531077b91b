package check

import (
	"cmp"
	"context"
	"slices"

	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/store/parallel"
)

// resumeAwaited brings back each case that was waiting for more ID from an applicant who has now been checked again.
func (b *batch) resumeAwaited(ctx context.Context, rows []*row) error {
	if b.practice {
		return nil
	}
	if fix := b.correction; fix != nil && fix.awaitsID() {
		corrected := answerOf(b.applications[0])
		return queue.CheckedAgain(ctx, b.store, fix.theCase.ID, corrected.InquiryID, corrected.CaseID)
	}
	return parallel.Each(ctx, len(rows), func(ctx context.Context, i int) error {
		for _, id := range rows[i].earlierCases() {
			if err := queue.CheckedAgain(ctx, b.store, id, rows[i].ID, rows[i].Case); err != nil {
				return err
			}
		}
		return nil
	})
}

// earlierCases returns the IDs that the cases of the applicant's latest applications at this bank would have.
// An application does not know of a case that a referral opened, which has its check's ID.
func (r *row) earlierCases() (ids []string) {
	const most = 4
	earlier := slices.Concat(r.own, r.repeats)
	slices.SortFunc(earlier, func(a, b *recall.Application) int { return b.Compare(&a.Occasion) })
	for _, other := range earlier {
		id := cmp.Or(other.Case, other.Inquiry)
		if len(ids) < most && other.BankKey() == r.this.BankKey() && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// awaitsID reports whether an investigator has asked for what the correction may bring. Their case then stays.
func (fix *correction) awaitsID() bool {
	return fix.theCase != nil && fix.theCase.State == queue.AwaitingID
}
