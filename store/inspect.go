package store

import (
	"context"
	"iter"
)

// InspectEntries is Entries for whoever looks for tampering. It yields an entry whose seal is broken with no Body,
// and goes on.
func (s *Store) InspectEntries(ctx context.Context, log Log, after Cursor) iter.Seq2[LogEntry, error] {
	return Converted(s.backend.Read(ctx, log, after, false), func(sealed LogEntry) (LogEntry, error) {
		entry, _ := s.openEntry(sealed) // which fails only for a broken seal
		return entry, nil
	})
}

// InspectValues is to Values what InspectEntries is to Entries.
func (s *Store) InspectValues(ctx context.Context, prefix string) iter.Seq2[Value, error] {
	return Converted(s.sealedValues(ctx, prefix), func(sealed Value) (Value, error) {
		value, _ := s.openValue(sealed) // which fails only for a broken seal
		return value, nil
	})
}
