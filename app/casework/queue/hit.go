package queue

import (
	"cmp"
	"context"
	"slices"

	"namesake/app/casework/decision"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
)

// ListedEntry returns the ID of the watchlist entry that the case's alert is about, if any.
func (c *Case) ListedEntry() string {
	if c.Alert == nil {
		return ""
	}
	return c.Alert.Grounds.Entry
}

// ClearHit decides that a record is not a watchlist's entry, because the case was closed as cleared.
// It leaves alone a hit that is cleared already, and a record that is gone.
func (c *Case) ClearHit(ctx context.Context, s *store.Store, ref record.Ref, entry string) error {
	closing := c.Last(Close)
	request := decision.Request{
		Matter: decision.Matter{Record: ref, Entry: entry}, Ruling: answer.RuledDifferent, Case: c.ID,
		Note: cmp.Or(closing.Note, closing.By+" closed the case as cleared."),
	}
	return decision.UntilNoConflict(func() error {
		onFile, err := s.Get(ctx, []record.Ref{ref})
		if err != nil || onFile[0] == nil {
			return err
		}
		cleared, err := decision.IsCleared(ctx, s, ref, entry)
		if err != nil || cleared {
			return err
		}
		_, err = Decide(ctx, s, request, nil)
		return err
	})
}

// SettleHits makes customers' watchlist hits follow a case. Closing an alert's case as cleared clears its hit, and
// reopening a case undoes each decision in it that a customer is not listed.
func SettleHits(ctx context.Context, s *store.Store, c *Case, action Action) error {
	if action == Close && c.Outcome == answer.Cleared && c.ListedEntry() != "" {
		return c.ClearHit(ctx, s, c.Record, c.ListedEntry())
	}
	if action != Reopen || !slices.Contains(c.Flags, risk.WatchlistHit) {
		return nil
	}
	var ids []string
	for d, err := range decision.All(ctx, s) {
		if err != nil {
			return err
		}
		if d.Case == c.ID && d.State == decision.Standing && d.Entry != "" && d.Inquiry == "" {
			ids = append(ids, d.ID)
		}
	}
	for _, id := range ids {
		if _, err := decision.Undo(ctx, s, id); err != nil {
			return err
		}
	}
	return nil
}
