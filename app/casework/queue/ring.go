package queue

import (
	"context"
	"errors"
	"slices"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/risk"
	"namesake/store"
)

// RingFlag stands among a ring's case's flags, so that the queue shows what it is and can be filtered by it.
const RingFlag = "ring"

// RingChange opens a ring's case, or tells it of more applications.
type RingChange struct {
	// Case is nil for a ring that has none yet, which then gets one under the ID.
	Case  *Case
	ID    string
	Title string
	First Member
	Ties  []Tie
	Note  string
}

// Swap returns the write that makes the change, with its audit event. It reopens a case that is closed.
func (change *RingChange) Swap(ctx context.Context) (store.Swap, error) {
	c := Case{ID: change.ID, State: Open, IsRing: true, Worst: answer.High, Flags: []string{RingFlag}}
	// A ring comes before any one application with a high flag.
	c.Urgency = 1 + urgency(&answer.Answer{Flags: []answer.Flag{{Level: answer.High, Confirmed: true}}})
	if change.Case != nil {
		c = *change.Case
	}
	if c.State == Closed {
		c.reopen()
	}
	c.Name, c.Inquiry, c.At, c.Ties = change.Title, change.First.Inquiry, change.First.At, change.Ties
	event := Event{At: time.Now(), By: caller.Product.User, Action: Flagged, Note: decision.ShortenNote(change.Note)}
	// A ring that grows for months would otherwise bury what people have done.
	if last := len(c.History) - 1; last > 0 && c.History[last].Action == Flagged && c.History[last-1].Action == Flagged {
		c.History = c.History[:last]
	}
	c.History = append(slices.Clip(c.History), event)
	return withEvent(ctx, c.Swap(), c.audited(caller.Product, &event))
}

// IsUntouched reports whether no person has done anything to the case.
func (c *Case) IsUntouched() bool {
	return !slices.ContainsFunc(c.History, func(e Event) bool {
		return e.Action != Flagged && e.Action != Alerted && e.Action != Withdrew && e.Action != Corrected
	})
}

// MergeInto returns the write that removes the case of a ring which has turned out to be part of another.
func (c *Case) MergeInto(ctx context.Context, other *Case) (store.Swap, error) {
	return withEvent(ctx, c.Removal(), audit.Event{
		Caller: caller.Product, Action: audit.Case, Subject: other.ID, Detail: "Merged into this ring (" + c.Name + ")",
	})
}

func withEvent(ctx context.Context, swap store.Swap, event audit.Event) (store.Swap, error) {
	entry, err := event.Entry(ctx)
	swap.Entries = append(slices.Clip(swap.Entries), entry)
	return swap, err
}

// The officer is shown this as the closing message. It also marks the cases to reopen with the ring's.
const closedWithRing = "This was decided together with related applications."

// PassOn does to the cases of a ring's applications what has just been done to the ring's own, if that was to close or
// reopen it. It leaves alone a case that someone else has taken, or that has a concern which the ring does not settle.
func PassOn(ctx context.Context, s *store.Store, ring *Case, action Action) error {
	if !ring.IsRing || action != Close && action != Reopen {
		return nil
	}
	who, err := caller.From(ctx)
	if err != nil {
		return err
	}
	for _, id := range ring.TiedInquiries() {
		err := decision.UntilNoConflict(func() error { return passOnTo(ctx, s, who, ring, id) })
		if err != nil && !errors.Is(err, inquiry.ErrUnknown) {
			return err
		}
	}
	return nil
}

func passOnTo(ctx context.Context, s *store.Store, who caller.Caller, ring *Case, inquiryID string) error {
	c, in, err := Find(ctx, s, inquiryID)
	switch {
	case err != nil || c == nil || in == nil || c.IsWithdrawn():
		return err
	case ring.State != Closed && c.State == Closed && c.Last(Close).Note == closedWithRing:
		c.reopen()
		return c.save(ctx, s, who, Reopen, "")
	case ring.State != Closed, c.State == Closed:
		return nil
	case c.Owner != "" && c.Owner != who.User:
		return nil
	}
	whole, err := inquiry.Whole(ctx, s, in)
	if err != nil || !settles(ring.Outcome, &whole.Answer) {
		return err
	}
	c.close(who.User, ring.Outcome)
	return c.save(ctx, s, who, Close, closedWithRing)
}

// settles reports whether a ring's outcome leaves nothing more to decide about an answer.
func settles(outcome answer.Outcome, a *answer.Answer) bool {
	return !slices.ContainsFunc(a.Flags, func(f answer.Flag) bool {
		if outcome == answer.Confirmed {
			return f.Code == risk.WatchlistHit
		}
		isOfRing := f.Code == fraud.SharedContact || f.Code == fraud.ReusedID || f.Code == fraud.ChangingTaxID
		return f.Level.Rank() >= answer.High.Rank() && !isOfRing
	})
}
