package cluster

import (
	"context"
	"math/rand/v2"
	"time"

	"namesake/store"
)

// Of two writes to a cell, Cassandra keeps the one with the higher timestamp. A node's clock will not do for that:
// clocks differ, and a node that wakes from a pause stamps an old request with the present time. So each shelf
// has a row with the highest stamp given so far, and every write to the shelf takes a higher one.

// stampRow has no slash, unlike the name of any value.
func stampRow(shelf store.Shelf) string { return "stamp:" + itemTable(shelf) }

// writeTime is when some items are written.
type writeTime struct {
	// now is the cluster's time, from which their lives are counted.
	now time.Time
	// stamp is in microseconds: now, or later if another node's clock is ahead.
	stamp int64
}

// nextWrite returns a time with a stamp above that of every finished write to a shelf.
// The caller must record it before it writes an item.
func (b *Backend) nextWrite(ctx context.Context, limits timeouts, shelf store.Shelf) (writeTime, error) {
	const statement = "SELECT version FROM named_values WHERE name = ?"
	highest, err := column[int64](statement, stampRow(shelf)).all(ctx, b.connection, limits)
	if err != nil {
		return writeTime{}, err
	}
	now, err := b.now(ctx)
	at := writeTime{now, now.UnixMicro()}
	if len(highest) > 0 && highest[0] >= at.stamp {
		// Two writers at once should not tie, or each would win some of a row's cells.
		at.stamp = highest[0] + 1 + rand.Int64N(500)
	}
	return at, err
}

// recordStamp uses the stamp as its own timestamp, so that the highest stands.
func (b *Backend) recordStamp(ctx context.Context, limits timeouts, shelf store.Shelf, stamp int64) error {
	const statement = "UPDATE named_values USING TIMESTAMP ? SET version = ? WHERE name = ?"
	return b.exec(ctx, limits, statement, stamp, stamp, stampRow(shelf))
}
