package watchlists

import (
	"context"
	"errors"
	"slices"
	"sync"

	"namesake/matching/watchlist"
	"namesake/store"
)

// Cache holds a store's lists for as long as the store has no newer ones. It is safe for concurrent use.
type Cache struct {
	mu    sync.Mutex
	held  catalog
	lists []*watchlist.List
}

// Lists returns the lists in force. If mayWrite, those that an earlier release indexed are stored again as
// this one does, so that only one run of the program waits for that.
func (c *Cache) Lists(ctx context.Context, s *store.Store, mayWrite bool) ([]*watchlist.List, error) {
	version, err := s.Version(ctx, catalogName)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if version == c.held.version {
		return c.lists, nil
	}
	held, err := c.read(ctx, s)
	if err != nil {
		return nil, err
	}
	if mayWrite {
		held = storeReindexed(ctx, s, held)
	}
	c.held, c.lists = held, nil
	for _, edition := range held.Editions {
		c.lists = append(c.lists, edition.list)
	}
	return c.lists, nil
}

// read returns the catalog with all of its lists. Parts may go while it reads, if a new edition has replaced them.
func (c *Cache) read(ctx context.Context, s *store.Store) (catalog, error) {
	for {
		next, err := readCatalog(ctx, s)
		if err != nil {
			return next, err
		}
		err = c.readLists(ctx, s, next.Editions)
		if !errors.Is(err, store.ErrDamaged) {
			return next, err
		}
		version, versionErr := s.Version(ctx, catalogName)
		if versionErr != nil {
			return next, versionErr
		}
		if version == next.version {
			return next, err
		}
	}
}

func (c *Cache) readLists(ctx context.Context, s *store.Store, editions []*Edition) error {
	for _, edition := range editions {
		known := slices.IndexFunc(c.held.Editions, func(e *Edition) bool { return e.ID == edition.ID })
		if known >= 0 && edition.ID != "" {
			edition.list = c.held.Editions[known].list
		}
		if err := edition.read(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

// storeReindexed returns the catalog as it is afterwards. A failure changes nothing, and costs only time.
func storeReindexed(ctx context.Context, s *store.Store, held catalog) catalog {
	next := slices.Clone(held.Editions)
	for i, edition := range next {
		if edition.stale {
			next[i] = NewEdition(edition.list, edition.File)
		}
	}
	if slices.Equal(next, held.Editions) {
		return held
	}
	w := writer{store: s}
	version, err := w.replace(ctx, held, next)
	if errors.Is(err, store.ErrConflict) {
		_ = sweep(ctx, s, w.own) // as in replace
	}
	if err != nil {
		return held
	}
	return catalog{Editions: next, version: version}
}
