package check

import (
	"context"
	"fmt"
	"slices"

	"namesake/app/casework/recall"
	"namesake/app/logs/inquiry"
	"namesake/matching/risk"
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
		return fmt.Errorf("the check is logged, but cannot be compared with the latest, so it is not shown: %w", err)
	}
	return nil
}

func (b *batch) judgeAgain(ctx context.Context, written []*row) error {
	worse, missed := make([]bool, len(written)), make([][]missedFlag, len(written))
	inBatch := make(map[string]bool, len(written))
	for _, r := range written {
		inBatch[r.ID] = true
	}
	err := parallel.Each(ctx, len(written), func(ctx context.Context, i int) (err error) {
		if r := written[i]; !r.logged && !r.withheld && !risk.IsFrozen(&r.Answer) {
			worse[i], missed[i], err = b.judgeRowAgain(ctx, r, inBatch)
		}
		return err
	})
	if err != nil {
		return err
	}
	var amended []*row
	for i, r := range written {
		if !worse[i] || r.amends != "" {
			continue
		}
		// Parties list each other's inquiries, so they are logged again together.
		for _, party := range r.withFellows() {
			party.amend(b.store)
			amended = append(amended, party)
		}
	}
	if err := b.log(ctx, amended, func(*store.Write) error { return nil }); err != nil {
		return err
	}
	if b.offline() { // a replica cannot change a case, so this waits until it sends its applications
		return nil
	}
	return openCases(ctx, b.store, slices.Concat(missed...))
}

// judgeRowAgain reports whether a row's answer has become worse, and what the applicant's later applications missed.
func (b *batch) judgeRowAgain(ctx context.Context, r *row, inBatch map[string]bool) (bool, []missedFlag, error) {
	unseen, err := b.findUnseen(ctx, r, inBatch)
	if err != nil {
		return false, nil, err
	}
	own := slices.Concat(r.own, r.earlier)
	if len(unseen.Applications) == 0 {
		return false, r.missedAfter(&r.this, own), nil
	}
	r.admitFound(&unseen)
	for _, other := range unseen.Applications {
		if r.isOwn[other.Inquiry] {
			own = append(own, other)
		}
	}
	// An answer is either as it was logged, or logged again.
	judged := r.Answer
	r.disregards = func(other *recall.Application) bool {
		return inBatch[other.Inquiry] && other.Checked.After(r.this.Checked)
	}
	worse, err := r.judgeAgainstOthers(ctx, b.store, &judged, nil)
	if worse {
		r.Answer = judged
	}
	worse = r.judgeVelocityAgain(own) || worse
	return worse, r.missedAfter(&r.this, own), err
}

// findUnseen returns what other checks have logged, under the applicant's keys and contacts, since this one looked.
func (b *batch) findUnseen(ctx context.Context, r *row, inBatch map[string]bool) (recall.Found, error) {
	if r.found.Incomplete { // as the answer says, and a second look would be no better
		return recall.Found{}, nil
	}
	known := append([]string{r.noteName}, r.found.Names...)
	for _, place := range r.sharing {
		known = append(known, b.rows[place].noteName)
	}
	found, err := recall.Find(ctx, b.store, recall.Query{Keys: r.keys, Values: r.followed, Known: known})
	found.Applications = slices.DeleteFunc(found.Applications, func(other *recall.Application) bool {
		_, seen := r.isOwn[other.Inquiry]
		return seen || inBatch[other.Inquiry]
	})
	return found, err
}

// judgeVelocityAgain reports whether the answer's velocity has become worse.
func (r *row) judgeVelocityAgain(others []*recall.Application) bool {
	flag := r.velocity(&r.this.Occasion, others, r.this.MayFollow)
	if flag == nil || flag.Level.Rank() <= r.this.Velocity.Rank() {
		return false
	}
	showVelocity(&r.Answer, flag)
	r.this.Velocity = flag.Level
	return true
}

// amend makes a logged row a second check of its application, since the log keeps the first as it was.
func (r *row) amend(s *store.Store) {
	r.Answer.ClosedCase = nil
	risk.Conclude(&r.Answer)
	r.amends, r.Replaced = r.ID, nil
	r.id = inquiry.AmendedID(s, r.ID)
	r.ID = r.id.String()
	r.Answer.InquiryID, r.this.Inquiry = r.ID, r.ID
}
