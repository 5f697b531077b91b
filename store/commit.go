package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"namesake/store/parallel"
)

// MaxBodyBytes limits one entry or value. Cassandra takes no write over 16 MiB.
const MaxBodyBytes = 15 << 20

// Write is what one Commit stores. A local store writes all of it or none; a cluster that fails may have
// written a part, and committing the same Write again finishes it.
// A swap's conflict stops nothing else but its own entries.
type Write struct {
	Entries []LogEntry
	Notes   []Note
	Swaps   []Swap
}

// Commit stores a Write durably.
func (s *Store) Commit(ctx context.Context, write Write) (Receipt, error) {
	batch, err := s.sealWrite(ctx, write)
	if err != nil || len(batch.Entries)+len(batch.Notes)+len(batch.Swaps) == 0 {
		return Receipt{}, err
	}
	return s.backend.Commit(ctx, batch)
}

func (s *Store) sealWrite(ctx context.Context, write Write) (batch Batch, err error) {
	batch.Entries, err = sealEach(ctx, write.Entries, s.sealEntry)
	if err != nil {
		return batch, err
	}
	batch.Notes, err = sealEach(ctx, write.Notes, s.sealNote)
	if err != nil {
		return batch, err
	}
	batch.Swaps, err = sealEach(ctx, write.Swaps, s.sealSwap)
	return batch, err
}

func sealEach[Plain, Sealed any](
	ctx context.Context, plain []Plain, seal func(*Plain) (Sealed, error),
) ([]Sealed, error) {
	sealed := make([]Sealed, len(plain))
	return sealed, parallel.Ranges(ctx, len(plain), func(from, to int) (err error) {
		for i := from; i < to && err == nil; i++ {
			sealed[i], err = seal(&plain[i])
		}
		return err
	})
}

func (s *Store) sealEntry(entry *LogEntry) (LogEntry, error) {
	if entry.IsRegrouping() {
		return *entry, nil
	}
	if entry.ID == (ID{}) || !slices.Contains(Logs, entry.Log) {
		return LogEntry{}, errors.New("an entry needs an ID and one of store.Logs")
	}
	body, err := s.sealBody(s.sealer.entryKey(entry), entry.Body)
	return LogEntry{Log: entry.Log, ID: entry.ID, Body: body}, err
}

func (s *Store) sealSwap(swap *Swap) (Replacement, error) {
	sealed := Replacement{Swap: Swap{Name: s.sealer.veil.hideName(swap.Name), Old: swap.Old}, New: Absent}
	if err := checkName(swap.Name); err != nil {
		return sealed, err
	}
	for i := range swap.Entries {
		entry, err := s.sealEntry(&swap.Entries[i])
		if err != nil {
			return sealed, err
		}
		sealed.Entries = append(sealed.Entries, entry)
	}
	if len(swap.Body) == 0 {
		return sealed, nil
	}
	body, err := s.sealBody(s.sealer.valueKey(swap.Name), swap.Body)
	sealed.Body, sealed.New = body, newVersion()
	return sealed, err
}

func (s *Store) sealBody(key *Key, body []byte) ([]byte, error) {
	if len(body) > MaxBodyBytes {
		return nil, fmt.Errorf("%d bytes are %w; the limit is %d", len(body), ErrTooLarge, MaxBodyBytes)
	}
	return s.sealer.seal(make([]byte, 0, len(body)+sealOverhead), key, body), nil
}
