package queue

import (
	"context"
	"errors"
	"slices"

	"namesake/app/casework/decision"
	"namesake/app/logs/caller"
	"namesake/store"
)

// What a case's history says of a proposal to lift its hold.
const (
	Proposed  Action = "proposed"
	Approved  Action = "approved"
	Rejected  Action = "rejected"
	Retracted Action = "proposal_withdrawn"
	Outdated  Action = "proposal_outdated"
)

// AddToHistory notes what the caller has done about a case, and changes nothing else. It ignores a case that is gone.
func AddToHistory(ctx context.Context, s *store.Store, id string, action Action, note string) error {
	who, err := caller.From(ctx)
	if err != nil {
		return err
	}
	return decision.UntilNoConflict(func() error {
		c, err := Get(ctx, s, id)
		if errors.Is(err, ErrUnknown) {
			return nil
		}
		if err != nil {
			return err
		}
		return c.save(ctx, s, who, action, note)
	})
}

// Turns returns the events that changed what the case is about or whether it is closed, unlike a note or a hand-over.
func (c *Case) Turns() []Event {
	turns := []Action{Refer, Close, Reopen, Flagged, Alerted, Withdrew, Corrected}
	return slices.DeleteFunc(slices.Clone(c.History), func(e Event) bool { return !slices.Contains(turns, e.Action) })
}
