// Package watchlists keeps watchlists of any size in a store, as named values.
//
// An edition is written once, in parts. A small catalog says which editions are in force, so swapping it
// replaces a list in one step, and a check asks the store one question to learn that no list has changed.
package watchlists

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"namesake/app/logs/audit"
	"namesake/matching/answer"
	"namesake/matching/watchlist"
	"namesake/store"
)

// catalogName held the lists themselves in release 0.1.0.
const catalogName = "watchlist/all"

// Edition is a list's line in the catalog.
type Edition struct {
	answer.Watchlist
	// File is the path that it was loaded from.
	File string `json:"file,omitempty"`
	// ID names its parts, and is empty until they are written. Bytes is their size in all.
	ID    string `json:"id"`
	Bytes int    `json:"bytes"`
	// list is nil until it has been read.
	list *watchlist.List
	// stale says that it was just read, and had to be indexed again.
	stale bool
}

// NewEdition returns an edition that Update will write.
func NewEdition(list *watchlist.List, file string) *Edition {
	return &Edition{Watchlist: list.Describe(), File: file, list: list}
}

type catalog struct {
	Editions []*Edition `json:"editions"`
	version  store.Version
}

func readCatalog(ctx context.Context, s *store.Store) (catalog, error) {
	value, err := s.Value(ctx, catalogName)
	c := catalog{version: value.Version}
	switch {
	case err != nil || value.Version == store.Absent:
		return c, err
	case bytes.HasPrefix(value.Body, []byte("{")):
		err = json.Unmarshal(value.Body, &c)
	default:
		var lists []*watchlist.List
		lists, err = watchlist.DecodeSeveral(value.Body)
		for _, list := range lists {
			c.Editions = append(c.Editions, &Edition{Watchlist: list.Describe(), list: list, stale: true})
		}
	}
	if err != nil {
		return c, fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	return c, nil
}

func (c *catalog) has(id string) bool {
	return slices.ContainsFunc(c.Editions, func(e *Edition) bool { return e.ID == id })
}

// Change returns the editions that are to be in force, given those that are. It may be called more than once.
type Change func(held []*Edition) ([]*Edition, error)

// Update makes a change and logs its event, in one step. It tries again if another desk changes the lists
// meanwhile, so that neither change is lost.
func Update(ctx context.Context, s *store.Store, event audit.Event, change Change) error {
	entry, err := event.Entry(ctx)
	if err != nil {
		return err
	}
	w := writer{store: s}
	for {
		held, err := readCatalog(ctx, s)
		if errors.Is(err, store.ErrDamaged) {
			// Loading again is the only repair.
			held, err = catalog{version: store.AnyVersion}, nil
		}
		if err != nil {
			return err
		}
		next, err := change(slices.Clone(held.Editions))
		if err != nil {
			return err
		}
		if _, err := w.replace(ctx, held, next, entry); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

// writer puts editions in force, and removes the parts of those that no longer are.
type writer struct {
	store *store.Store
	// own holds the IDs of the editions that it has written or replaced, which no other desk is still writing.
	own []string
}

func (w *writer) replace(
	ctx context.Context, held catalog, next []*Edition, events ...store.Entry,
) (store.Version, error) {
	for _, edition := range next {
		if edition.ID != "" {
			continue
		}
		if err := edition.write(ctx, w.store); err != nil {
			return store.Absent, err
		}
		w.own = append(w.own, edition.ID)
	}
	var body []byte
	if len(next) > 0 {
		body, _ = json.Marshal(catalog{Editions: next}) // plain strings and numbers
	}
	version, err := w.store.Swap(ctx, catalogName, held.version, body, events...)
	if err != nil {
		return store.Absent, err
	}
	for _, edition := range held.Editions {
		w.own = append(w.own, edition.ID)
	}
	// The change is made, and what a failure here leaves behind goes after a later one.
	_ = sweep(ctx, w.store, w.own)
	return version, nil
}

// Alike reports whether two editions seem to be of one list: most of the shorter one is on the longer.
func Alike(ctx context.Context, s *store.Store, old, next *Edition) (bool, error) {
	err := old.read(ctx, s)
	switch {
	case errors.Is(err, store.ErrDamaged):
		return true, nil // Loading again is the repair. If another desk has just replaced it, Update tries again.
	case err != nil:
		return false, err
	case next.Entries < old.Entries:
		return next.list.MostlyIn(old.list), nil
	}
	return old.list.MostlyIn(next.list), nil
}
