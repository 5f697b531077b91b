package queue

import (
	"context"
	"errors"
	"slices"

	"namesake/app/casework/decision"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
)

// CasesToFollow returns the IDs of the cases that Follow would change.
func CasesToFollow(ctx context.Context, s *store.Store, to decision.Mapping) (ids []string, _ error) {
	for c, err := range All(ctx, s) {
		if err != nil {
			return nil, err
		}
		if c.addMoves(to) {
			ids = append(ids, c.ID)
		}
	}
	return ids, nil
}

// Follow makes some cases be about the records that take the place of theirs. The caller audits it.
func Follow(ctx context.Context, s *store.Store, ids []string, to decision.Mapping) error {
	for _, id := range ids {
		if err := decision.UntilNoConflict(func() error { return followCase(ctx, s, id, to) }); err != nil {
			return err
		}
	}
	return nil
}

func followCase(ctx context.Context, s *store.Store, id string, to decision.Mapping) error {
	c, err := Get(ctx, s, id)
	if errors.Is(err, ErrUnknown) {
		return nil
	}
	if err != nil || !c.addMoves(to) {
		return err
	}
	swap := c.Swap()
	_, err = s.Swap(ctx, swap.Name, swap.Old, swap.Body)
	return err
}

// addMoves reports whether any move was new.
func (c *Case) addMoves(to decision.Mapping) bool {
	alertMoved := c.moveAlert(to)
	recordMoved := c.Record != record.Ref{} && c.Moves.Add([]record.Ref{c.openedOn()}, to)
	return alertMoved || recordMoved
}

// moveAlert renames an alert's records at once, since their source decides which bank may see it.
func (c *Case) moveAlert(to decision.Mapping) (changed bool) {
	if c.Alert == nil {
		return false
	}
	for _, refs := range [][]record.Ref{c.Alert.Records, c.Alert.Grounds.Records} {
		for i, ref := range refs {
			if next, moved := to(ref); moved && next != ref {
				refs[i], changed = next, true
			}
		}
	}
	c.Bank = c.Alert.Records[0].Source
	return changed
}

// openedOn returns the case's record as it was first named.
func (c *Case) openedOn() record.Ref {
	if len(c.Moves) == 0 {
		return c.Record
	}
	return c.Moves[0].From
}

// findRecord makes a case whose record has moved name the one that is on file today.
func (c *Case) findRecord(ctx context.Context, s *store.Store) error {
	if len(c.Moves) == 0 {
		return nil
	}
	found, err := c.Moves.Find(ctx, s, c.openedOn(), c.sharesName)
	c.Record = c.Moves[len(c.Moves)-1].To
	if len(found) > 0 {
		c.Record = found[0].Ref()
	}
	return err
}

// sharesName asks for only a word in common, since a changed name is what opens many a case.
func (c *Case) sharesName(r *record.Record) bool {
	words := normalise.Words(c.Name)
	return slices.ContainsFunc(normalise.Words(r.Title()), func(word string) bool { return slices.Contains(words, word) })
}
