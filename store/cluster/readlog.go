package cluster

import (
	"bytes"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
)

type entryRow struct {
	lane         string
	cursor, body []byte
	pending      bool
}

const selectEntries = "SELECT log, cursor, body, pending"

func scanEntry(page *gocql.Iter, row *entryRow) bool {
	return page.Scan(&row.lane, &row.cursor, &row.body, &row.pending)
}

func (r *entryRow) entry(log store.Log, settled store.Cursor) store.LogEntry {
	cursor := store.Cursor(r.cursor)
	return store.LogEntry{
		Log: log, ID: cursor.ID(), Body: r.body, Recorded: cursor.Time(), Settled: cursor.Compare(settled) < 0,
	}
}

// Entry implements store.Backend.
func (b *Backend) Entry(ctx context.Context, log store.Log, id store.ID) (*store.LogEntry, error) {
	const statement = "SELECT recorded FROM entry_ids WHERE log = ? AND id = ?"
	claimed, err := column[int64](statement, log, id[:]).few(ctx, b.connection, prompt)
	if len(claimed) == 0 {
		return nil, err
	}
	return b.entryAt(ctx, log, id, place(claimed[0]))
}

func (b *Backend) entryAt(ctx context.Context, log store.Log, id store.ID, at place) (*store.LogEntry, error) {
	settled, err := b.Now(ctx)
	if err != nil {
		return nil, err
	}
	sought := &store.LogEntry{Log: log, ID: id, Recorded: at.time()}
	l, cursor := laneOf(sought, at.lane()), sought.Cursor()
	named := query[entryRow]{selectEntries + inLane + " AND cursor = ?", []any{l.name(), l.period, cursor[:]}, scanEntry}
	rows, err := named.few(ctx, b.connection, prompt)
	if len(rows) == 0 {
		return nil, err
	}
	return new(rows[0].entry(log, settled)), nil
}

// Read implements store.Backend.
func (b *Backend) Read(
	ctx context.Context, log store.Log, from store.Cursor, backward bool,
) iter.Seq2[store.LogEntry, error] {
	return func(yield func(store.LogEntry, error) bool) {
		err := b.read(ctx, log, from, backward, func(entry store.LogEntry) bool { return yield(entry, nil) })
		if err != nil {
			yield(store.LogEntry{}, err)
		}
	}
}

// lull says that a log had nothing between a cursor and the start of a period, so a follower need not look there.
type lull struct {
	after  store.Cursor
	before int64
	seen   time.Time
}

// lullLife has a lull looked into again now and then, for entries from a data center that was cut off.
const lullLife = time.Minute

func (b *Backend) lullAfter(log store.Log, from store.Cursor) (_ lull, found bool) {
	last, _ := b.lulls.Load(log)
	l, found := last.(lull)
	return l, found && l.after == from && time.Since(l.seen) < lullLife
}

func (b *Backend) read(
	ctx context.Context, log store.Log, from store.Cursor, backward bool, visit func(store.LogEntry) bool,
) error {
	if log == store.Audit || log == store.Notices {
		if err := b.keepPromises(ctx); err != nil {
			return err
		}
	}
	settled, err := b.Now(ctx)
	if err != nil {
		return err
	}
	first, last := periodOf(log, from), int64(lastPeriod)
	known, inLull := b.lullAfter(log, from)
	if backward {
		first, last = 0, first
	} else if inLull {
		first = max(first, known.before)
	}
	isQuiet := true
	for lanes, err := range b.periods(ctx, prompt, log, first, last, backward) {
		if err != nil {
			return err
		}
		for row, err := range b.merged(ctx, lanes, from, backward) {
			if err != nil {
				return err
			}
			isQuiet = false
			if entry := row.entry(log, settled); (entry.Settled || !row.pending) && !visit(entry) {
				return nil
			}
		}
	}
	if isQuiet && !backward && !inLull {
		b.lulls.Store(log, lull{from, periodOf(log, settled), time.Now()})
	}
	return nil
}

// laneReader holds the rows of a lane that have been read but not merged.
type laneReader struct {
	lane
	rows []entryRow
	// from is where the next page starts, unless the lane has ended.
	from  []byte
	ended bool
}

// merged yields the rows of one period's lanes in order, after a cursor or backward from it.
func (b *Backend) merged(
	ctx context.Context, lanes []lane, from store.Cursor, backward bool,
) iter.Seq2[entryRow, error] {
	pageSize := 500
	if slices.Contains(store.ChangeLogs, lanes[0].log) { // whose entries hold thousands of keys
		pageSize = 50
	}
	byNextRow := func(a, b *laneReader) int { return bytes.Compare(a.rows[0].cursor, b.rows[0].cursor) }
	earliest := slices.MinFunc[[]*laneReader]
	if backward {
		earliest = slices.MaxFunc
	}
	return func(yield func(entryRow, error) bool) {
		readers, err := b.startLanes(ctx, lanes, from[:], backward, pageSize/len(lanes)+1)
		for err == nil {
			// The lanes share the room of a few pages.
			if err = b.refill(ctx, readers, backward, min(pageSize, 8*pageSize/len(lanes)+1)); err != nil {
				break
			}
			readers = slices.DeleteFunc(readers, func(r *laneReader) bool { return len(r.rows) == 0 })
			if len(readers) == 0 {
				return
			}
			next := earliest(readers, byNextRow)
			if !yield(next.rows[0], nil) {
				return
			}
			next.rows = next.rows[1:]
		}
		yield(entryRow{}, err)
	}
}

// cursorRange returns the first clustering value to read from a cursor, the one after the last, and the order.
func cursorRange(from []byte, backward bool) (first, end []byte, clause string) {
	const inRange = " AND cursor >= ? AND cursor < ?"
	if backward {
		return beforeAll, from, inRange + " ORDER BY cursor DESC"
	}
	return justAfter(from), afterAll, inRange
}

// startLanes reads the first few rows of every lane in one request, which is all that a quiet period takes.
func (b *Backend) startLanes(
	ctx context.Context, lanes []lane, from []byte, backward bool, rowsEach int,
) ([]*laneReader, error) {
	readers, names := make([]*laneReader, len(lanes)), make([]string, len(lanes))
	for i, l := range lanes {
		readers[i], names[i] = &laneReader{lane: l, from: from}, l.name()
	}
	first, end, clause := cursorRange(from, backward)
	statement := selectEntries + " FROM logs WHERE log IN ? AND period = ?" + clause + " PER PARTITION LIMIT ?"
	starts := query[entryRow]{statement, []any{names, lanes[0].period, first, end, rowsEach}, scanEntry}
	rows, err := starts.few(ctx, b.connection, prompt)
	if metTombstoneLimit(err) { // Each lane is then read by itself, in as many parts as it takes.
		return readers, nil
	}
	for _, row := range rows {
		r := readers[slices.Index(names, row.lane)]
		r.rows, r.from = append(r.rows, row), row.cursor
	}
	for _, r := range readers {
		r.ended = len(r.rows) < rowsEach
	}
	return readers, err
}

// refill reads the next page of each lane that has run out of rows.
func (b *Backend) refill(ctx context.Context, readers []*laneReader, backward bool, pageSize int) error {
	for _, r := range readers {
		if len(r.rows) > 0 || r.ended {
			continue
		}
		first, end, clause := cursorRange(r.from, backward)
		entries := slicer[entryRow]{
			statement: selectEntries + inLane + clause + " LIMIT ?",
			scan:      scanEntry, place: func(row *entryRow) []byte { return row.cursor }, backward: backward,
		}
		r.ended = true
		rest := entries.between(first, end, noLimit, r.name(), r.period)
		for rows, err := range rest.pages(ctx, b.connection, prompt, pageSize) {
			if err != nil {
				return err
			}
			if len(rows) > 0 {
				r.rows, r.from, r.ended = rows, rows[len(rows)-1].cursor, false
				break
			}
		}
	}
	return nil
}
