package cluster

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gocql/gocql"
	"golang.org/x/sync/errgroup"

	"namesake/store"
)

// A load lists its start for as long as it may take, so that Verify leaves its postings alone.
const (
	loadListing = "loads"
	longestLoad = time.Hour
)

// Put implements store.Backend.
func (b *Backend) Put(ctx context.Context, items []store.Item, overwrite bool) (heldBack int, _ error) {
	ctx, cancel := context.WithTimeout(ctx, longestLoad)
	defer cancel()
	defer b.size.forget()
	now, err := b.now(ctx)
	if err != nil {
		return 0, err
	}
	started := (&store.LogEntry{ID: store.NewID(), Recorded: now}).Cursor()
	if err := b.listAt(ctx, loadListing, started[:], now.UnixMicro()); err != nil {
		return 0, err
	}
	items = slices.SortedFunc(slices.Values(items), func(a, b store.Item) int { return bytes.Compare(a.Key[:], b.Key[:]) })
	deleted, err := b.deletedAmong(ctx, items)
	if err != nil {
		return 0, err
	}
	if !overwrite {
		items = slices.DeleteFunc(items, func(item store.Item) bool { return deleted[item.Key] })
		heldBack = len(deleted)
	}
	if err := b.writeItems(ctx, bulk, store.Records, items, deleted); err != nil {
		return 0, err
	}
	return heldBack, b.unlistAt(ctx, loadListing, started[:], now.UnixMicro())
}

// Deleted keys are listed apart from the records, so that a load can learn of them without a read per record.
func tombstoneListing(key store.Key) string { return fmt.Sprint("tombstones/", key[0]>>2) }

const tombstoneListings = 256 >> 2

// deletedAmong takes items in the order of their keys.
func (b *Backend) deletedAmong(ctx context.Context, items []store.Item) (map[store.Key]bool, error) {
	groups := runs(items, 1024, func(item *store.Item) byte { return item.Key[0] >> 2 })
	found := make([][][]byte, len(groups))
	err := each(ctx, len(groups), func(ctx context.Context, i int) (err error) {
		first, last := groups[i][0].Key, groups[i][len(groups[i])-1].Key
		found[i], err = members(tombstoneListing(first), first[:], last[:]).all(ctx, b.connection, bulk)
		return err
	})
	deleted := map[store.Key]bool{}
	byKey := func(item store.Item, key []byte) int { return bytes.Compare(item.Key[:], key) }
	for _, key := range slices.Concat(found...) {
		if _, among := slices.BinarySearchFunc(items, key, byKey); among {
			deleted[store.Key(key)] = true
		}
	}
	return deleted, err
}

// runs cuts a slice wherever group changes, and into lengths of at most longest.
func runs[T any, Group comparable](all []T, longest int, group func(*T) Group) (cut [][]T) {
	for len(all) > 0 {
		first, n := group(&all[0]), 1
		for n < min(len(all), longest) && group(&all[n]) == first {
			n++
		}
		cut = append(cut, all[:n])
		all = all[n:]
	}
	return cut
}

// writeItems writes postings, then items and their changes. Deleted holds the keys that have tombstones.
func (b *Backend) writeItems(
	ctx context.Context, limits timeouts, shelf store.Shelf, items []store.Item, deleted map[store.Key]bool,
) error {
	stamps := stampRowsOf(shelf, items)
	at, err := b.nextWrite(ctx, limits, stamps)
	if err != nil {
		return err
	}
	var first errgroup.Group
	first.Go(func() error { return b.recordStamp(ctx, limits, stamps, at.stamp) })
	first.Go(func() error { return b.writePostings(ctx, limits, shelf, items, at) })
	if err := first.Wait(); err != nil {
		return err
	}
	for chunk := range slices.Chunk(items, store.ChangeSize) {
		groups := runs(chunk, 64, func(item *store.Item) int64 { return bucketOf(shelf, item.Key[:]) })
		change := store.Changes(shelf, chunk)[0]
		err := b.announced(ctx, change, len(groups), func(ctx context.Context, i int, a *announcement) error {
			return b.writeRows(ctx, limits, a, rowWrite{shelf, groups[i], deleted, at})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// ttl is the seconds from now until an item's expiry and a grace after it: zero for ever, negative if past.
// Cassandra may not take one that ends after 2038, so such items are hidden when they expire but not removed.
func ttl(expires uint32, grace time.Duration, now time.Time) int {
	end := int64(expires) + int64(grace.Seconds())
	switch {
	case expires == 0 || end >= math.MaxInt32-24*60*60:
		return 0
	case end <= now.Unix():
		return -1
	}
	return int(end - now.Unix())
}

// rowWrite is some items of one bucket.
type rowWrite struct {
	shelf   store.Shelf
	items   []store.Item
	deleted map[store.Key]bool
	writeTime
}

func (w *rowWrite) statement(item *store.Item) gocql.BatchEntry {
	table, bucket, key := itemTable(w.shelf), bucketOf(w.shelf, item.Key[:]), item.Key[:]
	const where = " WHERE bucket = ? AND key = ?"
	seconds := ttl(item.Expires, store.ExpiredGrace, w.now)
	cell := cellOf(item)
	if len(item.Sealed) == 0 || seconds < 0 {
		cell, seconds = nil, 0
	}
	switch {
	case item.Tombstone:
		return gocql.BatchEntry{
			Stmt: "UPDATE " + table + " USING TTL ? SET item = null, tombstone = ?" + where,
			Args: []any{seconds, tombstoneOf(item), bucket, key},
		}
	case w.deleted[item.Key]:
		return gocql.BatchEntry{
			Stmt: "UPDATE " + table + " USING TTL ? SET item = ?, tombstone = null" + where,
			Args: []any{seconds, cell, bucket, key},
		}
	}
	return gocql.BatchEntry{
		Stmt: "UPDATE " + table + " USING TTL ? SET item = ?" + where,
		Args: []any{seconds, cell, bucket, key},
	}
}

// writeRows lists a tombstone before it is written and unlists one after it is gone, so none is ever unlisted.
func (b *Backend) writeRows(ctx context.Context, limits timeouts, a *announcement, w rowWrite) error {
	var statements [][]gocql.BatchEntry
	room := 0
	for i := range w.items {
		item := &w.items[i]
		if item.HoldsBack() {
			if err := b.listAt(ctx, tombstoneListing(item.Key), item.Key[:], w.stamp); err != nil {
				return err
			}
		}
		room -= len(item.Sealed)
		if room < 0 || len(statements) == 0 {
			statements = append(statements, nil)
			room = store.MaxItemBytes - len(item.Sealed)
		}
		statements[len(statements)-1] = append(statements[len(statements)-1], w.statement(item))
	}
	for _, batch := range statements {
		err := a.do(ctx, limits, func(ctx context.Context, session *gocql.Session) error {
			return send(ctx, session, w.stamp, batch)
		})
		if err != nil {
			return err
		}
	}
	for _, item := range w.items {
		if w.deleted[item.Key] && !item.HoldsBack() {
			if err := b.unlistAt(ctx, tombstoneListing(item.Key), item.Key[:], w.stamp); err != nil {
				return err
			}
		}
	}
	return nil
}
