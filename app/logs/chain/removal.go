package chain

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"sort"
	"time"

	"namesake/store"
	"namesake/store/stored"
)

// NoteRemoval tells the chain that some spans of the logs, which are in order, are about to be removed because they
// are past a retention period. It names each entry that is there and intact, so that one which was removed or changed
// beforehand is still missed.
func NoteRemoval(ctx context.Context, s *store.Store, years int, leaving map[store.Log][]store.Span) error {
	if len(leaving[store.Audit])+len(leaving[store.Inquiries]) == 0 {
		return nil
	}
	if err := Close(ctx, s); err != nil {
		return err
	}
	removed, err := findLeaving(ctx, s, leaving)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(removed, mostMarks) {
		for err = store.ErrConflict; errors.Is(err, store.ErrConflict); {
			err = addRemoval(ctx, s, years, some)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func addRemoval(ctx context.Context, s *store.Store, years int, removed []stored.ChainRemoval) error {
	end, err := findEnd(ctx, s)
	if err != nil {
		return err
	}
	return extend(ctx, s, end, &stored.ChainSpan{Removed: removed, Years: years})
}

func findLeaving(
	ctx context.Context, s *store.Store, leaving map[store.Log][]store.Span,
) (removed []stored.ChainRemoval, _ error) {
	trail := readTrail(ctx, s, store.Cursor{})
	defer trail.close()
	for l, err := range links(ctx, s) {
		if err != nil {
			return nil, err
		}
		after := store.ReadCursor(l.After)
		if !slices.ContainsFunc(logs, func(log store.Log) bool { return len(from(leaving[log], after)) > 0 }) {
			break
		}
		found, err := trail.takeSpan(&l.ChainSpan)
		if err != nil {
			return nil, err
		}
		present, places := byKey(found), new(big.Int)
		for i := range l.Marks {
			if mark := &l.Marks[i]; isLeaving(mark, leaving) && isIntact(mark, present[keyOf(mark)]) {
				places.SetBit(places, i, 1)
			}
		}
		if places.Sign() > 0 {
			removed = append(removed, stored.ChainRemoval{Span: l.Number, Places: places.Bytes()})
		}
	}
	return removed, nil
}

// from drops the spans that end before a cursor.
func from(spans []store.Span, cursor store.Cursor) []store.Span {
	return spans[sort.Search(len(spans), func(i int) bool { return spans[i].Through.Compare(cursor) >= 0 }):]
}

func isLeaving(mark *stored.ChainMark, leaving map[store.Log][]store.Span) bool {
	log, cursor := store.Audit, store.ReadCursor(mark.Cursor)
	if mark.IsCheck {
		log = store.Inquiries
	}
	rest := from(leaving[log], cursor)
	return len(rest) > 0 && rest[0].Holds(cursor)
}

// removal is what the chain says that retention took from one span.
type removal struct {
	places *big.Int
	years  int
	at     time.Time
}

// wasDue reports whether an entry had been kept for the period, both by the removal's own date and by the present one.
// Retention believes a clock that is a few days fast, and so must this.
func (r *removal) wasDue(mark *stored.ChainMark, now time.Time) bool {
	due := mark.Recorded.Read().AddDate(max(r.years, 1), 0, 0).Add(-store.LongestPause)
	return !r.at.Before(due) && !now.Before(due)
}

// readRemovals returns them by the number of the span that they took from, and how many spans hold any.
func readRemovals(ctx context.Context, s *store.Store) (removals map[int][]removal, count int, _ error) {
	removals = map[int][]removal{}
	for l, err := range links(ctx, s) {
		if err != nil {
			return nil, 0, err
		}
		for _, r := range l.Removed {
			removals[r.Span] = append(removals[r.Span], removal{new(big.Int).SetBytes(r.Places), l.Years, l.Closed.Read()})
		}
		count += min(len(l.Removed), 1)
	}
	return removals, count, nil
}
