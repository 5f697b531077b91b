package store

import (
	"context"
	"iter"
	"slices"
	"time"

	"namesake/matching/record"
	"namesake/store/stored"
)

// ChangeRetention is how long the change logs are kept.
const ChangeRetention = 7 * 24 * time.Hour

// ChangeLogs lists the logs that back ends write by themselves. They are not sealed.
var ChangeLogs = []Log{Records.Changes(), Notes.Changes(), ValueChanges}

// ChangeSize is the most items that one change reports.
const ChangeSize = 4096

// Changes returns the entries that report items written to a shelf.
func Changes(shelf Shelf, items []Item) (changes []LogEntry) {
	for some := range slices.Chunk(items, ChangeSize) {
		packed := make([]byte, 0, len(some)*len(Key{}))
		for i := range some {
			packed = append(packed, some[i].Key[:]...)
		}
		changes = append(changes, LogEntry{Log: shelf.Changes(), ID: NewID(), Body: packed})
	}
	return changes
}

// regroupedMark follows the keys of an entry that Regrouping made.
const regroupedMark = 1

// Regrouping returns the entries that put some records in the change feed, though they were not written, because
// whose they are may have changed. They can be committed like any other entries.
func (s *Store) Regrouping(refs []record.Ref) []LogEntry {
	itemOf := func(ref record.Ref) Item { return Item{Key: s.sealer.recordKey(ref)} }
	changes := Changes(Records, stored.Each(refs, itemOf))
	for i := range changes {
		changes[i].Body = append(changes[i].Body, regroupedMark)
	}
	return changes
}

// IsRegrouping reports whether Regrouping made an entry.
func (e *LogEntry) IsRegrouping() bool {
	return e.Log == Records.Changes() && len(e.Body)%len(Key{}) != 0
}

// RecordKey returns the key by which ChangeLog reports a record. It stays the same when the secret is rotated.
func (s *Store) RecordKey(ref record.Ref) Key { return s.sealer.lastingKey(ref) }

// UnpackKeys returns the keys in the body of one of Changes.
func UnpackKeys(packed []byte) []Key {
	unpacked := make([]Key, len(packed)/len(Key{}))
	for i := range unpacked {
		unpacked[i] = Key(packed[i*len(Key{}):])
	}
	return unpacked
}

// PackNames returns the body of an entry of ValueChanges.
func PackNames(names []string) []byte { return stored.Encode(stored.ChangedValues{Names: names}) }

// UnpackNames undoes PackNames.
func UnpackNames(packed []byte) ([]string, error) {
	var changed stored.ChangedValues
	err := stored.Decode(packed, &changed)
	return changed.Names, err
}

// Changed is a group of things that were written together.
type Changed[T any] struct {
	Things []T
	// Cursor is where to resume. Resuming never misses a change, but may repeat some.
	Cursor Cursor
	// Place is the group's own. It is ahead of Cursor until the group has settled.
	Place Cursor
	// Recorded is when the store took the write.
	Recorded time.Time
	// Regrouped says that the things are records which were not written. See [Store.Regrouping].
	Regrouped bool
}

// ChangedRecord is the present state of a record that changed.
type ChangedRecord struct {
	Deletion
	// Record is nil if it was deleted or has expired.
	Record *record.Record
}

// ChangedValues yields the names of the values that were swapped after a cursor, or ErrBehind.
func (s *Store) ChangedValues(ctx context.Context, after Cursor) iter.Seq2[Changed[string], error] {
	return changed(s.ChangeLog(ctx, ValueChanges, after), after, UnpackNames)
}

// ChangedRecords yields the records that were written after a cursor, or ErrBehind.
// The zero cursor means all that the feed still holds.
func (s *Store) ChangedRecords(ctx context.Context, after Cursor) iter.Seq2[Changed[ChangedRecord], error] {
	return changed(s.ChangeLog(ctx, Records.Changes(), after), after, func(packed []byte) ([]ChangedRecord, error) {
		return s.readChanged(ctx, UnpackKeys(packed))
	})
}

func changed[T any](
	changes iter.Seq2[LogEntry, error], after Cursor, unpack func([]byte) ([]T, error),
) iter.Seq2[Changed[T], error] {
	return func(yield func(Changed[T], error) bool) {
		group := Changed[T]{Cursor: after}
		for entry, err := range changes {
			if err == nil {
				group.Things, err = unpack(entry.Body)
			}
			group.Place, group.Recorded, group.Regrouped = entry.Cursor(), entry.Recorded, entry.IsRegrouping()
			if entry.Settled && err == nil {
				group.Cursor = group.Place
			}
			if !yield(group, err) || err != nil {
				return
			}
		}
	}
}

// ChangeLog yields the entries of one of ChangeLogs after a cursor, or ErrBehind if some were trimmed.
func (s *Store) ChangeLog(ctx context.Context, log Log, after Cursor) iter.Seq2[LogEntry, error] {
	return Converted(s.BackendChangeLog(ctx, log, after), func(entry LogEntry) (_ LogEntry, err error) {
		entry.Body, err = moveChange(log, entry.Body, s.sealer.veil, nil)
		return entry, err
	})
}

// BackendChangeLog is ChangeLog with the keys and names that the back end has.
func (s *Store) BackendChangeLog(ctx context.Context, log Log, after Cursor) iter.Seq2[LogEntry, error] {
	trimmed, err := s.Trimmed(ctx, log)
	if err != nil {
		return Fail[LogEntry](err)
	}
	if after != (Cursor{}) && after.Compare(trimmed.Through) < 0 {
		return Fail[LogEntry](ErrBehind)
	}
	return s.backend.Read(ctx, log, after, false)
}

func (s *Store) readChanged(ctx context.Context, wanted []Key) ([]ChangedRecord, error) {
	items, err := s.backend.Get(ctx, Records, stored.Each(wanted, s.sealer.veil.hide))
	if err != nil {
		return nil, err
	}
	var changes []ChangedRecord
	for _, item := range items {
		if len(item.Sealed) == 0 { // the write never happened, or the record expired long ago
			continue
		}
		plain, err := s.sealer.open(nil, &item.Key, item.Sealed)
		if err != nil {
			return nil, err
		}
		var change ChangedRecord
		if item.Tombstone {
			change.Deletion, err = decodeDeletion(plain)
		} else {
			change.Record, err = stored.DecodeRecord(plain)
			change.Ref = change.Record.Ref()
		}
		if err != nil {
			return nil, err
		}
		if !item.Live(time.Now()) {
			change.Record = nil
		}
		changes = append(changes, change)
	}
	return changes, nil
}
