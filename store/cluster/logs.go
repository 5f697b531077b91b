package cluster

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
)

// A log has a partition for each period in which something was recorded, and a listing of those periods.
func periodOf(log store.Log, cursor store.Cursor) int64 {
	length := 10 * time.Minute
	if slices.Contains(store.ChangeLogs, log) { // which a load fills quickly
		length = time.Minute
	}
	return cursor.Time().UnixMicro() / length.Microseconds()
}

func periodListing(log store.Log) string { return "periods/" + string(log) }
func periodMember(period int64) []byte   { return be.AppendUint64(nil, uint64(period)) }

// Commit implements store.Backend. Entries go first, since notes and values may refer to them.
func (b *Backend) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	receipt := batch.Receipt()
	if err := b.appendEntries(ctx, slices.Clone(batch.Entries), receipt.Repeated); err != nil {
		return receipt, err
	}
	if len(batch.Notes) > 0 {
		if err := b.writeItems(ctx, prompt, store.Notes, store.Latest(slices.Clone(batch.Notes)), nil); err != nil {
			return receipt, err
		}
	}
	return receipt, b.swapAll(ctx, batch.Swaps, receipt.Conflicts)
}

func (b *Backend) appendEntries(ctx context.Context, entries []store.LogEntry, repeated []bool) (err error) {
	type name struct {
		log store.Log
		id  store.ID
	}
	seen := make(map[name]bool, len(entries))
	// Each group takes its times just before it is sent, so that a long batch is never late.
	for start := 0; start < len(entries); start += inFlight {
		group, repeated := entries[start:min(start+inFlight, len(entries))], repeated[start:]
		for i, entry := range group {
			key := name{entry.Log, entry.ID}
			repeated[i] = seen[key]
			seen[key] = true
			group[i].Recorded, err = b.now(ctx)
			if err != nil {
				return err
			}
		}
		err := each(ctx, len(group), func(ctx context.Context, i int) (err error) {
			if !repeated[i] {
				repeated[i], err = b.appendEntry(ctx, group[i])
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

const (
	claimNew   = "INSERT INTO entry_ids (recorded, log, id) VALUES (?, ?, ?) IF NOT EXISTS"
	claimAgain = "UPDATE entry_ids SET recorded = ? WHERE log = ? AND id = ? IF recorded = ?"
)

// appendEntry claims the entry's ID for one time of recording, so that all who append it write the same row.
func (b *Backend) appendEntry(ctx context.Context, entry store.LogEntry) (repeated bool, _ error) {
	held, err := b.claim(ctx, &entry, claimNew)
	for err == nil {
		stamp := held
		repeated = !held.Equal(entry.Recorded)
		if repeated {
			// The first writer's body stands, if it ever arrives.
			entry.Recorded, stamp = held, held.Add(-time.Microsecond)
			if found, err := b.entryAt(ctx, entry.Log, entry.Cursor()); err != nil || found != nil {
				return true, err
			}
		}
		young, failure := b.isYoung(ctx, held)
		if failure != nil {
			return false, failure
		}
		if young {
			return repeated, b.writeEntry(ctx, &entry, false, stamp)
		}
		// Readers may have passed that time, so the claim moves to the present.
		entry.Recorded, err = b.now(ctx)
		if err == nil {
			held, err = b.claim(ctx, &entry, claimAgain, held.UnixMicro())
		}
	}
	return false, err
}

// claim returns the time that an ID has after a conditional write of the entry's.
func (b *Backend) claim(
	ctx context.Context, entry *store.LogEntry, statement string, condition ...any,
) (held time.Time, err error) {
	values := append([]any{entry.Recorded.UnixMicro(), entry.Log, entry.ID[:]}, condition...)
	err = b.do(ctx, conditional, func(ctx context.Context, session *gocql.Session) error {
		row := map[string]any{}
		write := session.Query(statement, values...).WithContext(ctx).SerialConsistency(gocql.LocalSerial)
		applied, err := write.MapScanCAS(row)
		recorded, _ := row["recorded"].(int64)
		held = time.UnixMicro(recorded)
		if applied {
			held = entry.Recorded
		}
		return err
	})
	return held, err
}

func (b *Backend) writeEntry(ctx context.Context, entry *store.LogEntry, pending bool, stamp time.Time) error {
	cursor := entry.Cursor()
	period := periodOf(entry.Log, cursor)
	if err := b.listOnce(ctx, periodListing(entry.Log), periodMember(period)); err != nil {
		return err
	}
	const statement = "UPDATE logs USING TIMESTAMP ? SET body = ?, pending = ? WHERE log = ? AND period = ? AND cursor = ?"
	// The stamp is set back, so that whatever the nodes' clocks say, a deletion comes after it.
	setBack := stamp.Add(-b.settle).UnixMicro()
	return b.exec(ctx, prompt, statement, setBack, entry.Body, pending, entry.Log, period, cursor[:])
}

type entryRow struct {
	cursor, body []byte
	pending      bool
}

func scanEntry(page *gocql.Iter, row *entryRow) bool {
	return page.Scan(&row.cursor, &row.body, &row.pending)
}

const selectEntries = "SELECT cursor, body, pending FROM logs WHERE log = ? AND period = ? AND "

// entriesFrom reads a period's entries after a cursor, or backward those before it.
func entriesFrom(log store.Log, period int64, from store.Cursor, backward bool) divisible[entryRow] {
	entries := slicer[entryRow]{scan: scanEntry, place: func(r *entryRow) []byte { return r.cursor }, backward: backward}
	if backward {
		entries.statement = selectEntries + "cursor >= ? AND cursor < ? ORDER BY cursor DESC LIMIT ?"
		return entries.between(beforeAll, from[:], noLimit, log, period)
	}
	entries.statement = selectEntries + "cursor >= ? AND cursor < ? LIMIT ?"
	return entries.between(justAfter(from[:]), afterAll, noLimit, log, period)
}

func (r *entryRow) entry(log store.Log, settled store.Cursor) store.LogEntry {
	cursor := store.Cursor(r.cursor)
	return store.LogEntry{
		Log: log, ID: cursor.ID(), Body: r.body, Recorded: cursor.Time(), Settled: cursor.Compare(settled) < 0,
	}
}

func (b *Backend) entryAt(ctx context.Context, log store.Log, cursor store.Cursor) (*store.LogEntry, error) {
	settled, err := b.Now(ctx)
	if err != nil {
		return nil, err
	}
	named := query[entryRow]{selectEntries + "cursor = ?", []any{log, periodOf(log, cursor), cursor[:]}, scanEntry}
	rows, err := named.all(ctx, b.connection, prompt)
	if len(rows) == 0 {
		return nil, err
	}
	return new(rows[0].entry(log, settled)), nil
}

// Entry implements store.Backend.
func (b *Backend) Entry(ctx context.Context, log store.Log, id store.ID) (*store.LogEntry, error) {
	const statement = "SELECT recorded FROM entry_ids WHERE log = ? AND id = ?"
	recorded, err := column[int64](statement, log, id[:]).all(ctx, b.connection, prompt)
	if len(recorded) == 0 {
		return nil, err
	}
	return b.entryAt(ctx, log, (&store.LogEntry{ID: id, Recorded: time.UnixMicro(recorded[0])}).Cursor())
}

// periods returns those of a log from a cursor's onwards, or backward from it.
func (b *Backend) periods(
	ctx context.Context, log store.Log, from store.Cursor, backward bool,
) (periods []int64, _ error) {
	first, last := periodMember(periodOf(log, from)), afterAll
	if backward {
		first, last = periodMember(0), first
	}
	listed, err := members(periodListing(log), first, last).all(ctx, b.connection, prompt)
	for _, member := range listed {
		periods = append(periods, int64(be.Uint64(member)))
	}
	if backward {
		slices.Reverse(periods)
	}
	return periods, err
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
	periods, err := b.periods(ctx, log, from, backward)
	if err != nil {
		return err
	}
	pageSize := 500
	if slices.Contains(store.ChangeLogs, log) { // whose entries hold thousands of keys
		pageSize = 50
	}
	for _, period := range periods {
		for rows, err := range entriesFrom(log, period, from, backward).pages(ctx, b.connection, prompt, pageSize) {
			if err != nil {
				return err
			}
			for _, row := range rows {
				if entry := row.entry(log, settled); (entry.Settled || !row.pending) && !visit(entry) {
					return nil
				}
			}
		}
	}
	return nil
}
