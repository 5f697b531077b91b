package cluster

import (
	"context"
	"slices"

	"namesake/store"
)

// Trim implements store.Backend. A span leaves one tombstone in each lane, however many entries it held.
func (b *Backend) Trim(ctx context.Context, log store.Log, spans ...store.Span) error {
	for _, span := range spans {
		lanes, err := b.lanes(ctx, log, periodOf(log, span.After), periodOf(log, span.Through))
		if err != nil {
			return err
		}
		for _, l := range lanes {
			if err := b.trimLane(ctx, l, span); err != nil {
				return err
			}
		}
	}
	return nil
}

const inSpan = inLane + " AND cursor > ? AND cursor <= ?"

func (b *Backend) trimLane(ctx context.Context, l lane, span store.Span) error {
	if err := b.forgetIDs(ctx, l, span); err != nil {
		return err
	}
	if err := b.exec(ctx, bulk, "DELETE"+inSpan, l.name(), l.period, span.After[:], span.Through[:]); err != nil {
		return err
	}
	settled, err := b.Now(ctx)
	if err != nil || l.period >= periodOf(l.log, settled) { // More may yet be written to it.
		return err
	}
	left, err := column[[]byte]("SELECT cursor"+inLane+" LIMIT 1", l.name(), l.period).all(ctx, b.connection, bulk)
	if err != nil || len(left) > 0 {
		return err
	}
	return b.unlist(ctx, periodListing(l.log), l.member())
}

func (b *Backend) forgetIDs(ctx context.Context, l lane, span store.Span) error {
	if slices.Contains(store.ChangeLogs, l.log) {
		return nil
	}
	held := column[[]byte]("SELECT cursor"+inSpan, l.name(), l.period, span.After[:], span.Through[:])
	cursors, err := held.all(ctx, b.connection, bulk)
	if err != nil {
		return err
	}
	return each(ctx, len(cursors), func(ctx context.Context, i int) error {
		id := store.Cursor(cursors[i]).ID()
		return b.exec(ctx, bulk, "DELETE FROM entry_ids WHERE log = ? AND id = ?", l.log, id[:])
	})
}
