package cluster

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"namesake/store"
)

// Of two writes to a cell, Cassandra keeps the one with the higher timestamp. A node's clock will not do for that:
// clocks differ, and a node that wakes from a pause stamps an old request with the present time. So each key
// has a row with the highest stamp given so far, and every write under the key takes a higher one.
// Records are written by the batch, and share one row. Every check writes notes, so those are spread over many.

// stampRows are rows of named_values. Their names have no slash, unlike that of any value.
type stampRows []string

// noteStampRows has a row for each first byte of a key.
var noteStampRows = func() (rows stampRows) {
	for first := range math.MaxUint8 + 1 {
		rows = append(rows, fmt.Sprintf("stamp:notes:%02x", first))
	}
	return rows
}()

func allStampRows(shelf store.Shelf) stampRows {
	if shelf == store.Notes {
		return noteStampRows
	}
	return stampRows{"stamp:records"}
}

func stampRowsOf(shelf store.Shelf, items []store.Item) stampRows {
	if shelf != store.Notes {
		return allStampRows(shelf)
	}
	rows := make(stampRows, len(items))
	for i := range items {
		rows[i] = noteStampRows[items[i].Key[0]]
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// writeTime is when some items are written.
type writeTime struct {
	// now is the cluster's time, from which their lives are counted.
	now time.Time
	// stamp is in microseconds: now, or later if another node's clock is ahead.
	stamp int64
}

// nextWrite returns a time with a stamp above that of every finished write that some rows stand for.
// The caller must record it before it writes an item.
func (b *Backend) nextWrite(ctx context.Context, limits timeouts, rows stampRows) (writeTime, error) {
	const statement = "SELECT version FROM named_values WHERE name IN ?"
	given, err := column[int64](statement, []string(rows)).few(ctx, b.connection, limits)
	if err != nil {
		return writeTime{}, err
	}
	now, err := b.now(ctx)
	at := writeTime{now, now.UnixMicro()}
	if highest := slices.Max(append(given, 0)); highest >= at.stamp {
		// Two writers at once should not tie, or each would win some of a row's cells.
		at.stamp = highest + 1 + rand.Int64N(500)
	}
	return at, err
}

// recordStamp uses the stamp as its own timestamp, so that the highest stands.
func (b *Backend) recordStamp(ctx context.Context, limits timeouts, rows stampRows, stamp int64) error {
	const statement = "UPDATE named_values USING TIMESTAMP ? SET version = ? WHERE name IN ?"
	return b.exec(ctx, limits, statement, stamp, stamp, []string(rows))
}
