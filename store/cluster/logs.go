package cluster

import (
	"context"
	"slices"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
)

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

// place is where an entry is written: its lane's number in the top byte, and then its time in microseconds.
type place uint64

const placeTimeBits = 56

func placeOf(recorded time.Time, lane byte) place {
	return place(lane)<<placeTimeBits | place(recorded.UnixMicro())
}

func (p place) lane() byte      { return byte(p >> placeTimeBits) }
func (p place) time() time.Time { return time.UnixMicro(int64(p & (1<<placeTimeBits - 1))) }

// appendEntry claims the entry's ID for one place, so that all who append it write the same row.
func (b *Backend) appendEntry(ctx context.Context, entry store.LogEntry) (repeated bool, _ error) {
	wanted := placeOf(entry.Recorded, b.chooser.next())
	held, err := b.claim(ctx, &entry, wanted, claimNew)
	for err == nil {
		entry.Recorded = held.time()
		stamp := entry.Recorded
		repeated = held != wanted
		if repeated {
			// The first writer's body stands, if it ever arrives.
			stamp = stamp.Add(-time.Microsecond)
			if found, err := b.entryAt(ctx, entry.Log, entry.ID, held); err != nil || found != nil {
				return true, err
			}
		}
		young, failure := b.isYoung(ctx, entry.Recorded)
		if failure != nil {
			return false, failure
		}
		if young {
			return repeated, b.writeEntry(ctx, &entry, held.lane(), false, stamp)
		}
		// Readers may have passed that time, so the claim moves to the present.
		entry.Recorded, err = b.now(ctx)
		if err == nil {
			wanted = placeOf(entry.Recorded, wanted.lane())
			held, err = b.claim(ctx, &entry, wanted, claimAgain, int64(held))
		}
	}
	return false, err
}

// claim returns the place that an entry's ID has after a conditional write of the one that is wanted.
func (b *Backend) claim(
	ctx context.Context, entry *store.LogEntry, wanted place, statement string, condition ...any,
) (held place, err error) {
	values := append([]any{int64(wanted), entry.Log, entry.ID[:]}, condition...)
	err = b.do(ctx, conditional, func(ctx context.Context, session *gocql.Session) error {
		row := map[string]any{}
		write := session.Query(statement, values...).WithContext(ctx).SerialConsistency(gocql.LocalSerial)
		applied, err := write.MapScanCAS(row)
		recorded, _ := row["recorded"].(int64)
		held = place(recorded)
		if applied {
			held = wanted
		}
		return err
	})
	return held, err
}

const inLane = " FROM logs WHERE log = ? AND period = ?"

func (b *Backend) writeEntry(
	ctx context.Context, entry *store.LogEntry, laneNumber byte, pending bool, stamp time.Time,
) error {
	l, cursor := laneOf(entry, laneNumber), entry.Cursor()
	if err := b.listOnce(ctx, periodListing(entry.Log), l.member()); err != nil {
		return err
	}
	const statement = "UPDATE logs USING TIMESTAMP ? SET body = ?, pending = ? WHERE log = ? AND period = ? AND cursor = ?"
	// The stamp is set back, so that whatever the nodes' clocks say, a deletion comes after it.
	setBack := stamp.Add(-b.settle).UnixMicro()
	return b.exec(ctx, prompt, statement, setBack, entry.Body, pending, l.name(), l.period, cursor[:])
}

func (b *Backend) deleteEntry(ctx context.Context, entry *store.LogEntry, laneNumber byte) error {
	l, cursor := laneOf(entry, laneNumber), entry.Cursor()
	return b.exec(ctx, prompt, "DELETE"+inLane+" AND cursor = ?", l.name(), l.period, cursor[:])
}
