// Package memory is a back end that forgets everything when closed, for lessons, training and tests.
package memory

import (
	"bytes"
	"context"
	"iter"
	"slices"
	"sync"
	"time"

	"namesake/store"
)

// Backend implements store.Backend in maps.
type Backend struct {
	mu      sync.RWMutex
	shelves [2]Shelf
	// records counts those that are not deleted.
	records int
	logs    map[store.Log][]store.LogEntry
	entries map[entryName]store.LogEntry
	values  map[string]store.Value
	clock   store.Clock
}

// New returns an empty back end.
func New() *Backend {
	return &Backend{
		clock:   store.Clock{Trusting: true},
		logs:    map[store.Log][]store.LogEntry{},
		entries: map[entryName]store.LogEntry{},
		values:  map[string]store.Value{},
	}
}

// Store returns an empty store with a secret of its own.
func Store() *store.Store {
	s, err := store.Open(context.Background(), New(), store.Options{Secret: new(store.NewSecret()), Create: true})
	if err != nil {
		panic(err) // nothing here reads or writes anything that can fail
	}
	return s
}

// Put implements store.Backend.
func (b *Backend) Put(_ context.Context, items []store.Item, overwrite bool) (heldBack int, _ error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var written []store.Item
	for _, item := range items {
		switch old, _ := b.shelves[store.Records].Get(item.Key); {
		case old.HoldsBack() && !overwrite:
			heldBack++
		case !bytes.Equal(old.Sealed, item.Sealed) || old.Expires != item.Expires:
			b.set(store.Records, item)
			written = append(written, item)
		}
	}
	for _, change := range store.Changes(store.Records, written) {
		b.append(change)
	}
	return heldBack, nil
}

func (b *Backend) set(shelf store.Shelf, item store.Item) {
	if shelf == store.Records {
		if old, _ := b.shelves[shelf].Get(item.Key); old.Live(time.Time{}) {
			b.records--
		}
		if item.Live(time.Time{}) {
			b.records++
		}
	}
	b.shelves[shelf].Set(item)
}

// Get implements store.Backend.
func (b *Backend) Get(_ context.Context, shelf store.Shelf, keys []store.Key) ([]store.Item, error) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	items := make([]store.Item, len(keys))
	for i, key := range keys {
		items[i], _ = b.shelves[shelf].Get(key)
	}
	return items, nil
}

func (b *Backend) held(shelf store.Shelf) []store.Item {
	return slices.DeleteFunc(b.shelves[shelf].Items(), func(item store.Item) bool { return len(item.Sealed) == 0 })
}

// Scan implements store.Backend.
func (b *Backend) Scan(_ context.Context, shelf store.Shelf) iter.Seq2[[]store.Item, error] {
	return func(yield func([]store.Item, error) bool) {
		b.mu.RLock()
		items := b.held(shelf)
		b.mu.RUnlock()
		yield(items, nil)
	}
}

// Count implements store.Backend.
func (b *Backend) Count(context.Context) (count int, _ error) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	now := time.Now()
	for _, item := range b.held(store.Records) {
		if item.Live(now) {
			count++
		}
	}
	return count, nil
}

// Verify implements store.Backend.
func (b *Backend) Verify(_ context.Context, termsOf store.TermsOf, repair bool) (report store.Report, _ error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, shelf := range store.Shelves {
		for _, item := range b.held(shelf) {
			terms, err := termsOf(shelf, item)
			if err != nil {
				report.Unreadable++
				item = store.Item{Key: item.Key}
			}
			if shelf == store.Records && item.Live(time.Now()) {
				report.Records++
			}
			report.MissingTerms += countAbsent(terms, item.Terms)
			report.StaleTerms += countAbsent(item.Terms, terms)
			item.Terms = terms
			if repair {
				b.set(shelf, item)
			}
		}
	}
	return report, nil
}

func countAbsent(terms, from []store.Term) (absent int) {
	for _, term := range terms {
		if !slices.Contains(from, term) {
			absent++
		}
	}
	return absent
}

// Sweep implements store.Backend.
func (b *Backend) Sweep(_ context.Context, now time.Time) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, shelf := range store.Shelves {
		for _, item := range b.held(shelf) {
			if store.Expired(item.Expires, now.Add(-store.ExpiredGrace)) {
				b.set(shelf, store.Item{Key: item.Key})
			}
		}
	}
	return nil
}

// Close implements store.Backend.
func (b *Backend) Close() error { return nil }

// View implements store.Backend.
func (b *Backend) View(_ context.Context, shelf store.Shelf) (store.View, error) {
	return view{b, shelf}, nil
}

type view struct {
	*Backend
	shelf store.Shelf
}

func (v view) Find(_ context.Context, terms []store.Term, limit int) ([]store.Posting, error) {
	v.mu.RLock()
	defer v.mu.RUnlock()
	postings, now := make([]store.Posting, len(terms)), time.Now()
	for i, term := range terms {
		postings[i] = v.shelves[v.shelf].Find(term, limit, now)
	}
	return postings, nil
}

func (v view) Items(ctx context.Context, handles []store.Handle) ([]store.Item, error) {
	return v.Get(ctx, v.shelf, store.KeysOf(handles))
}

func (v view) HasStalePostings() bool { return false }

func (v view) Size() int {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return v.records
}
