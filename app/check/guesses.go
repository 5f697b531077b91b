package check

import (
	"context"
	"slices"

	"namesake/app/casework/queue"
	"namesake/app/check/guess"
	"namesake/store"
)

// holdGuesses replaces each answer that a hold stops, and puts it in a case about its officer.
// Call release once the batch is logged, or has failed to be.
func (b *batch) holdGuesses(ctx context.Context, guard *guess.Guard) (release func(), _ error) {
	if !b.guarded {
		return func() {}, nil
	}
	tries := make([]*guess.Try, len(b.rows))
	for i := range b.rows {
		tries[i] = b.rows[i].try
	}
	judgment, err := guard.Judge(ctx, b.store, b.caller, tries)
	if err != nil {
		return nil, err
	}
	for i, hold := range judgment.Holds {
		if r := &b.rows[i]; hold != nil {
			r.Answer, r.Case = hold.Answer(&r.Answer), hold.Case
			r.withheld = true
		}
	}
	b.guessNotes = judgment.Notes
	return judgment.Release, nil
}

// openOfficersCase opens a withheld row's case, unless an earlier row does. If the store has it, the swap is ignored.
func (r *row) openOfficersCase(write *store.Write) {
	c := queue.CaseOf(&r.Inquiry)
	c.ID, c.Name = r.Case, r.Officer+", checking "+r.Name()
	swap := c.Swap()
	if !slices.ContainsFunc(write.Swaps, func(other store.Swap) bool { return other.Name == swap.Name }) {
		write.Swaps = append(write.Swaps, swap)
	}
}
