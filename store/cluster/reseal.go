package cluster

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
	"namesake/store/parallel"
)

// A rotation first draws a line: a timestamp above that of everything written under the old secret. It writes every
// new cell just above the line, and then deletes whole partitions up to it. So it can be repeated from the start,
// and what is written after it always stands.

// Reseal implements store.Resealer.
func (b *Backend) Reseal(ctx context.Context, resealing store.Resealing) error {
	line, err := b.drawLine(ctx, resealing.ID)
	if err != nil {
		return err
	}
	r := rotation{Backend: b, Resealing: resealing, line: line}
	logs := slices.Concat(store.Logs, store.ChangeLogs)
	return runSteps(resealing.Progress, []step{
		{0.7, func(progress func(float64)) error { return r.copyShelf(ctx, store.Records, progress) }},
		{0.1, func(progress func(float64)) error { return r.copyShelf(ctx, store.Notes, progress) }},
		{0.05, func(func(float64)) error { return r.dropOldRecords(ctx) }},
		{0.05, func(func(float64)) error { return r.dropOldNotes(ctx) }},
		{0.05, func(progress func(float64)) error { return b.rewriteLogs(ctx, logs, r.changeEntry, progress) }},
		{0.04, func(progress func(float64)) error { return b.eachValue(ctx, r.moveValue, progress) }},
		{0.01, func(func(float64)) error { return r.forgetRemovedNames(ctx) }},
	})
}

// drawLine returns a rotation's line. The first time, it waits for other desks to stop, and finishes their work.
func (b *Backend) drawLine(ctx context.Context, id string) (line int64, _ error) {
	row := "stamp:rotation:" + id
	if err := b.readCell(ctx, "version", row, gocql.Quorum, &line); err != nil || line != 0 {
		return line, err
	}
	select {
	case <-ctx.Done():
		return 0, ctx.Err()
	case <-time.After(b.settle * 3 / 2):
	}
	if err := b.closeAllPromises(ctx); err != nil {
		return 0, err
	}
	for _, shelf := range store.Shelves {
		at, err := b.nextWrite(ctx, bulk, allStampRows(shelf))
		if err != nil {
			return 0, err
		}
		line = max(line, at.stamp)
	}
	const statement = "INSERT INTO named_values (name, version) VALUES (?, ?) IF NOT EXISTS"
	if err := b.execIf(ctx, statement, row, line); err != nil {
		return 0, err
	}
	err := b.readCell(ctx, "version", row, gocql.Quorum, &line) // Another desk may have been first.
	return line, err
}

// closeAllPromises is for when no swap is still to come.
func (b *Backend) closeAllPromises(ctx context.Context) error {
	periods, err := members(promisePeriods, periodMember(0), afterAll).all(ctx, b.connection, bulk)
	if err != nil {
		return err
	}
	for _, member := range periods {
		period := int64(be.Uint64(member))
		rows, err := members(promiseListing(period), []byte{0}, afterAll).all(ctx, b.connection, bulk)
		if err != nil {
			return err
		}
		if err := b.closePromisePeriod(ctx, period, rows); err != nil {
			return err
		}
	}
	return nil
}

type rotation struct {
	*Backend
	store.Resealing
	line int64
}

func (r *rotation) copyShelf(ctx context.Context, shelf store.Shelf, progress func(float64)) error {
	const itemsAtOnce = 50_000 // so that each write fills a partition with many rows
	if err := r.recordStamp(ctx, bulk, allStampRows(shelf), r.line+1); err != nil {
		return err
	}
	var old []store.Item
	for part := range Parts {
		for rows, err := range stampedItems(shelf).part(part).pages(ctx, r.connection, bulk, defaultPageSize) {
			for _, row := range rows {
				if row.written <= r.line {
					old = append(old, row.Item)
				}
			}
			if err == nil && len(old) >= itemsAtOnce {
				err = r.copyItems(ctx, shelf, old)
				old = nil
			}
			if err != nil {
				return err
			}
		}
		progress(float64(part) / Parts)
	}
	return r.copyItems(ctx, shelf, old)
}

func (r *rotation) copyItems(ctx context.Context, shelf store.Shelf, items []store.Item) error {
	err := parallel.Ranges(ctx, len(items), func(from, to int) error {
		for i := from; i < to; i++ {
			var damage error
			items[i].Sealed = r.Item(&items[i])
			items[i].Terms, damage = r.TermsOf(shelf, items[i])
			if damage != nil {
				items[i].Sealed = nil
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	readable := slices.DeleteFunc(items, func(item store.Item) bool { return item.Sealed == nil })
	if len(readable) < len(items) {
		if err := r.NoteLoss(); err != nil {
			return err
		}
	}
	now, err := r.now(ctx)
	if err != nil {
		return err
	}
	at := writeTime{now, r.line + 1}
	slices.SortFunc(readable, func(a, b store.Item) int { return bytes.Compare(a.Key[:], b.Key[:]) })
	if err := r.writePostings(ctx, bulk, shelf, readable, at); err != nil {
		return err
	}
	groups := runs(readable, 64, func(item *store.Item) int64 { return bucketOf(shelf, item.Key[:]) })
	return each(ctx, len(groups), func(ctx context.Context, i int) error {
		return r.writeRows(ctx, bulk, r.unannounced(), rowWrite{shelf, groups[i], nil, at})
	})
}

// dropOld deletes what some buckets of a table held before the line. That leaves no tombstone for each row.
func (r *rotation) dropOld(ctx context.Context, table string, buckets []int64) error {
	return each(ctx, len(buckets), func(ctx context.Context, i int) error {
		return r.exec(ctx, bulk, "DELETE FROM "+table+" USING TIMESTAMP ? WHERE bucket = ?", r.line, buckets[i])
	})
}

func (r *rotation) dropOldRecords(ctx context.Context) error {
	all := make([]int64, buckets)
	for i := range all {
		all[i] = int64(i)
	}
	for _, table := range []string{postingTable(store.Records), itemTable(store.Records)} {
		if err := r.dropOld(ctx, table, all); err != nil {
			return err
		}
	}
	return each(ctx, tombstoneListings, func(ctx context.Context, i int) error {
		listing := tombstoneListing(store.Key{byte(i * 256 / tombstoneListings)})
		return r.exec(ctx, bulk, "DELETE FROM listings USING TIMESTAMP ? WHERE listing = ?", r.line, listing)
	})
}

// dropOldNotes must look for the buckets, of which there are too many to name.
func (r *rotation) dropOldNotes(ctx context.Context) error {
	err := r.eachPosting(ctx, store.Notes, func(ctx context.Context, rows []postingRow) error {
		var old []int64
		for _, row := range rows {
			if row.written <= r.line {
				old = append(old, bucketOf(store.Notes, row.posting[:]))
			}
		}
		return r.dropOld(ctx, postingTable(store.Notes), slices.Compact(old))
	})
	if err != nil {
		return err
	}
	for part := range Parts {
		for rows, err := range stampedItems(store.Notes).part(part).pages(ctx, r.connection, bulk, defaultPageSize) {
			var old []int64
			for _, row := range rows {
				if row.written <= r.line {
					old = append(old, bucketOf(store.Notes, row.Key[:]))
				}
			}
			if err == nil {
				err = r.dropOld(ctx, itemTable(store.Notes), old)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// changeEntry tells a change that has been moved by its timestamp, since it has no seal.
func (r *rotation) changeEntry(log store.Log, e *stampedEntry) (body []byte, stamp int64) {
	stamp = e.written + 1
	if slices.Contains(store.ChangeLogs, log) {
		if e.written > r.line {
			return nil, 0
		}
		stamp = r.line + 1
	}
	return r.Resealing.Entry(log, store.Cursor(e.cursor).ID(), e.body), stamp
}

func (r *rotation) moveValue(ctx context.Context, value store.Value) error {
	name, body := r.Resealing.Value(value.Name, value.Body)
	if body == nil || name == value.Name {
		return r.rewriteValue(ctx, value, body)
	}
	if err := r.list(ctx, nameListing(name), []byte(name)); err != nil {
		return err
	}
	const create = "UPDATE named_values SET version = ?, body = ? WHERE name = ? IF version = null"
	if err := r.execIf(ctx, create, int64(value.Version), body, name); err != nil {
		return err
	}
	return r.execIf(ctx, removeValue, value.Name, int64(value.Version))
}

const removeValue = "DELETE FROM named_values WHERE name = ? IF version = ?"

// forgetRemovedNames drops the names that lead to no value, which a listing would otherwise keep.
func (r *rotation) forgetRemovedNames(ctx context.Context) error {
	spaces, err := r.Spaces(ctx)
	if err != nil {
		return err
	}
	for _, space := range spaces {
		for names, err := range members(nameListing(space), []byte{0}, afterAll).pages(ctx, r.connection, bulk, 1024) {
			if err == nil {
				err = each(ctx, len(names), func(ctx context.Context, i int) error {
					return r.forgetIfRemoved(ctx, string(names[i]))
				})
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *rotation) forgetIfRemoved(ctx context.Context, name string) error {
	var version int64
	if err := r.readCell(ctx, "version", name, gocql.Quorum, &version); err != nil || version > 0 {
		return err
	}
	if version < 0 {
		if err := r.execIf(ctx, removeValue, name, version); err != nil {
			return err
		}
	}
	return r.unlist(ctx, nameListing(name), []byte(name))
}
