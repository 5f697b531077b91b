package queue

import (
	"cmp"
	"context"
	"slices"

	"namesake/app/casework/decision"
	"namesake/app/serve/access"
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

// ClearsAt reports whether the case was closed as cleared by someone whose word counts at a bank.
func (c *Case) ClearsAt(bank string) bool {
	return c.Outcome == answer.Cleared && (!c.Last(Close).ByMember || c.Bank == bank)
}

// ClearHit decides that a record is not a watchlist's entry, because the case was closed as cleared.
// It leaves alone a hit that is cleared already, and a record that is gone.
func (c *Case) ClearHit(ctx context.Context, s *store.Store, ref record.Ref, entry string) error {
	closing := c.Last(Close)
	request := decision.Request{
		Matter: decision.Matter{Record: ref, Entry: entry}, Ruling: answer.RuledDifferent, Case: c.ID,
		Note: cmp.Or(closing.Note, closing.By+" closed the case as cleared."),
	}
	if closing.ByMember {
		request.Bank = c.Bank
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
	if action == Close && c.ClearsAt(c.Record.Source) && c.ListedEntry() != "" {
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
		isClearance := d.State == decision.Standing && d.Entry != "" && d.Inquiry == ""
		if d.Case == c.ID && isClearance && access.From(ctx).Reaches(d.Bank) {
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
