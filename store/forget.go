package store

import (
	"context"
	"time"

	"namesake/store/stored"
)

// Span is the entries of a log after one cursor, up to and including another.
type Span struct{ After, Through Cursor }

// Holds reports whether an entry at a cursor is in the span.
func (s Span) Holds(cursor Cursor) bool {
	return cursor.Compare(s.After) > 0 && cursor.Compare(s.Through) <= 0
}

func trimmedName(log Log) string { return "store/trimmed/" + string(log) }

// Trimmed is how far a log has lost entries.
type Trimmed struct {
	// Through is the last entry that was removed. Earlier ones may have been kept.
	Through Cursor
	// Version changes whenever any are removed.
	Version Version
}

// Trimmed says how far a log has lost entries.
func (s *Store) Trimmed(ctx context.Context, log Log) (Trimmed, error) {
	kept, version, err := Read[stored.Trimmed](ctx, s, trimmedName(log))
	return Trimmed{Through: ReadCursor(kept.Through), Version: version}, err
}

// Trim removes some spans of a log, which are in order.
func (s *Store) Trim(ctx context.Context, log Log, spans ...Span) error {
	if len(spans) == 0 {
		return nil
	}
	trimmed, err := s.Trimmed(ctx, log)
	if err != nil {
		return err
	}
	through := spans[len(spans)-1].Through
	if through.Compare(trimmed.Through) < 0 {
		through = trimmed.Through
	}
	body := stored.Encode(stored.Trimmed{Through: through[:]})
	// A follower is told before, so that it never misses a gap, and after, in case it read the log meanwhile.
	if _, err := s.Swap(ctx, trimmedName(log), AnyVersion, body); err != nil {
		return err
	}
	if err := s.backend.Trim(ctx, log, spans...); err != nil {
		return err
	}
	_, err = s.Swap(ctx, trimmedName(log), AnyVersion, body)
	return err
}

// Sweep removes the changes that are older than ChangeRetention, and the items that expired more than
// ExpiredGrace ago, at a time that is known to have come.
func (s *Store) Sweep(ctx context.Context, now time.Time) error {
	for _, log := range ChangeLogs {
		if err := s.trimChanges(ctx, log, now.Add(-ChangeRetention)); err != nil {
			return err
		}
	}
	return s.backend.Sweep(ctx, now)
}

func (s *Store) trimChanges(ctx context.Context, log Log, before time.Time) error {
	for entry, err := range s.backend.Read(ctx, log, CursorAt(before), true) {
		if err != nil {
			return err
		}
		// What was written while a leap was in doubt is younger than its cursor says.
		if entry.Recorded.Before(before) {
			return s.Trim(ctx, log, Span{Through: entry.Cursor()})
		}
	}
	return nil
}

// purger is a back end whose files keep what was removed until they are written anew.
type purger interface {
	Purge(ctx context.Context, termsOf TermsOf) error
}

// Purge takes whatever was removed or replaced out of a local store's files. Checks go on meanwhile.
// A cluster's nodes do that by themselves, when they compact.
func (s *Store) Purge(ctx context.Context) error {
	if files, hasFiles := s.backend.(purger); hasFiles {
		return files.Purge(ctx, s.TermsOf)
	}
	return nil
}
