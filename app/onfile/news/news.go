// Package news lists the changes to records that may raise or withdraw an alert, until someone has worked them through.
//
// A batch is stored before its records are written, so a load that is killed loses no alert.
package news

import (
	"context"
	"errors"
	"iter"
	"time"

	"namesake/app/onfile/loads"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

const space = "news/"

// Item is a record that has gained, lost or changed something that other banks are warned of.
type Item struct {
	record.Ref
	// Gained holds the codes of the flags that are new. Without any, only the record's earlier alerts are in question.
	Gained []string
}

// Batch is the news of one write.
type Batch struct {
	// Load is empty for a deletion or an undo.
	Load  string
	Items []Item

	// Writing says that the records may not have been written yet.
	Writing bool

	value store.Value
	at    time.Time
}

func prefixOf(load string) string { return space + "of" + load + "/" }

// Around stores some news, and only then writes the records that it is about.
func Around(ctx context.Context, s *store.Store, load string, items []Item, write func() error) error {
	if len(items) == 0 {
		return write()
	}
	name := prefixOf(load) + store.NewID().String()
	kept := stored.News{At: stored.TimeOf(time.Now()), Load: load, Writing: true, Items: stored.Each(items, storedItem)}
	if _, err := s.Swap(ctx, name, store.Absent, stored.Encode(&kept)); err != nil {
		return err
	}
	if err := write(); err != nil {
		return err
	}
	kept.Writing = false
	_, err := s.Swap(ctx, name, store.AnyVersion, stored.Encode(&kept))
	return err
}

func storedItem(item Item) stored.NewsItem {
	return stored.NewsItem{Record: stored.Ref(item.Ref), Gained: item.Gained}
}

func readItem(kept stored.NewsItem) Item { return Item{record.Ref(kept.Record), kept.Gained} }

// Waiting yields the batches that have not been dropped.
func Waiting(ctx context.Context, s *store.Store) iter.Seq2[*Batch, error] {
	return store.Converted(s.Values(ctx, space), func(value store.Value) (*Batch, error) {
		var kept stored.News
		err := stored.Decode(value.Body, &kept)
		items := stored.Each(kept.Items, readItem)
		return &Batch{Load: kept.Load, Items: items, value: value, at: kept.At.Read(), Writing: kept.Writing}, err
	})
}

// AnyFrom reports whether a load has news waiting.
func AnyFrom(ctx context.Context, s *store.Store, load string) (bool, error) {
	for _, err := range s.Values(ctx, prefixOf(load)) {
		return err == nil, err
	}
	return false, nil
}

// Version tells the batch as it was read from every other.
func (b *Batch) Version() store.Version { return b.value.Version }

// IsSettled reports whether the batch's records are written, and so are the rest of its load's, among which may be
// customers to warn of. After a day, whoever was writing them has died.
func (b *Batch) IsSettled(ctx context.Context, s *store.Store) (bool, error) {
	switch {
	case time.Since(b.at) > 24*time.Hour:
		return true, nil
	case b.Writing || b.Load == "":
		return !b.Writing, nil
	}
	kept, _, err := loads.Read(ctx, s, b.Load)
	if errors.Is(err, loads.ErrUnknown) {
		return true, nil
	}
	return err == nil && loads.State(kept.State) != loads.Unfinished, err
}

// Drop removes a batch that was settled before it was worked through.
func (b *Batch) Drop(ctx context.Context, s *store.Store) error {
	_, err := s.Swap(ctx, b.value.Name, store.AnyVersion, nil)
	return err
}
