// Package watchlists keeps watchlists of any size in a store, as named values.
//
// An edition is written once, in parts. A small catalog says which editions are in force, so swapping it
// replaces a list in one step, and a check asks the store one question to learn that no list has changed.
package watchlists

import (
	"context"
	"errors"
	"slices"

	"namesake/app/logs/audit"
	"namesake/store"
	"namesake/store/stored"
)

const catalogName = "watchlist/all"

type catalog struct {
	lines   []*line
	version store.Version
}

func readCatalog(ctx context.Context, s *store.Store) (catalog, error) {
	kept, version, err := store.Read[stored.Catalog](ctx, s, catalogName)
	lines := stored.Each(kept.Lists, func(l stored.CatalogLine) *line { return &line{CatalogLine: l} })
	return catalog{lines, version}, err
}

func (c *catalog) has(id string) bool {
	return slices.ContainsFunc(c.lines, func(l *line) bool { return l.ID == id })
}

// update has change say which editions are to be in force, given those that are, and logs an event in the same step.
// It tries again if another desk changes the lists meanwhile, so that neither change is lost.
func update(ctx context.Context, s *store.Store, event audit.Event, change func(held []*line) ([]*line, error)) error {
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
		next, err := change(slices.Clone(held.lines))
		if err != nil {
			return err
		}
		_, err = w.replace(ctx, held, next, entry)
		if !errors.Is(err, store.ErrConflict) {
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
	ctx context.Context, held catalog, next []*line, events ...store.LogEntry,
) (store.Version, error) {
	var kept stored.Catalog
	for _, l := range next {
		if l.unwritten != nil {
			if err := l.write(ctx, w.store); err != nil {
				return store.Absent, err
			}
			w.own = append(w.own, l.ID)
		}
		kept.Lists = append(kept.Lists, l.CatalogLine)
	}
	var body []byte
	if len(next) > 0 {
		body = stored.Encode(&kept)
	}
	version, err := w.store.Swap(ctx, catalogName, held.version, body, events...)
	if err != nil {
		return store.Absent, err
	}
	for _, l := range held.lines {
		w.own = append(w.own, l.ID)
	}
	// The change is made, and what a failure here leaves behind goes after a later one.
	_ = sweep(ctx, w.store, w.own)
	return version, nil
}
