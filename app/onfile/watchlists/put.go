package watchlists

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/app/logs/audit"
	"namesake/matching/answer"
	"namesake/matching/watchlist"
	"namesake/store"
)

// Edition is the whole of a list as of one day.
type Edition struct {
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

// ErrUnknown starts the error for a name that no list has.
var ErrUnknown = errors.New("the store has no watchlist")

// Describe says which list of which date this is, if it is loaded today.
func (e *Edition) Describe() answer.Watchlist {
	edition := answer.Watchlist{Name: e.Name, Date: e.Date, Entries: len(e.Entries)}
	if e.Date == "" {
		edition.Loaded = time.Now().Format(time.DateOnly)
	}
	return edition
}

// Put replaces the lists of the same names, all in one step, and leaves any others.
func Put(ctx context.Context, s *store.Store, editions []Edition) error {
	prepared := make([]*line, len(editions))
	described := make([]string, len(editions))
	for i := range editions {
		var err error
		prepared[i], err = editions[i].prepare()
		if err != nil {
			return err
		}
		if placeOf(editions[i].Name, prepared[:i]) >= 0 {
			return fmt.Errorf("two of the watchlists are named %q", editions[i].Name)
		}
		described[i] = prepared[i].list.Describe().String()
	}
	event := audit.Event{Action: audit.Load, Detail: "Loaded watchlist " + strings.Join(described, ", ")}
	return update(ctx, s, event, func(held []*line) ([]*line, error) {
		for i := range editions {
			old := placeOf(editions[i].Name, held)
			if old < 0 {
				held = append(held, prepared[i])
				continue
			}
			if err := editions[i].checkReplacement(ctx, s, held[old], prepared[i]); err != nil {
				return nil, err
			}
			held[old] = prepared[i]
		}
		return held, nil
	})
}

func (e *Edition) prepare() (*line, error) {
	if strings.TrimSpace(e.Name) == "" || len(e.Name) > longestWatchlistName {
		return nil, fmt.Errorf("a watchlist needs a name of at most %d characters", longestWatchlistName)
	}
	if _, err := time.Parse(time.DateOnly, e.Date); err != nil && e.Date != "" {
		return nil, errors.New("a watchlist's date is written as 2021-07-23, or left out")
	}
	return newLine(e.Describe(), e.Entries, e.File)
}

// checkReplacement refuses what seems to be a part of a list, or a different list under the same default name.
func (e *Edition) checkReplacement(ctx context.Context, s *store.Store, old, next *line) error {
	if err := e.checkSameList(ctx, s, old, next); err != nil {
		return err
	}
	if !e.Whole && old.Edition.Entries >= longWatchlist && 2*len(e.Entries) < old.Edition.Entries {
		return fmt.Errorf("%s would shrink from %d entries to %d, as if its file were cut short; "+
			"if that is right, remove the old list first", e.Name, old.Edition.Entries, len(e.Entries))
	}
	return nil
}

func (e *Edition) checkSameList(ctx context.Context, s *store.Store, old, next *line) error {
	// A short list may change altogether, so there the same file is sign enough.
	sameFile := e.File != "" && e.File == old.File
	isShort := old.Edition.Entries < longWatchlist
	if !e.NameIsGuess || sameFile && isShort {
		return nil
	}
	alike, err := areAlike(ctx, s, old, next)
	if err == nil && !alike {
		return fmt.Errorf("the store already has a different list named %q; to keep both, give this one a name of "+
			"its own (--source NAME), and to replace that one, give this one the same name", old.Edition.Name)
	}
	return err
}

// areAlike reports whether two editions seem to be of one list: most of the shorter one is on the longer.
func areAlike(ctx context.Context, s *store.Store, old, next *line) (bool, error) {
	err := old.read(ctx, s)
	switch {
	case errors.Is(err, store.ErrDamaged):
		return true, nil // Loading again is the repair. If another desk has just replaced it, update tries again.
	case err != nil:
		return false, err
	case next.Edition.Entries < old.Edition.Entries:
		return next.list.MostlyIn(old.list), nil
	}
	return old.list.MostlyIn(next.list), nil
}

// Remove stops screening against a list.
func Remove(ctx context.Context, s *store.Store, name string) error {
	event := audit.Event{Action: audit.Delete, Detail: "Removed watchlist " + name}
	return update(ctx, s, event, func(held []*line) ([]*line, error) {
		place := placeOf(name, held)
		if place < 0 {
			return nil, fmt.Errorf("%w named %q", ErrUnknown, name)
		}
		return slices.Delete(held, place, place+1), nil
	})
}

func placeOf(name string, held []*line) int {
	return slices.IndexFunc(held, func(l *line) bool { return strings.EqualFold(l.Edition.Name, name) })
}
