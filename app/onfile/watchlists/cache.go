package watchlists

import (
	"context"
	"errors"
	"slices"

	"namesake/matching/watchlist"
	"namesake/store"
	"namesake/store/stored"
)

// Cache holds a store's lists for as long as the store has no newer ones. It is safe for concurrent use.
type Cache struct {
	held *store.ValueCache[[]*line]
}

// NewCache returns an empty cache. While mayWrite, it stores again the lists that it has had to index again,
// so that only one run of the program waits for that.
func NewCache(mayWrite func() bool) *Cache {
	read := func(ctx context.Context, s *store.Store, known []*line) ([]*line, store.Version, error) {
		next, err := readWithLists(ctx, s, known)
		if err == nil && mayWrite() {
			next.version = storeReindexed(ctx, s, next)
		}
		return next.lines, next.version, err
	}
	return &Cache{store.NewValueCache(catalogName, 0, read)}
}

// Lists returns the lists in force.
func (c *Cache) Lists(ctx context.Context, s *store.Store) ([]*watchlist.List, error) {
	lines, err := c.held.Get(ctx, s)
	return stored.Each(lines, func(l *line) *watchlist.List { return l.list }), err
}

// readWithLists returns the catalog with all of its lists. Parts may go meanwhile, if a new edition replaces them.
func readWithLists(ctx context.Context, s *store.Store, known []*line) (catalog, error) {
	for {
		next, err := readCatalog(ctx, s)
		if err != nil {
			return next, err
		}
		err = readLists(ctx, s, next.lines, known)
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

func readLists(ctx context.Context, s *store.Store, lines, known []*line) error {
	for _, l := range lines {
		if place := slices.IndexFunc(known, func(k *line) bool { return k.ID == l.ID }); place >= 0 && l.ID != "" {
			l.list = known[place].list
		}
		if err := l.read(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

// storeReindexed returns the catalog's version afterward. A failure changes nothing, and costs only time.
func storeReindexed(ctx context.Context, s *store.Store, held catalog) store.Version {
	if !slices.ContainsFunc(held.lines, func(l *line) bool { return l.unwritten != nil }) {
		return held.version
	}
	w := writer{store: s}
	for _, l := range held.lines { // Writing gives a line another ID.
		w.own = append(w.own, l.ID)
	}
	version, err := w.replace(ctx, held, held.lines)
	if errors.Is(err, store.ErrConflict) {
		_ = sweep(ctx, s, w.own) // as in replace
	}
	if err != nil {
		return held.version
	}
	return version
}
