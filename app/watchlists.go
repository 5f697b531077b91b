package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/app/logs/audit"
	"namesake/app/watchlists"
	"namesake/matching/answer"
	"namesake/matching/watchlist"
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
	// Date is the edition's day, as 2021-07-23, or empty if it is not known.
	Date    string            `json:"date,omitempty"`
	Entries []watchlist.Entry `json:"entries"`
	// Whole says that the files showed themselves to be complete, so the list may shrink by any amount.
	Whole bool `json:"whole,omitempty"`
	// NameIsGuess says that nobody chose the name, so the edition replaces only a list that it resembles.
	NameIsGuess bool `json:"name_is_guess,omitempty"`
	// File is the path that the edition was read from.
	File string `json:"file,omitempty"`
}

const (
	longestWatchlistName = 60
	// A list this long that loses half its entries at once was more likely cut short than revised.
	longWatchlist = 20
)

// Describe says which list of which date this is, if it is loaded today.
func (w *Watchlist) Describe() answer.Watchlist {
	edition := answer.Watchlist{Name: w.Name, Date: w.Date, Entries: len(w.Entries)}
	if w.Date == "" {
		edition.Loaded = time.Now().Format(time.DateOnly)
	}
	return edition
}

// PutWatchlists implements Watchlists.
func (d *desk) PutWatchlists(ctx context.Context, editions []Watchlist) error {
	prepared := make([]*watchlists.Edition, len(editions))
	described := make([]string, len(editions))
	for i := range editions {
		list, err := editions[i].prepare()
		if err != nil {
			return err
		}
		prepared[i] = watchlists.NewEdition(list, editions[i].File)
		if indexOfWatchlist(prepared[:i], editions[i].Name) >= 0 {
			return fmt.Errorf("two of the watchlists are named %q", editions[i].Name)
		}
		described[i] = list.Describe().String()
	}
	replace := func(held []*watchlists.Edition) ([]*watchlists.Edition, error) {
		for i := range editions {
			old := indexOfWatchlist(held, editions[i].Name)
			if old < 0 {
				held = append(held, prepared[i])
				continue
			}
			if err := d.checkReplacement(ctx, &editions[i], held[old], prepared[i]); err != nil {
				return nil, err
			}
			held[old] = prepared[i]
		}
		return held, nil
	}
	return d.changeWatchlists(ctx, audit.Load, "Loaded watchlist "+strings.Join(described, ", "), replace)
}

func (w *Watchlist) prepare() (*watchlist.List, error) {
	if strings.TrimSpace(w.Name) == "" || len(w.Name) > longestWatchlistName {
		return nil, fmt.Errorf("a watchlist needs a name of at most %d characters", longestWatchlistName)
	}
	if _, err := time.Parse(time.DateOnly, w.Date); err != nil && w.Date != "" {
		return nil, errors.New("a watchlist's date is written as 2021-07-23, or left out")
	}
	return watchlist.Prepare(w.Describe(), w.Entries)
}

// checkReplacement refuses what seems to be a part of a list, or a different list under the same default name.
func (d *desk) checkReplacement(ctx context.Context, w *Watchlist, old, next *watchlists.Edition) error {
	// A short list may change altogether, so there the same file is sign enough.
	sameFile := w.File != "" && w.File == old.File
	isShort := old.Entries < longWatchlist
	if w.NameIsGuess && (!sameFile || !isShort) {
		alike, err := watchlists.Alike(ctx, d.store, old, next)
		if err != nil {
			return err
		}
		if !alike {
			return fmt.Errorf("the store already has a different list named %q; to keep both, give this one a name of "+
				"its own (--source NAME), and to replace that one, give this one the same name", old.Name)
		}
	}
	if !w.Whole && !isShort && 2*len(w.Entries) < old.Entries {
		return fmt.Errorf("%s would shrink from %d entries to %d, as if its file were cut short; "+
			"if that is right, remove the old list first", w.Name, old.Entries, len(w.Entries))
	}
	return nil
}

// RemoveWatchlist implements Watchlists.
func (d *desk) RemoveWatchlist(ctx context.Context, name string) error {
	remove := func(held []*watchlists.Edition) ([]*watchlists.Edition, error) {
		i := indexOfWatchlist(held, name)
		if i < 0 {
			return nil, fmt.Errorf("the store has no watchlist named %q", name)
		}
		return slices.Delete(held, i, i+1), nil
	}
	return d.changeWatchlists(ctx, audit.Delete, "Removed watchlist "+name, remove)
}

func indexOfWatchlist(held []*watchlists.Edition, name string) int {
	return slices.IndexFunc(held, func(e *watchlists.Edition) bool { return strings.EqualFold(e.Name, name) })
}

func (d *desk) changeWatchlists(
	ctx context.Context, action audit.Action, detail string, change watchlists.Change,
) error {
	if d.offline() {
		return d.readOnly()
	}
	return watchlists.Update(ctx, d.store, audit.Event{Action: action, Detail: detail}, change)
}

// screenedLists returns the lists that a check screens against.
func (d *desk) screenedLists(ctx context.Context) ([]*watchlist.List, error) {
	return d.watchlists.Lists(ctx, d.store, !d.offline())
}

func (d *desk) describeWatchlists(ctx context.Context, status *Status) error {
	lists, err := d.screenedLists(ctx)
	for _, list := range lists {
		status.Watchlists = append(status.Watchlists, list.Describe())
	}
	if status.WatchlistsDamaged = errors.Is(err, ErrDamaged); status.WatchlistsDamaged {
		return nil
	}
	return err
}
