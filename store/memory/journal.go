package memory

import (
	"context"
	"iter"
	"maps"
	"slices"
	"sort"
	"strings"
	"time"

	"namesake/store"
)

type entryName struct {
	log store.Log
	id  store.ID
}

// Commit implements store.Backend.
func (b *Backend) Commit(_ context.Context, batch store.Batch) (store.Receipt, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	receipt := batch.Receipt()
	for i, entry := range batch.Entries {
		receipt.Repeated[i] = b.holds(entry)
		if !receipt.Repeated[i] {
			b.append(entry)
		}
	}
	for _, note := range batch.Notes {
		b.set(store.Notes, note)
	}
	for i, swap := range batch.Swaps {
		switch {
		case !swap.Allowed(b.values[swap.Name].Version):
			receipt.Conflicts[i] = true
		case swap.New == store.Absent:
			delete(b.values, swap.Name)
		default:
			b.values[swap.Name] = store.Value{Name: swap.Name, Version: swap.New, Body: swap.Body}
		}
	}
	for _, entry := range batch.Consequences(receipt) {
		if !b.holds(entry) {
			b.append(entry)
		}
	}
	return receipt, nil
}

func (b *Backend) holds(entry store.LogEntry) bool {
	_, found := b.entries[entryName{entry.Log, entry.ID}]
	return found
}

func (b *Backend) append(entry store.LogEntry) {
	entry.Settled = true
	if entry.Recorded.IsZero() {
		entry.Recorded = b.clock.Next(time.Now())
	}
	b.logs[entry.Log] = slices.Insert(b.logs[entry.Log], b.firstAfter(entry.Log, entry.Cursor()), entry)
	b.entries[entryName{entry.Log, entry.ID}] = entry
}

func (b *Backend) firstAfter(log store.Log, cursor store.Cursor) int {
	entries := b.logs[log]
	return sort.Search(len(entries), func(i int) bool { return entries[i].Cursor().Compare(cursor) > 0 })
}

// Read implements store.Backend.
func (b *Backend) Read(
	_ context.Context, log store.Log, from store.Cursor, backward bool,
) iter.Seq2[store.LogEntry, error] {
	return func(yield func(store.LogEntry, error) bool) {
		for entry, found := b.next(log, from, backward); found && yield(entry, nil); {
			entry, found = b.next(log, entry.Cursor(), backward)
		}
	}
}

func (b *Backend) next(log store.Log, from store.Cursor, backward bool) (store.LogEntry, bool) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	entries, i := b.logs[log], b.firstAfter(log, from)
	if backward {
		i--
		if i >= 0 && entries[i].Cursor() == from {
			i--
		}
	}
	if i < 0 || i == len(entries) {
		return store.LogEntry{}, false
	}
	return entries[i], true
}

// Entry implements store.Backend.
func (b *Backend) Entry(_ context.Context, log store.Log, id store.ID) (*store.LogEntry, error) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if entry, found := b.entries[entryName{log, id}]; found {
		return &entry, nil
	}
	return nil, nil
}

// Trim implements store.Backend.
func (b *Backend) Trim(_ context.Context, log store.Log, spans ...store.Span) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, span := range spans {
		from, to := b.firstAfter(log, span.After), b.firstAfter(log, span.Through)
		for _, entry := range b.logs[log][from:to] {
			delete(b.entries, entryName{log, entry.ID})
		}
		b.logs[log] = slices.Delete(b.logs[log], from, to)
	}
	return nil
}

// Now implements store.Backend.
func (b *Backend) Now(context.Context) (store.Cursor, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.clock.Next(time.Now())
	return b.clock.Now(), nil
}

// Value implements store.Backend.
func (b *Backend) Value(_ context.Context, name string) (store.Value, error) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	value := b.values[name]
	value.Name = name
	return value, nil
}

// Version implements store.Backend.
func (b *Backend) Version(ctx context.Context, name string) (store.Version, error) {
	value, err := b.Value(ctx, name)
	return value.Version, err
}

func (b *Backend) names() []string {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return slices.Sorted(maps.Keys(b.values))
}

// Values implements store.Backend.
func (b *Backend) Values(ctx context.Context, prefix string) iter.Seq2[store.Value, error] {
	return func(yield func(store.Value, error) bool) {
		for _, name := range b.names() {
			value, err := b.Value(ctx, name)
			if !strings.HasPrefix(name, prefix) || value.Version == store.Absent {
				continue
			}
			if !yield(value, err) {
				return
			}
		}
	}
}

// Spaces implements store.Backend.
func (b *Backend) Spaces(context.Context) ([]string, error) {
	names := b.names()
	for i, name := range names {
		names[i] = store.SpaceOf(name)
	}
	return slices.Compact(names), nil
}
