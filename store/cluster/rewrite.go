package cluster

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/gocql/gocql"

	"namesake/store"
	"namesake/store/parallel"
)

// Rewrite implements store.Rewriter. A cell is written a microsecond after the one that it converts,
// so that whatever another desk has written or removed since then still stands.
func (b *Backend) Rewrite(ctx context.Context, upgrade store.Upgrade) error {
	entries := func(log store.Log, e *stampedEntry) ([]byte, int64) {
		return upgrade.Entry(log, store.Cursor(e.cursor).ID(), e.body), e.written + 1
	}
	values := func(ctx context.Context, value store.Value) error {
		return b.rewriteValue(ctx, value, upgrade.Value(value.Name, value.Body))
	}
	return runSteps(upgrade.Progress, []step{
		{0.6, func(progress func(float64)) error { return b.rewriteShelf(ctx, store.Records, upgrade, progress) }},
		{0.1, func(progress func(float64)) error { return b.rewriteShelf(ctx, store.Notes, upgrade, progress) }},
		{0.2, func(progress func(float64)) error { return b.rewriteLogs(ctx, store.RewrittenLogs, entries, progress) }},
		{0.1, func(progress func(float64)) error { return b.eachValue(ctx, values, progress) }},
	})
}

// step is part of a long job. Its share is a guess, as counting would take about as long as doing it.
type step struct {
	share float64
	run   func(progress func(float64)) error
}

func runSteps(progress func(float64), steps []step) error {
	before := 0.0
	for _, step := range steps {
		if err := step.run(func(done float64) { progress(before + done*step.share) }); err != nil {
			return err
		}
		before += step.share
	}
	return nil
}

// stampedItem is an item, and the timestamp and remaining life of its cell.
type stampedItem struct {
	store.Item
	written int64
	seconds int
}

func scanStampedItem(page *gocql.Iter, row *stampedItem) bool {
	var key, cell, tombstone []byte
	var buried int64
	ok := page.Scan(&key, &cell, &tombstone, &row.written, &buried, &row.seconds)
	row.Item = itemOf(key, cell, tombstone)
	if row.Tombstone {
		row.written = buried
	}
	return ok
}

func stampedItems(shelf store.Shelf) scanner[stampedItem] {
	selection := "SELECT key, item, tombstone, writetime(item), writetime(tombstone), ttl(item) FROM " + itemTable(shelf)
	keyOf := func(item *stampedItem) []byte { return item.Key[:] }
	return scanner[stampedItem]{shelf, selection, "key", scanStampedItem, keyOf}
}

func (b *Backend) rewriteShelf(
	ctx context.Context, shelf store.Shelf, upgrade store.Upgrade, progress func(float64),
) error {
	const partsAtOnce = 4
	items := stampedItems(shelf)
	var done atomic.Int64
	return parallel.AtOnce(ctx, partsAtOnce, Parts, func(ctx context.Context, part int) error {
		for rows, err := range items.part(part).pages(ctx, b.connection, bulk, defaultPageSize) {
			if err != nil {
				return err
			}
			if err := b.rewriteItems(ctx, shelf, upgrade, rows); err != nil {
				return err
			}
		}
		progress(float64(done.Add(1)) / Parts)
		return nil
	})
}

func (b *Backend) rewriteItems(
	ctx context.Context, shelf store.Shelf, upgrade store.Upgrade, rows []stampedItem,
) error {
	const rowsPerWrite, large = 64, store.MaxItemBytes / 64
	for i := range rows {
		rows[i].Sealed = upgrade.Item(shelf, &rows[i].Item)
	}
	rows = slices.DeleteFunc(rows, func(row stampedItem) bool { return row.Sealed == nil })
	type writeGroup struct {
		bucket int64
		alone  store.Key
	}
	groups := runs(rows, rowsPerWrite, func(row *stampedItem) writeGroup {
		if len(row.Sealed) > large {
			return writeGroup{alone: row.Key}
		}
		return writeGroup{bucket: bucketOf(shelf, row.Key[:])}
	})
	return each(ctx, len(groups), func(ctx context.Context, i int) error {
		return b.do(ctx, bulk, func(ctx context.Context, session *gocql.Session) error {
			batch := session.NewBatch(gocql.UnloggedBatch).WithContext(ctx)
			for _, row := range groups[i] {
				batch.Entries = append(batch.Entries, row.statement(shelf))
			}
			return session.ExecuteBatch(batch)
		})
	})
}

func (row *stampedItem) statement(shelf store.Shelf) gocql.BatchEntry {
	column, cell := "item", cellOf(&row.Item)
	if row.Tombstone {
		column, cell = "tombstone", tombstoneOf(&row.Item)
	}
	set := " USING TIMESTAMP ? AND TTL ? SET " + column + " = ?"
	return gocql.BatchEntry{
		Stmt: "UPDATE " + itemTable(shelf) + set + " WHERE bucket = ? AND key = ?",
		Args: []any{row.written + 1, row.seconds, cell, bucketOf(shelf, row.Key[:]), row.Key[:]},
	}
}

type stampedEntry struct {
	cursor, body []byte
	written      int64
}

// entryChange returns an entry's new body, or nil, and the timestamp to write it with.
type entryChange func(store.Log, *stampedEntry) (body []byte, stamp int64)

func (b *Backend) rewriteLogs(ctx context.Context, logs []store.Log, change entryChange, progress func(float64)) error {
	for i, log := range logs {
		lanes, err := b.lanes(ctx, log, 0, lastPeriod)
		if err != nil {
			return err
		}
		for j, l := range lanes {
			if err := b.rewriteLane(ctx, l, change); err != nil {
				return err
			}
			progress((float64(i) + float64(j+1)/float64(len(lanes))) / float64(len(logs)))
		}
	}
	return nil
}

func (b *Backend) rewriteLane(ctx context.Context, l lane, change entryChange) error {
	const pageSize = 500
	const update = "UPDATE logs USING TIMESTAMP ? SET body = ? WHERE log = ? AND period = ? AND cursor = ?"
	entries := slicer[stampedEntry]{
		statement: "SELECT cursor, body, writetime(body)" + inLane + " AND cursor >= ? AND cursor < ? LIMIT ?",
		scan:      func(page *gocql.Iter, e *stampedEntry) bool { return page.Scan(&e.cursor, &e.body, &e.written) },
		place:     func(e *stampedEntry) []byte { return e.cursor },
	}
	whole := entries.between(beforeAll, afterAll, noLimit, l.name(), l.period)
	for rows, err := range whole.pages(ctx, b.connection, bulk, pageSize) {
		if err != nil {
			return err
		}
		err := each(ctx, len(rows), func(ctx context.Context, i int) error {
			body, stamp := change(l.log, &rows[i])
			if body == nil {
				return nil
			}
			return b.exec(ctx, bulk, update, stamp, body, l.name(), l.period, rows[i].cursor)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *Backend) eachValue(
	ctx context.Context, visit func(context.Context, store.Value) error, progress func(float64),
) error {
	spaces, err := b.Spaces(ctx)
	if err != nil {
		return err
	}
	for i, space := range spaces {
		for values, err := range b.valuePages(ctx, space) {
			if err != nil {
				return err
			}
			err := each(ctx, len(values), func(ctx context.Context, i int) error { return visit(ctx, values[i]) })
			if err != nil {
				return err
			}
		}
		progress(float64(i+1) / float64(len(spaces)))
	}
	return nil
}

// rewriteValue is a conditional write, like every other to a value. If it is not applied, the value is new anyway.
func (b *Backend) rewriteValue(ctx context.Context, value store.Value, body []byte) error {
	if body == nil {
		return nil
	}
	const statement = "UPDATE named_values SET body = ? WHERE name = ? IF version = ?"
	return b.execIf(ctx, statement, body, value.Name, int64(value.Version))
}

// execIf makes a conditional write for a caller that need not know whether it was applied.
func (b *Backend) execIf(ctx context.Context, statement string, values ...any) error {
	return b.do(ctx, bulk, func(ctx context.Context, session *gocql.Session) error {
		write := session.Query(statement, values...).WithContext(ctx).SerialConsistency(gocql.Serial)
		_, err := write.MapScanCAS(map[string]any{})
		return err
	})
}
