package cluster

import (
	"bytes"
	"context"
	"iter"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
	"namesake/store/parallel"
)

func selectItems(shelf store.Shelf) string {
	return "SELECT key, item, tombstone FROM " + itemTable(shelf)
}

func scanItem(page *gocql.Iter, item *store.Item) bool {
	var key, cell, tombstone []byte
	ok := page.Scan(&key, &cell, &tombstone)
	*item = itemOf(key, cell, tombstone)
	return ok
}

// cellOf returns what the column of items holds: an item's expiry, and then its sealed bytes.
func cellOf(item *store.Item) []byte {
	return append(be.AppendUint32(make([]byte, 0, 4+len(item.Sealed)), item.Expires), item.Sealed...)
}

// removalMark starts a tombstone that expires, which goes on as cellOf does. Sealed bytes start at random.
var removalMark = []byte("removal:")

// tombstoneOf returns what the column of tombstones holds.
func tombstoneOf(item *store.Item) []byte {
	if item.HoldsBack() {
		return item.Sealed
	}
	return slices.Concat(removalMark, cellOf(item))
}

func itemOf(key, cell, tombstone []byte) (item store.Item) {
	copy(item.Key[:], key)
	removal, isRemoval := bytes.CutPrefix(tombstone, removalMark)
	// A removal clears the item, so one that stands beside it came later.
	if isRemoval && len(cell) == 0 {
		cell, item.Tombstone = removal, true
	}
	switch {
	case len(tombstone) > 0 && !isRemoval:
		item.Sealed, item.Tombstone = tombstone, true
	case len(cell) > 4:
		item.Expires, item.Sealed = be.Uint32(cell), cell[4:]
	default: // no writer of ours left this, so it will not open
		item.Sealed = []byte{0}
	}
	return item
}

// Get implements store.Backend.
func (b *Backend) Get(ctx context.Context, shelf store.Shelf, keys []store.Key) ([]store.Item, error) {
	places := make([]int, len(keys))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(a, b int) int { return bytes.Compare(keys[a][:], keys[b][:]) })
	groups := runs(places, 100, func(place *int) int64 { return bucketOf(shelf, keys[*place][:]) })
	items := make([]store.Item, len(keys))
	return items, each(ctx, len(groups), func(ctx context.Context, i int) error {
		list := newBlobList(len(groups[i]), len(store.Key{}))
		for _, place := range groups[i] {
			list = list.add(keys[place][:])
		}
		bucket := bucketOf(shelf, keys[groups[i][0]][:])
		named := query[store.Item]{selectItems(shelf) + " WHERE bucket = ? AND key IN ?", []any{bucket, list}, scanItem}
		found, err := named.few(ctx, b.connection, prompt)
		for _, place := range groups[i] {
			if at := slices.IndexFunc(found, func(item store.Item) bool { return item.Key == keys[place] }); at >= 0 {
				items[place] = found[at]
			}
		}
		return err
	})
}

// ScanPart yields the items in one of Parts token ranges.
func (b *Backend) ScanPart(ctx context.Context, shelf store.Shelf, part int) iter.Seq2[[]store.Item, error] {
	keyOf := func(item *store.Item) []byte { return item.Key[:] }
	items := scanner[store.Item]{shelf, selectItems(shelf), "key", scanItem, keyOf}
	return items.part(part).pages(ctx, b.connection, bulk, defaultPageSize)
}

// Scan implements store.Backend.
func (b *Backend) Scan(ctx context.Context, shelf store.Shelf) iter.Seq2[[]store.Item, error] {
	return func(yield func([]store.Item, error) bool) {
		for part := range Parts {
			for items, err := range b.ScanPart(ctx, shelf, part) {
				if !yield(items, err) || err != nil {
					return
				}
			}
		}
	}
}

// Count implements store.Backend.
func (b *Backend) Count(ctx context.Context) (int, error) {
	const partsAtOnce = 16
	now := time.Now()
	var count atomic.Int64
	err := parallel.AtOnce(ctx, partsAtOnce, Parts, func(ctx context.Context, part int) error {
		for items, err := range b.ScanPart(ctx, store.Records, part) {
			if err != nil {
				return err
			}
			for i := range items {
				if items[i].Live(now) {
					count.Add(1)
				}
			}
		}
		return nil
	})
	return int(count.Load()), err
}

// Sweep implements store.Backend. Cassandra removes what has expired by itself.
func (b *Backend) Sweep(context.Context, time.Time) error { return nil }

// view reads the cluster as it is at each call. A handle is a key.
type view struct {
	backend *Backend
	shelf   store.Shelf
	size    int
}

// View implements store.Backend.
func (b *Backend) View(ctx context.Context, shelf store.Shelf) (_ store.View, err error) {
	v := &view{backend: b, shelf: shelf}
	if shelf == store.Records {
		v.size, err = b.estimateSize(ctx)
	}
	return v, err
}

func (v *view) Size() int    { return v.size }
func (v *view) Close() error { return nil }

// HasStalePostings is true because a write removes no posting: it would have to read what it replaces.
func (v *view) HasStalePostings() bool { return true }

func (v *view) Find(ctx context.Context, terms []store.Term, limit int) ([]store.Posting, error) {
	if v.shelf == store.Notes {
		return v.backend.findNotes(ctx, terms, limit)
	}
	return v.backend.findEach(ctx, v.shelf, terms, limit)
}

func (v *view) Items(ctx context.Context, handles []store.Handle) ([]store.Item, error) {
	return v.backend.Get(ctx, v.shelf, store.KeysOf(handles))
}
