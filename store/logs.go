package store

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"iter"
	"math"
	"time"
)

// Log names an append-only log.
type Log string

// The logs that features write.
const (
	Inquiries Log = "inquiries"
	Decisions Log = "decisions"
	Audit     Log = "audit"
	Notices   Log = "notices"
)

// Logs lists the logs that retention trims and a replica carries.
var Logs = []Log{Inquiries, Decisions, Audit, Notices}

// LogEntry is one line of a log.
type LogEntry struct {
	Log  Log
	ID   ID
	Body []byte
	// Recorded is set by the store, to the microsecond.
	Recorded time.Time
	// Lag is how far Recorded was ahead of the store's own time, which is in the cursor. See Clock.
	Lag time.Duration
	// Settled says that no entry can still appear before this one. On a local store that is always so;
	// on a cluster it takes some seconds, while other desks' writes land.
	Settled bool
}

// Cursor returns the entry's place in its log.
func (e *LogEntry) Cursor() Cursor {
	cursor := CursorAt(e.Recorded.Add(-e.Lag))
	copy(cursor[8:], e.ID[:])
	return cursor
}

// ID identifies an entry within its log.
type ID [16]byte

// NewID returns an ID that no entry has. It starts with the time, which keeps appends cheap.
func NewID() (id ID) {
	binary.BigEndian.PutUint64(id[:], uint64(time.Now().UnixMilli())<<16)
	_, _ = rand.Read(id[6:]) // never fails
	return id
}

// IDOf returns the same ID for the same parts, such as a user and an idempotency key, and hides them.
// It stays the same when the secret is rotated. In a value's name, write it with String.
func (s *Store) IDOf(parts ...string) ID {
	return ID(s.sealer.key(append([]string{"id"}, parts...)...))
}

// String returns 32 hexadecimal digits.
func (id ID) String() string { return hex.EncodeToString(id[:]) }

// MarshalText implements encoding.TextMarshaler.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (id *ID) UnmarshalText(text []byte) error { return unhex(id[:], text, "that is not an ID") }

// Cursor is a place in a log: the store's own time of recording, then an ID. The zero Cursor is the start.
type Cursor [24]byte

// End is after every entry.
var End = CursorAt(time.UnixMicro(math.MaxInt64))

// CursorAt returns the place just before everything recorded at or after t.
func CursorAt(t time.Time) (cursor Cursor) {
	binary.BigEndian.PutUint64(cursor[:], uint64(max(t.UnixMicro(), 0)))
	return cursor
}

// Time returns the time of recording at the cursor.
func (c Cursor) Time() time.Time { return time.UnixMicro(int64(binary.BigEndian.Uint64(c[:]))) }

// ID returns the ID of the entry at the cursor.
func (c Cursor) ID() ID { return ID(c[8:]) }

// Compare returns -1, 0 or 1 as c is before, at or after other.
func (c Cursor) Compare(other Cursor) int { return bytes.Compare(c[:], other[:]) }

// String returns 48 hexadecimal digits.
func (c Cursor) String() string { return hex.EncodeToString(c[:]) }

// MarshalText implements encoding.TextMarshaler.
func (c Cursor) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Cursor) UnmarshalText(text []byte) error { return unhex(c[:], text, "that is not a cursor") }

func unhex(into, text []byte, complaint string) error {
	if len(text) != 2*len(into) {
		return errors.New(complaint)
	}
	if _, err := hex.Decode(into, text); err != nil {
		return errors.New(complaint)
	}
	return nil
}

// Entries yields the entries after a cursor, oldest first.
func (s *Store) Entries(ctx context.Context, log Log, after Cursor) iter.Seq2[LogEntry, error] {
	return Converted(s.backend.Read(ctx, log, after, false), s.openEntry)
}

// Newest yields the entries before a cursor, such as End, newest first.
func (s *Store) Newest(ctx context.Context, log Log, before Cursor) iter.Seq2[LogEntry, error] {
	return Converted(s.backend.Read(ctx, log, before, true), s.openEntry)
}

// Entry returns the entry with an ID, or nil.
func (s *Store) Entry(ctx context.Context, log Log, id ID) (*LogEntry, error) {
	entry, err := s.backend.Entry(ctx, log, id)
	if err != nil || entry == nil {
		return nil, err
	}
	*entry, err = s.openEntry(*entry)
	return entry, err
}

// Now returns a cursor from which to read whatever is written from now on, in any log.
// On a cluster it is some seconds back, so a little of the past is read as well.
func (s *Store) Now(ctx context.Context) (Cursor, error) { return s.backend.Now(ctx) }

func (s *sealer) entryKey(e *LogEntry) *Key {
	return new(s.key("entry", string(e.Log), string(e.ID[:])))
}

func (s *Store) openEntry(entry LogEntry) (_ LogEntry, err error) {
	entry.Body, err = s.sealer.open(nil, s.sealer.entryKey(&entry), entry.Body)
	return entry, err
}
