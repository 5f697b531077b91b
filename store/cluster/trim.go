package cluster

import (
	"context"
	"slices"

	"namesake/store"
)

// Trim implements store.Backend. A span leaves one tombstone in each period, however many entries it held.
func (b *Backend) Trim(ctx context.Context, log store.Log, spans ...store.Span) error {
	for _, span := range spans {
		first, last := periodMember(periodOf(log, span.After)), periodMember(periodOf(log, span.Through))
		periods, err := members(periodListing(log), first, last).all(ctx, b.connection, bulk)
		if err != nil {
			return err
		}
		for _, period := range periods {
			if err := b.trimPeriod(ctx, log, int64(be.Uint64(period)), span); err != nil {
				return err
			}
		}
	}
	return nil
}

const (
	inPeriod = " FROM logs WHERE log = ? AND period = ?"
	inSpan   = inPeriod + " AND cursor > ? AND cursor <= ?"
)

func (b *Backend) trimPeriod(ctx context.Context, log store.Log, period int64, span store.Span) error {
	if err := b.forgetIDs(ctx, log, period, span); err != nil {
		return err
	}
	if err := b.exec(ctx, bulk, "DELETE"+inSpan, log, period, span.After[:], span.Through[:]); err != nil {
		return err
	}
	settled, err := b.Now(ctx)
	if err != nil || period >= periodOf(log, settled) { // More may yet be written to it.
		return err
	}
	left, err := column[[]byte]("SELECT cursor"+inPeriod+" LIMIT 1", log, period).all(ctx, b.connection, bulk)
	if err != nil || len(left) > 0 {
		return err
	}
	return b.unlist(ctx, periodListing(log), periodMember(period))
}

func (b *Backend) forgetIDs(ctx context.Context, log store.Log, period int64, span store.Span) error {
	if slices.Contains(store.ChangeLogs, log) {
		return nil
	}
	held := column[[]byte]("SELECT cursor"+inSpan, log, period, span.After[:], span.Through[:])
	cursors, err := held.all(ctx, b.connection, bulk)
	if err != nil {
		return err
	}
	return each(ctx, len(cursors), func(ctx context.Context, i int) error {
		id := store.Cursor(cursors[i]).ID()
		return b.exec(ctx, bulk, "DELETE FROM entry_ids WHERE log = ? AND id = ?", log, id[:])
	})
}
