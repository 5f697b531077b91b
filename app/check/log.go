package check

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/app/check/recent"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// ErrKeyReused says that an idempotency key came again with another applicant or purpose, or as practice only once.
var ErrKeyReused = errors.New("that idempotency key was used for a different check")

// readLogged gives a row the answer that is in the log under its idempotency key, if there is one.
func (b *batch) readLogged(ctx context.Context, r *row) error {
	if !r.keyed {
		return nil
	}
	first, err := inquiry.Get(ctx, b.store, r.id.String())
	switch {
	case errors.Is(err, inquiry.ErrUnknown):
		return nil
	case err != nil:
		return err
	case (first.Kind == inquiry.Practice) != b.practice, !isSameForm(&first.Applicant, &r.Applicant),
		len(first.Parties) != len(r.parties), first.Purpose != b.purpose:
		return ErrKeyReused
	}
	r.Inquiry, r.logged = *first, true
	defer r.HideObsolete()
	amended, err := inquiry.Get(ctx, b.store, inquiry.AmendedID(b.store, r.id.String()).String())
	if errors.Is(err, inquiry.ErrUnknown) {
		return nil
	}
	if err != nil {
		return err
	}
	r.Inquiry = *amended
	return nil
}

func isSameForm(one, other *record.Applicant) bool {
	return bytes.Equal(stored.Encode(stored.ApplicantOf(one)), stored.Encode(stored.ApplicantOf(other)))
}

// logFresh is log for the first time, which also lists the checks among the recent ones and takes back their mistakes.
func (b *batch) logFresh(ctx context.Context, rows []*row) error {
	if err := b.claimMistakes(ctx); err != nil {
		return err
	}
	err := b.log(ctx, rows, func(write *store.Write) error {
		write.Notes = append(b.recentNotes(), b.guessNotes...)
		return b.replaceMistakes(ctx, write)
	})
	if err != nil && b.correction != nil {
		b.releaseClaims(ctx, b.correction.mistakes)
	}
	return err
}

// recentNotes list each application once. Practice in bulk is a test of the rules, which nobody will look up.
func (b *batch) recentNotes() []store.Note {
	inBatch := len(b.applications) > 1
	if inBatch && b.practice {
		return nil
	}
	var listed [][]*inquiry.Inquiry
	for _, parties := range b.applications {
		var fresh []*inquiry.Inquiry
		for _, r := range parties {
			if r.isFresh() {
				fresh = append(fresh, &r.Inquiry)
			}
		}
		if fresh != nil {
			listed = append(listed, fresh)
		}
	}
	return recent.Notes(b.caller, b.now, inBatch, listed)
}

// log commits some rows, with their notes and cases, and with whatever add writes once their cases are settled.
// A row that lost a race with its own repeat gets the logged answer.
func (b *batch) log(ctx context.Context, rows []*row, add func(*store.Write) error) error {
	b.limit(rows)
	if err := b.reword(ctx, rows); err != nil {
		return err
	}
	var write store.Write
	var remembered []*row
	for _, r := range rows {
		worthRemembering := b.classify(r, &write)
		if worthRemembering {
			remembered = append(remembered, r)
		}
	}
	for _, r := range rows {
		r.Answer.CaseID = r.Case
	}
	if err := add(&write); err != nil {
		return err
	}
	write.Entries = make([]store.LogEntry, len(rows))
	notes := make([]store.Note, len(remembered))
	err := parallel.Each(ctx, len(rows), func(_ context.Context, i int) error {
		write.Entries[i] = rows[i].Entry(rows[i].id)
		if i < len(remembered) {
			r := remembered[i]
			notes[i] = r.this.Note()
			r.noteName = notes[i].Name
		}
		return nil
	})
	if err != nil {
		return err
	}
	write.Notes = append(write.Notes, notes...)
	receipt, err := b.store.Commit(ctx, write)
	if err != nil {
		return fmt.Errorf("the check cannot be logged, so it is not shown: %w", err)
	}
	for i, repeated := range receipt.Repeated {
		if !repeated {
			continue
		}
		if err := b.readLogged(ctx, rows[i]); err != nil {
			return err
		}
	}
	return nil
}

// classify settles what kind of check a row is, and adds to a write any case that it opens.
func (b *batch) classify(r *row, write *store.Write) (worthRemembering bool) {
	if r.parties != nil {
		return b.classifyParty(r, write)
	}
	if b.practice {
		r.Kind = inquiry.Practice
	}
	if r.withheld {
		r.openOfficersCase(write)
	}
	if b.practice || r.withheld {
		return false
	}
	if r.amends != "" || len(r.repeats) > 0 {
		r.Kind, r.Retypes = inquiry.Retyped, firstCheckOf(r)
	}
	// A form that is known is remembered at its earliest time, in whichever order its checks arrive.
	known, earliest := false, true
	for _, earlier := range r.repeats {
		if earlier.Identity.Equal(&r.this.Identity) {
			known = true
			earliest = earliest && earlier.Follows(&r.this.Occasion)
		}
		if earlier.Urgency > r.this.Urgency {
			r.this.Case, r.this.Urgency = earlier.Case, earlier.Urgency
		}
	}
	if needed := queue.Urgency(&r.Answer); needed > r.this.Urgency && (r.this.Case == "" || !r.followsDecision()) {
		c := queue.CaseOf(&r.Inquiry)
		if r.amends != "" && r.this.Case == "" {
			c.ID = r.amends // under which a check that raced with this one may be opening the same case
		}
		r.this.Case, r.this.Urgency = c.ID, needed
		c.Ties = queue.TiesOf(r.ties)
		known = false
		write.Swaps = append(write.Swaps, c.Swap())
	}
	r.Case = r.this.Case
	if opened := r.this.Case == r.ID; !opened && r.amends == "" && r.isOneOfVeryMany() {
		return false
	}
	return !known || earliest || r.amends != ""
}

// firstCheckOf returns the ID of the earliest check that any of an application's rows repeats or amends.
func firstCheckOf(parties ...*row) string {
	var first *recall.Application
	var amended string
	for _, r := range parties {
		amended = cmp.Or(amended, r.amends)
		for _, earlier := range r.repeats {
			if first == nil || first.Follows(&earlier.Occasion) {
				first = earlier
			}
		}
	}
	if amended != "" || first == nil {
		return amended
	}
	return first.Inquiry
}

// followsDecision reports whether a known form is checked again after a decision on it. If it comes out worse, that is
// no news to the investigator who decided, unless it has a watchlist hit, which no decision adds.
func (r *row) followsDecision() bool {
	if len(r.Answer.Watchlist.Hits) > 0 {
		return false
	}
	isSame := func(earlier *recall.Application) bool { return earlier.Identity.Equal(&r.this.Identity) }
	isDecided := func(c answer.Candidate) bool { return c.Decision != nil }
	return slices.ContainsFunc(r.repeats, isSame) && slices.ContainsFunc(r.Answer.Candidates, isDecided)
}
