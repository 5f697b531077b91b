package queue

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/logs/caller"
	"namesake/matching/answer"
	"namesake/store"
)

// RequeueLapsed brings back the cases whose decisions were about records that have changed, and reports whether
// it got through them all in the time allowed. A load reads nothing per record, so this is done when the queue is
// next looked at.
func (q *Queue) RequeueLapsed(ctx context.Context, s *store.Store, allowed time.Duration) (done bool, _ error) {
	stopAfter := time.Now().Add(allowed)
	q.lapsingOnce.Do(func() { q.lapsing = make(chan struct{}, 1) })
	select {
	case q.lapsing <- struct{}{}:
		defer func() { <-q.lapsing }()
	case <-time.After(allowed):
		return false, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
	return decision.Lapse(ctx, s, stopAfter, requeue)
}

// Decide makes a decision. If a load changed one of its records meanwhile, it lapses at once, since
// RequeueLapsed may have passed that change already.
func Decide(
	ctx context.Context, s *store.Store, request decision.Request, weigh decision.Weigh,
) (decision.Decision, error) {
	made, err := decision.Make(ctx, s, request, weigh)
	if err != nil {
		return decision.Decision{}, err
	}
	return made, decision.LapseOne(ctx, s, made.ID, requeue)
}

// requeue reopens the case of a decision that has lapsed, or opens one.
func requeue(ctx context.Context, s *store.Store, d *decision.Decision) error {
	id := cmp.Or(d.Case, d.Inquiry, s.IDOf("lapsed", d.ID).String())
	c, err := Get(ctx, s, id)
	if errors.Is(err, ErrUnknown) {
		c, err = &Case{
			ID: id, Inquiry: d.Inquiry, Record: d.Record, At: time.Now(), Name: d.Subject, Bank: d.Bank,
			Verdict: answer.Review, Worst: answer.None, Urgency: 1,
		}, nil
	}
	if err != nil {
		return err
	}
	note := decision.ShortenNote("A record's identity has changed, so this decision no longer counts: " + d.String())
	if slices.ContainsFunc(c.History, func(e Event) bool { return e.Note == note && e.At.After(d.At) }) {
		return nil // another desk was first, or this one was cut short
	}
	c.reopen()
	return c.save(ctx, s, caller.Product, Reopen, note)
}
