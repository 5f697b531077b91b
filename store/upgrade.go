package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"namesake/matching/keys"
	"namesake/store/format1"
	"namesake/store/stored"
)

// An upgrade converts everything in place. Each format seals with a key of its own, so whatever has been converted
// is told from whatever has not: a kill only puts the work off, and several desks may do it at once.

// Rewriter is a back end that outlives a release.
type Rewriter interface {
	// Rewrite replaces everything that an Upgrade changes. It keeps each key, version, cursor and expiry,
	// reports nothing in the change logs, and never undoes a later write.
	Rewrite(ctx context.Context, upgrade Upgrade) error
}

// Upgrade converts sealed bytes to the present format. Each function returns nil for what needs no change or
// cannot be read, and may be called from several goroutines.
type Upgrade struct {
	Item    func(shelf Shelf, item *Item) []byte
	Entry   func(log Log, id ID, body []byte) []byte
	Value   func(name string, body []byte) []byte
	TermsOf TermsOf
	// NoteLoss must be called before any damaged item is dropped.
	NoteLoss func() error
	// Progress is told what share of the work is done.
	Progress func(done float64)
}

// RewrittenLogs lists the logs whose entries an Upgrade may change.
var RewrittenLogs = append(slices.Clone(Logs), ValueChanges)

// isCurrent reports whether the store is ready for this release.
func (m *Manifest) isCurrent() bool {
	return m.Format == Format && !m.Upgrading && m.KeyScheme == keys.Scheme
}

// bringUpToDate converts a store of an earlier format, and re-keys one of an earlier key scheme.
func (s *Store) bringUpToDate(ctx context.Context, progress func(done float64)) error {
	converting := 0.0
	if s.manifest.Format < Format || s.manifest.Upgrading {
		converting = 0.6
		// From here on the earlier release refuses the store, which it would take for damaged.
		if err := s.changeManifest(ctx, func(m *Manifest) { m.Format, m.Upgrading = Format, true }); err != nil {
			return err
		}
		if err := s.convert(ctx, func(done float64) { progress(done * converting) }); err != nil {
			return err
		}
	}
	if s.manifest.KeyScheme != keys.Scheme {
		if err := s.rekey(ctx, func(done float64) { progress(converting + done*(1-converting)) }); err != nil {
			return err
		}
	}
	return s.changeManifest(ctx, func(m *Manifest) { m.Upgrading, m.KeyScheme = false, keys.Scheme })
}

// rekey files the records and notes under the present key scheme.
func (s *Store) rekey(ctx context.Context, progress func(done float64)) error {
	// A repair reads each record twice.
	readings := 2 * float64(max(1, s.roughSize(ctx)))
	var read atomic.Int64
	termsOf := func(shelf Shelf, item Item) ([]Term, error) {
		const reportEvery = 4096
		if count := read.Add(1); count%reportEvery == 0 {
			progress(min(1, float64(count)/readings))
		}
		return s.TermsOf(shelf, item)
	}
	_, err := s.verify(ctx, termsOf, true)
	return err
}

// roughSize is zero for a store whose index is damaged.
func (s *Store) roughSize(ctx context.Context) int {
	view, err := s.backend.View(ctx, Records)
	if err != nil {
		return 0
	}
	defer func() { _ = view.Close() }()
	return view.Size()
}

// ConvertLeftovers converts whatever a desk of the earlier release went on writing after the upgrade.
// Call it before a repair, which would otherwise remove that as unreadable.
func (s *Store) ConvertLeftovers(ctx context.Context) error {
	return s.convert(ctx, func(float64) {})
}

func (s *Store) convert(ctx context.Context, progress func(done float64)) error {
	backend, outlivesRelease := s.backend.(Rewriter)
	if !outlivesRelease {
		return nil
	}
	return backend.Rewrite(ctx, Upgrade{
		Item: s.convertItem, Entry: s.convertEntry, Value: s.convertValue, TermsOf: s.TermsOf, Progress: progress,
		NoteLoss: func() error { return s.NoteLoss(ctx) },
	})
}

func (s *Store) convertItem(shelf Shelf, item *Item) []byte {
	convert := format1.Record
	if shelf == Notes {
		convert = format1.Note
	} else if item.Tombstone {
		convert = format1.Tombstone
	}
	return s.sealer.reseal(&item.Key, item.Sealed, convert)
}

func (s *Store) convertEntry(log Log, id ID, body []byte) []byte {
	if log != ValueChanges {
		key := s.sealer.entryKey(&LogEntry{Log: log, ID: id})
		return s.sealer.reseal(key, body, func(old []byte) ([]byte, error) { return format1.Entry(string(log), old) })
	}
	if stored.Decode(body, new(stored.ChangedValues)) == nil { // This log is not sealed.
		return nil
	}
	converted, err := format1.ChangedValues(body)
	if err != nil {
		return nil
	}
	return converted
}

func (s *Store) convertValue(name string, body []byte) []byte {
	return s.sealer.reseal(s.sealer.valueKey(name), body, func(old []byte) ([]byte, error) {
		return format1.Value(name, old)
	})
}

// reseal returns nil unless the bytes are sealed in format 1 and can be converted.
func (s *sealer) reseal(key *Key, sealed []byte, convert func(old []byte) ([]byte, error)) []byte {
	old, isOld := openWith(s.format1, nil, key, sealed)
	if !isOld {
		return nil
	}
	converted, err := convert(old)
	if err != nil {
		return nil
	}
	return s.seal(make([]byte, 0, len(converted)+sealOverhead), key, converted)
}

// changeManifest tries again if another desk changes the manifest meanwhile.
func (s *Store) changeManifest(ctx context.Context, change func(*Manifest)) error {
	for {
		manifest, version, err := ReadManifest(ctx, s.backend)
		if err != nil {
			return err
		}
		change(&manifest)
		s.manifest = manifest
		if err := s.writeManifest(ctx, version); !errors.Is(err, ErrConflict) {
			return err
		}
	}
}

var errLeftover = fmt.Errorf(
	"%w (release 0.1.0 wrote to it after its upgrade, so first close every desk of that release)", ErrDamaged)
