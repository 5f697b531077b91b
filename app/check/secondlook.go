package check

import (
	"context"
	"fmt"
	"slices"

	"namesake/app/casework/recall"
	"namesake/store"
	"namesake/store/parallel"
)

// lookAgain follows a batch's commit. Checks that run at once, on any desks, may all look before any is logged.
// Each looks again after it is logged, so the last of them sees them all, with no lock between desks.
//
// A check that turns out worse is logged again with its flag before anyone sees it. An application that was
// answered earlier, and would have been flagged had it known of these, gets a case.
func (b *batch) lookAgain(ctx context.Context, written []*row) error {
	if b.practice {
		return nil
	}
	if err := b.judgeAgain(ctx, written); err != nil {
		return fmt.Errorf("the check is logged, but its velocity cannot be confirmed, so it is not shown: %w", err)
	}
	return nil
}

func (b *batch) judgeAgain(ctx context.Context, written []*row) error {
	worse, missed := make([]bool, len(written)), make([][]missedFlag, len(written))
	err := parallel.Each(ctx, len(written), func(ctx context.Context, i int) error {
		r := written[i]
		if r.logged || r.withheld {
			return nil
		}
		unseen, err := b.findUnseen(ctx, r)
		if err != nil {
			return err
		}
		others := slices.Concat(r.own, r.earlier, unseen)
		worse[i] = len(unseen) > 0 && r.judgeAgain(others)
		missed[i] = r.missedAfter(&r.this, others)
		return nil
	})
	if err != nil {
		return err
	}
	var amended []*row
	for i, r := range written {
		if worse[i] {
			r.amend(b.store)
			amended = append(amended, r)
		}
	}
	if err := b.log(ctx, amended); err != nil {
		return err
	}
	if b.offline() { // a replica cannot change a case, so this waits until it sends its applications
		return nil
	}
	return openCases(ctx, b.store, slices.Concat(missed...))
}

// findUnseen returns the applicant's applications that other checks have logged since this one looked.
func (b *batch) findUnseen(ctx context.Context, r *row) ([]*recall.Application, error) {
	if r.found.Incomplete { // as the answer says, and a second look would be no better
		return nil, nil
	}
	seen := append([]string{r.noteName}, r.found.Names...)
	for _, place := range r.sharing {
		seen = append(seen, b.rows[place].noteName)
	}
	found, err := recall.FindNew(ctx, b.store, r.keys, seen)
	return slices.DeleteFunc(found, func(other *recall.Application) bool { return !r.made(other, nil) }), err
}

// judgeAgain reports whether the answer's velocity has become worse.
func (r *row) judgeAgain(others []*recall.Application) bool {
	flag := r.velocity(&r.this.Occasion, others, r.this.MayFollow)
	if flag == nil || flag.Level.Rank() <= r.this.Velocity.Rank() {
		return false
	}
	r.Answer.ClosedCase = nil
	showVelocity(&r.Answer, flag)
	r.this.Velocity = flag.Level
	return true
}

// amend makes a logged row a second check of its application, since the log keeps the first as it was.
func (r *row) amend(s *store.Store) {
	r.amends = r.ID
	r.id = amendedID(s, r.id)
	r.ID = r.id.String()
	r.Answer.InquiryID, r.this.Inquiry = r.ID, r.ID
}

func amendedID(s *store.Store, first store.ID) store.ID { return s.IDOf("amended", first.String()) }
