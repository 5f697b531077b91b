package store

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"

	"namesake/store/stored"
)

// Version tells one state of a value from every other. Versions have no order.
type Version int64

const (
	// Absent is the version of a value that does not exist.
	Absent Version = 0
	// AnyVersion in a Swap replaces whatever is there.
	AnyVersion Version = -1
)

// newVersion stays under 2^53, so that it survives any JSON reader.
func newVersion() Version { return Version(1 + rand.Int64N(1<<53-1)) }

// Value is a named thing that is replaced whole.
type Value struct {
	// Name has the form space/rest, such as case/1f03 or watchlist/all. It is not sealed.
	Name    string
	Version Version
	Body    []byte
}

// Swap replaces a value if it still has the version Old.
type Swap struct {
	Name string
	Old  Version
	// Body is empty to remove the value.
	Body []byte
	// Entries are logged if the swap is made, and only then, whenever the writer may die. They are audit events
	// and notices. On a cluster those of a writer that died appear when either log is next read.
	Entries []LogEntry
}

// SpaceOf returns the first part of a name with its slash, or nothing if it has none.
func SpaceOf(name string) string { return name[:strings.IndexByte(name, '/')+1] }

func checkName(name string) error {
	if SpaceOf(name) == "" || len(name) > 512 {
		return fmt.Errorf("a value's name has the form space/rest, in at most 512 bytes, unlike %.40q", name)
	}
	return nil
}

// Value returns a named value, with the version Absent if there is none.
func (s *Store) Value(ctx context.Context, name string) (Value, error) {
	if err := checkName(name); err != nil {
		return Value{}, err
	}
	value, err := s.backend.Value(ctx, s.sealer.veil.hideName(name))
	value.Name = name
	if err != nil || value.Version == Absent {
		return value, err
	}
	return s.openValue(value)
}

// Version is Value without the cost of the body: a microsecond or two locally, a round trip on a cluster.
func (s *Store) Version(ctx context.Context, name string) (Version, error) {
	if err := checkName(name); err != nil {
		return Absent, err
	}
	return s.backend.Version(ctx, s.sealer.veil.hideName(name))
}

// Values yields the values whose names start with a prefix such as "case/", in the order of their names.
func (s *Store) Values(ctx context.Context, prefix string) iter.Seq2[Value, error] {
	if err := checkName(prefix); err != nil {
		return Fail[Value](err)
	}
	return Converted(s.sealedValues(ctx, prefix), s.openValue)
}

// Read returns a value as a type of package stored. One that is absent is the zero T.
func Read[T any](ctx context.Context, s *Store, name string) (body T, _ Version, _ error) {
	value, err := s.Value(ctx, name)
	if err != nil || value.Version == Absent {
		return body, Absent, err
	}
	err = stored.Decode(value.Body, &body)
	return body, value.Version, err
}

// ReadAll is Values for those of one type of package stored.
func ReadAll[T any](ctx context.Context, s *Store, prefix string) iter.Seq2[T, error] {
	return Converted(s.Values(ctx, prefix), func(value Value) (body T, _ error) {
		err := stored.Decode(value.Body, &body)
		return body, err
	})
}

// Swap replaces one value and returns its new version, or ErrConflict if it no longer has the version old.
// The entries are as in the type Swap.
func (s *Store) Swap(ctx context.Context, name string, old Version, body []byte, entries ...LogEntry) (Version, error) {
	batch, err := s.sealWrite(ctx, Write{Swaps: []Swap{{Name: name, Old: old, Body: body, Entries: entries}}})
	if err != nil {
		return Absent, err
	}
	receipt, err := s.backend.Commit(ctx, batch)
	if err != nil {
		return Absent, err
	}
	if receipt.Conflicts[0] {
		return Absent, ErrConflict
	}
	return batch.Swaps[0].New, nil
}

func (s *sealer) valueKey(name string) *Key { return new(s.key("value", name)) }

func (s *Store) openValue(value Value) (_ Value, err error) {
	value.Body, err = s.sealer.open(nil, s.sealer.valueKey(value.Name), value.Body)
	return value, err
}
