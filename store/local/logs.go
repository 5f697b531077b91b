package local

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"slices"

	"go.etcd.io/bbolt"

	"namesake/store"
)

// A log is two buckets: cursor to body, and ID to time of recording. Change logs need only the first.
const (
	logBucketPrefix = "log:"
	idBucketPrefix  = "ids:"
)

func logBucket(log store.Log) []byte { return []byte(logBucketPrefix + log) }
func idBucket(log store.Log) []byte  { return []byte(idBucketPrefix + log) }

const cursorTime = len(store.Cursor{}) - len(store.ID{})

func (j *journal) appendEntries(tx *bbolt.Tx, entries []store.LogEntry, repeated []bool) error {
	byLog := map[store.Log][]int{}
	for i := range entries {
		byLog[entries[i].Log] = append(byLog[entries[i].Log], i)
	}
	for log, places := range byLog {
		if err := j.appendToLog(tx, log, entries, places, repeated); err != nil {
			return err
		}
	}
	return nil
}

func (j *journal) appendToLog(
	tx *bbolt.Tx, log store.Log, entries []store.LogEntry, places []int, repeated []bool,
) error {
	cursors := make([]store.Cursor, len(entries))
	for _, i := range places {
		entry := entries[i]
		if entry.Recorded.IsZero() {
			entry.Recorded = j.clock.Next(j.machineTime())
		}
		cursors[i] = entry.Cursor()
		j.touchEntry(log, cursors[i])
	}
	if !slices.Contains(store.ChangeLogs, log) {
		if err := claimIDs(tx, log, cursors, slices.Clone(places), repeated); err != nil {
			return err
		}
	}
	bodies, err := tx.CreateBucketIfNotExists(logBucket(log))
	if err != nil {
		return err
	}
	bodies.FillPercent = 1
	for _, i := range places {
		if repeated[i] {
			continue
		}
		if err := bodies.Put(cursors[i][:], entries[i].Body); err != nil {
			return err
		}
	}
	return nil
}

func (j *journal) touchEntry(log store.Log, cursor store.Cursor) {
	if j.touched == nil {
		return
	}
	j.touch(logBucket(log), cursor[:])
	if !slices.Contains(store.ChangeLogs, log) {
		j.touch(idBucket(log), cursor[cursorTime:])
	}
}

// claimIDs goes in the order of the IDs, since bbolt takes quadratic time over a large batch in any other.
func claimIDs(tx *bbolt.Tx, log store.Log, cursors []store.Cursor, places []int, repeated []bool) error {
	ids, err := tx.CreateBucketIfNotExists(idBucket(log))
	if err != nil {
		return err
	}
	ids.FillPercent = 0.9
	byID := func(a, b int) int { return bytes.Compare(cursors[a][cursorTime:], cursors[b][cursorTime:]) }
	slices.SortStableFunc(places, byID)
	for _, i := range places {
		recorded, id := cursors[i][:cursorTime], cursors[i][cursorTime:]
		repeated[i] = ids.Get(id) != nil
		if repeated[i] {
			continue
		}
		if err := ids.Put(id, recorded); err != nil {
			return err
		}
	}
	return nil
}

func (j *journal) entryAt(log store.Log, key, body []byte) store.LogEntry {
	cursor := store.Cursor(key)
	lag := j.savedClock.Load().LagAt(cursor.Time())
	return store.LogEntry{
		Log: log, ID: cursor.ID(), Body: bytes.Clone(body), Recorded: cursor.Time().Add(lag), Lag: lag, Settled: true,
	}
}

// Read implements store.Backend.
func (b *Backend) Read(
	ctx context.Context, log store.Log, from store.Cursor, backward bool,
) iter.Seq2[store.LogEntry, error] {
	return paged(ctx, from[:], func(from []byte, size int) (page []store.LogEntry, last []byte, err error) {
		if log == store.Records.Changes() { // wait for the records that the last change reports
			b.shelves[store.Records].writing.Lock()
			defer b.shelves[store.Records].writing.Unlock()
		}
		last, err = b.journal.page(logBucket(log), from, backward, size, func(key, body []byte) bool {
			page = append(page, b.journal.entryAt(log, key, body))
			return true
		})
		return page, last, err
	})
}

// paged yields page after page, each from the last key of the one before, until that is nil.
// Pages grow, so that a short read is cheap, and no transaction is open while the caller works.
func paged[T any](
	ctx context.Context, start []byte, read func(from []byte, size int) (page []T, last []byte, err error),
) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for from, size := start, 1<<14; from != nil; size = min(2*size, 1<<20) {
			page, last, err := read(from, size)
			if err == nil {
				err = ctx.Err()
			}
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, one := range page {
				if !yield(one, nil) {
					return
				}
			}
			from = last
		}
	}
}

// page visits about size bytes of the pairs after a key, or before it, while visit returns true.
// It returns the last key if there may be more.
func (j *journal) page(
	name, from []byte, backward bool, size int, visit func(key, value []byte) bool,
) (last []byte, err error) {
	err = j.view(name, func(bucket *bbolt.Bucket) error {
		cursor := bucket.Cursor()
		step := cursor.Next
		key, value := cursor.Seek(from)
		if backward {
			step = cursor.Prev
		}
		if backward && key == nil {
			key, value = cursor.Last()
		} else if backward || bytes.Equal(key, from) {
			key, value = step()
		}
		for ; key != nil && visit(key, value); key, value = step() {
			size -= len(key) + len(value)
			if size <= 0 {
				last = bytes.Clone(key)
				break
			}
		}
		return nil
	})
	return last, err
}

// Entry implements store.Backend.
func (b *Backend) Entry(_ context.Context, log store.Log, id store.ID) (entry *store.LogEntry, err error) {
	err = b.journal.view(idBucket(log), func(ids *bbolt.Bucket) error {
		if recorded := ids.Get(id[:]); recorded != nil {
			key := slices.Concat(recorded, id[:])
			entry = new(b.journal.entryAt(log, key, ids.Tx().Bucket(logBucket(log)).Get(key)))
		}
		return nil
	})
	return entry, err
}

// Trim implements store.Backend.
func (b *Backend) Trim(ctx context.Context, log store.Log, spans ...store.Span) error {
	const perCommit = 1000 // which keeps each check's wait short
	var old []store.Cursor
	for _, span := range spans {
		for from := span.After[:]; from != nil; {
			var err error
			from, err = b.journal.page(logBucket(log), from, false, 1<<20, func(key, _ []byte) bool {
				held := span.Holds(store.Cursor(key))
				if held {
					old = append(old, store.Cursor(key))
				}
				return held
			})
			if err == nil && len(old) >= perCommit {
				err = b.journal.removeEntries(log, old)
				old = nil
			}
			if err := errors.Join(err, ctx.Err()); err != nil {
				return err
			}
		}
	}
	return b.journal.removeEntries(log, old)
}

func (j *journal) removeEntries(log store.Log, cursors []store.Cursor) error {
	if len(cursors) == 0 {
		return nil
	}
	return j.update(func(tx *bbolt.Tx) error {
		bodies, ids := tx.Bucket(logBucket(log)), tx.Bucket(idBucket(log))
		for _, cursor := range cursors {
			j.touchEntry(log, cursor)
			err := bodies.Delete(cursor[:])
			if err == nil && ids != nil {
				err = ids.Delete(cursor[cursorTime:])
			}
			if err != nil {
				return err
			}
		}
		if slices.Contains(store.ChangeLogs, log) { // which hold nothing about anyone
			return nil
		}
		return noteRemoval(tx)
	})
}

// Now implements store.Backend.
func (b *Backend) Now(context.Context) (store.Cursor, error) {
	b.shelves[store.Records].writing.Lock()
	defer b.shelves[store.Records].writing.Unlock()
	return b.journal.savedClock.Load().Now(), nil
}
