package store

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"namesake/matching/record"
)

// How long logs are kept.
const (
	ChangeRetention  = 7 * 24 * time.Hour
	DefaultRetention = (5*365 + 2) * 24 * time.Hour
)

// ChangeLogs lists the logs that back ends write by themselves. They are not sealed.
var ChangeLogs = []Log{Records.Changes(), Notes.Changes(), ValueChanges}

// Change returns the entry that reports items written to a shelf.
func Change(shelf Shelf, items []Item) Entry {
	packed := make([]byte, 0, len(items)*len(Key{}))
	for i := range items {
		packed = append(packed, items[i].Key[:]...)
	}
	return Entry{Log: shelf.Changes(), ID: NewID(), Body: packed}
}

// UnpackKeys returns the keys in the body of a Change.
func UnpackKeys(packed []byte) []Key {
	unpacked := make([]Key, len(packed)/len(Key{}))
	for i := range unpacked {
		unpacked[i] = Key(packed[i*len(Key{}):])
	}
	return unpacked
}

// PackNames returns the body of an entry of ValueChanges.
func PackNames(names []string) []byte { return appendList(nil, names) }

// UnpackNames undoes PackNames.
func UnpackNames(packed []byte) ([]string, error) {
	d := decoder{rest: string(packed)}
	names := d.list(nil)
	return names, d.err
}

// Changed is a group of things that were written together.
type Changed[T any] struct {
	Things []T
	// Cursor is where to resume. Resuming never misses a change, but may repeat some.
	Cursor Cursor
}

// ChangedRecord is the present state of a record that changed.
type ChangedRecord struct {
	Deletion
	// Record is nil if it was deleted or has expired.
	Record *record.Record
}

// ChangedValues yields the names of the values that were swapped after a cursor, or ErrBehind.
func (s *Store) ChangedValues(ctx context.Context, after Cursor) iter.Seq2[Changed[string], error] {
	return changed(ctx, s, ValueChanges, after, func(packed []byte) iter.Seq2[[]string, error] {
		return func(yield func([]string, error) bool) { yield(UnpackNames(packed)) }
	})
}

// ChangedRecords yields the records that were written after a cursor, or ErrBehind.
// The zero cursor means all that the feed still holds.
func (s *Store) ChangedRecords(ctx context.Context, after Cursor) iter.Seq2[Changed[ChangedRecord], error] {
	return changed(ctx, s, Records.Changes(), after, func(packed []byte) iter.Seq2[[]ChangedRecord, error] {
		return func(yield func([]ChangedRecord, error) bool) {
			for wanted := range slices.Chunk(UnpackKeys(packed), 1024) {
				if !yield(s.readChanged(ctx, wanted)) {
					return
				}
			}
		}
	})
}

// changed reads a change log. The cursor passes an entry only once it has settled and all of it was yielded,
// so an entry's last group may be empty.
func changed[T any](ctx context.Context, s *Store, log Log, after Cursor, groups func([]byte) iter.Seq2[[]T, error]) iter.Seq2[Changed[T], error] {
	return func(yield func(Changed[T], error) bool) {
		resume := after
		for entry, err := range s.ChangeLog(ctx, log, after) {
			if err != nil {
				yield(Changed[T]{}, err)
				return
			}
			var held []T
			for group, err := range groups(entry.Body) {
				if err != nil {
					yield(Changed[T]{}, err)
					return
				}
				if held != nil && !yield(Changed[T]{held, resume}, nil) {
					return
				}
				held = group
			}
			if entry.Settled {
				resume = entry.Cursor()
			}
			if !yield(Changed[T]{held, resume}, nil) {
				return
			}
		}
	}
}

// ChangeLog yields the entries of one of ChangeLogs after a cursor, or ErrBehind if some were trimmed.
func (s *Store) ChangeLog(ctx context.Context, log Log, after Cursor) iter.Seq2[Entry, error] {
	trimmed, err := s.Value(ctx, trimmedName(log))
	if err != nil {
		return Fail[Entry](err)
	}
	if after != (Cursor{}) && slices.Compare(after[:], trimmed.Body) < 0 {
		return Fail[Entry](ErrBehind)
	}
	return s.backend.Read(ctx, log, after, false)
}

func (s *Store) readChanged(ctx context.Context, wanted []Key) ([]ChangedRecord, error) {
	items, err := s.backend.Get(ctx, Records, wanted)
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
			change.Record, err = decodeRecord(plain)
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

func trimmedName(log Log) string { return "store/trimmed/" + string(log) }

// Tidy removes what is past keeping at the time now: log entries older than retention,
// changes older than ChangeRetention, and items that expired.
func (s *Store) Tidy(ctx context.Context, now time.Time, retention time.Duration) error {
	var errs []error
	for _, log := range Logs {
		errs = append(errs, s.backend.Trim(ctx, log, CursorAt(now.Add(-retention))))
	}
	for _, log := range ChangeLogs {
		errs = append(errs, s.trimChanges(ctx, log, CursorAt(now.Add(-ChangeRetention))))
	}
	return errors.Join(append(errs, s.backend.Sweep(ctx))...)
}

// trimChanges first notes the last entry to go, so that a follower can tell whether it missed any.
func (s *Store) trimChanges(ctx context.Context, log Log, before Cursor) error {
	for entry, err := range s.backend.Read(ctx, log, before, true) {
		if err != nil {
			return err
		}
		last := entry.Cursor()
		if _, err := s.Swap(ctx, trimmedName(log), AnyVersion, last[:]); err != nil {
			return err
		}
		return s.backend.Trim(ctx, log, last)
	}
	return nil
}
