package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"namesake/app/audit"
	"namesake/matching/watchlist"
	"namesake/store"
)

// Watchlists keeps the lists that every applicant is screened against. Status says which those are.
type Watchlists interface {
	// PutWatchlists replaces the lists of the same names, all in one step, and leaves any others.
	PutWatchlists(ctx context.Context, editions []Watchlist) error
	// RemoveWatchlist stops screening against a list.
	RemoveWatchlist(ctx context.Context, name string) error
}

// Watchlist is a whole edition of a list.
type Watchlist struct {
	Name string `json:"name"`
	// Date is the edition's day, as 2021-07-23.
	Date    string            `json:"date"`
	Entries []watchlist.Entry `json:"entries"`
	// Whole says that the files showed themselves to be complete, so the list may shrink by any amount.
	Whole bool `json:"whole,omitempty"`
}

// All lists are one value, so that a check asks the store one question to learn that none has changed.
const watchlistsValue = "watchlist/all"

const (
	longestWatchlistName = 60
	// A list this long that loses half its entries at once was more likely cut short than revised.
	longWatchlist = 20
)

// PutWatchlists implements Watchlists.
func (d *desk) PutWatchlists(ctx context.Context, editions []Watchlist) error {
	prepared, described := make([]*watchlist.List, len(editions)), make([]string, len(editions))
	for i := range editions {
		var err error
		if prepared[i], err = editions[i].prepare(); err != nil {
			return err
		}
		described[i] = prepared[i].Describe().String()
	}
	return d.changeWatchlists(ctx, audit.Load, "Loaded watchlist "+strings.Join(described, ", "), func(lists []*watchlist.List) ([]*watchlist.List, error) {
		for i, edition := range editions {
			old := indexOfWatchlist(lists, edition.Name)
			if old < 0 {
				lists = append(lists, prepared[i])
				continue
			}
			if had := lists[old].Describe().Entries; !edition.Whole && had >= longWatchlist && 2*len(edition.Entries) < had {
				return nil, fmt.Errorf("%s would shrink from %d entries to %d, as if its file were cut short; if that is right, remove the old list first",
					edition.Name, had, len(edition.Entries))
			}
			lists[old] = prepared[i]
		}
		return lists, nil
	})
}

func (w *Watchlist) prepare() (*watchlist.List, error) {
	if strings.TrimSpace(w.Name) == "" || len(w.Name) > longestWatchlistName {
		return nil, fmt.Errorf("a watchlist needs a name of at most %d characters", longestWatchlistName)
	}
	if _, err := time.Parse(time.DateOnly, w.Date); err != nil {
		return nil, errors.New("a watchlist needs a date, such as 2021-07-23")
	}
	return watchlist.Prepare(w.Name, w.Date, w.Entries)
}

// RemoveWatchlist implements Watchlists.
func (d *desk) RemoveWatchlist(ctx context.Context, name string) error {
	return d.changeWatchlists(ctx, audit.Delete, "Removed watchlist "+name, func(lists []*watchlist.List) ([]*watchlist.List, error) {
		i := indexOfWatchlist(lists, name)
		if i < 0 {
			return nil, fmt.Errorf("the store has no watchlist named %q", name)
		}
		return slices.Delete(lists, i, i+1), nil
	})
}

func indexOfWatchlist(lists []*watchlist.List, name string) int {
	return slices.IndexFunc(lists, func(list *watchlist.List) bool { return strings.EqualFold(list.Describe().Name, name) })
}

// changeWatchlists tries again if another desk changes the lists meanwhile, so that neither change is lost.
func (d *desk) changeWatchlists(ctx context.Context, action audit.Action, detail string, change func([]*watchlist.List) ([]*watchlist.List, error)) error {
	if d.offline() {
		return d.readOnly()
	}
	for {
		lists, version, err := d.watchlists.get(ctx, d.store)
		if errors.Is(err, ErrDamaged) {
			// Loading again is the only repair.
			lists, version, err = nil, store.AnyVersion, nil
		}
		if err != nil {
			return err
		}
		if lists, err = change(slices.Clone(lists)); err != nil {
			return err
		}
		var body []byte
		if len(lists) > 0 {
			body = watchlist.Encode(lists)
		}
		if _, err = d.store.Swap(ctx, watchlistsValue, version, body); err == nil {
			return audit.Record(ctx, d.store, action, detail)
		} else if !errors.Is(err, ErrConflict) {
			return err
		}
	}
}

func (d *desk) describeWatchlists(ctx context.Context, status *Status) error {
	lists, _, err := d.watchlists.get(ctx, d.store)
	for _, list := range lists {
		status.Watchlists = append(status.Watchlists, list.Describe())
	}
	if status.WatchlistsDamaged = errors.Is(err, ErrDamaged); status.WatchlistsDamaged {
		return nil
	}
	return err
}

// watchlistCache holds the store's lists for as long as the store has no newer ones.
type watchlistCache struct {
	mu      sync.Mutex
	version store.Version
	lists   []*watchlist.List
}

func (c *watchlistCache) get(ctx context.Context, from *store.Store) ([]*watchlist.List, store.Version, error) {
	version, err := from.Version(ctx, watchlistsValue)
	if err != nil || version == store.Absent {
		return nil, version, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if version != c.version {
		value, err := from.Value(ctx, watchlistsValue)
		if err != nil || value.Version == store.Absent {
			return nil, value.Version, err
		}
		lists, err := watchlist.Decode(value.Body)
		if err != nil {
			return nil, value.Version, fmt.Errorf("%w: %w", ErrDamaged, err)
		}
		c.version, c.lists = value.Version, lists
	}
	return c.lists, c.version, nil
}
