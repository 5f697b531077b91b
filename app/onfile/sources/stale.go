package sources

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"namesake/store"
	"namesake/store/stored"
)

// Never is the StaleAfterDays of a source that sends no more files.
const Never = -1

const (
	// usualStaleDays allows a source whose habits are not known yet to send a file once a month.
	usualStaleDays = 35
	// fewestStaleDays allows a nightly source a long holiday weekend.
	fewestStaleDays = 4
	// A source's habit shows once it has loaded on so many days.
	daysForHabit = 4
)

// staleAfterDays is the operator's choice, or else twice the usual wait between the source's loads.
func staleAfterDays(kept *stored.Source) int {
	if kept.StaleDays != 0 || len(kept.LoadedAt) < daysForHabit {
		return cmp.Or(kept.StaleDays, usualStaleDays)
	}
	var waits []float64
	for i, at := range kept.LoadedAt[1:] {
		waits = append(waits, at.Read().Sub(kept.LoadedAt[i].Read()).Hours()/24)
	}
	slices.Sort(waits)
	return max(fewestStaleDays, 2*int(math.Round(waits[len(waits)/2])))
}

func deadlineOf(kept *stored.Source) (_ stored.Deadline, hasOne bool) {
	days := staleAfterDays(kept)
	if !IsInUse(kept) || len(kept.LoadedAt) == 0 || days == Never {
		return stored.Deadline{}, false
	}
	last := kept.LoadedAt[len(kept.LoadedAt)-1]
	staleOn := last.Read().AddDate(0, 0, days+1).Format(time.DateOnly)
	return stored.Deadline{Source: kept.Name, LoadedOn: dayOf(last), StaleOn: staleOn}, true
}

// All the deadlines are one value, so that a check need not read every source.
const deadlinesName = "load/deadlines"

func noteDeadline(ctx context.Context, s *store.Store, kept *stored.Source) error {
	deadline, hasOne := deadlineOf(kept)
	isItsOwn := func(d stored.Deadline) bool { return d.Source == kept.Name }
	for {
		all, version, err := store.Read[stored.Deadlines](ctx, s, deadlinesName)
		if err != nil || slices.Contains(all.Sources, deadline) || !hasOne && !slices.ContainsFunc(all.Sources, isItsOwn) {
			return err
		}
		all.Sources = slices.DeleteFunc(all.Sources, isItsOwn)
		if hasOne {
			all.Sources = append(all.Sources, deadline)
		}
		slices.SortFunc(all.Sources, func(a, b stored.Deadline) int { return cmp.Compare(a.StaleOn, b.StaleOn) })
		if _, err := s.Swap(ctx, deadlinesName, version, stored.Encode(&all)); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

// Watch tells checks which sources have gone stale. It is safe for concurrent use.
type Watch struct {
	deadlines *store.ValueCache[stored.Deadlines]
}

// NewWatch returns a watch for one store.
func NewWatch() Watch {
	return Watch{store.NewStoredCache[stored.Deadlines](deadlinesName, store.SettingsLag)}
}

// Stale returns the sources that are stale on a day, the longest so first.
func (w Watch) Stale(ctx context.Context, s *store.Store, day time.Time) ([]stored.Deadline, error) {
	all, err := w.deadlines.Get(ctx, s)
	today := day.Format(time.DateOnly)
	firstFresh := slices.IndexFunc(all.Sources, func(d stored.Deadline) bool { return d.StaleOn > today })
	if firstFresh < 0 {
		return all.Sources, err
	}
	return all.Sources[:firstFresh], err
}

// Forget has the next check ask the store. Call it after changing a source.
func (w Watch) Forget() { w.deadlines.Forget() }
