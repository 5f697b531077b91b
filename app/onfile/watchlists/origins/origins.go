// Package origins keeps the URLs that watchlists come from, says when each is due, and which have gone stale.
//
// They are one value beside the catalog, so a download that changes nothing leaves the catalog as it is.
// A list that was only ever loaded from a file has no origin, and never goes stale.
package origins

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"namesake/app/files/download"
	"namesake/app/logs/audit"
	"namesake/app/onfile/watchlists"
	"namesake/store"
	"namesake/store/stored"
)

const valueName = "watchlist/origins"

// Read returns a store's origins.
func Read(ctx context.Context, s *store.Store) (stored.Origins, error) {
	all, _, err := store.Read[stored.Origins](ctx, s, valueName)
	return all, err
}

// Find returns the origin of a list, or nil.
func Find(all *stored.Origins, name string) *stored.Origin {
	for i := range all.Lists {
		if strings.EqualFold(all.Lists[i].Name, name) {
			return &all.Lists[i]
		}
	}
	return nil
}

// Change applies a change, again if another desk makes one meanwhile. What it returns is audited in the same step,
// unless it is empty.
func Change(ctx context.Context, s *store.Store, change func(*stored.Origins) (detail string)) error {
	for {
		all, version, err := store.Read[stored.Origins](ctx, s, valueName)
		if errors.Is(err, store.ErrDamaged) {
			// As with the catalog, loading again is the only repair.
			all, version, err = stored.Origins{}, store.AnyVersion, nil
		}
		if err != nil {
			return err
		}
		before := stored.Encode(&all)
		detail := change(&all)
		swap := store.Swap{Name: valueName, Old: version, Body: stored.Encode(&all)}
		switch {
		case detail != "":
			_, err = audit.Swap(ctx, s, audit.Event{Action: audit.Load, Detail: detail}, swap)
		case version == store.AnyVersion || !slices.Equal(before, swap.Body):
			_, err = s.Swap(ctx, swap.Name, swap.Old, swap.Body)
		}
		if !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

// CheckName refuses a URL that is given for a list's name, before an error can repeat its credentials.
func CheckName(name string) error {
	if download.IsURL(name) {
		return errors.New("give the list's name, as `namesake status` shows it, and not its URL")
	}
	return nil
}

// Forget drops a list's URL, if it has one, and leaves its edition in force.
func Forget(ctx context.Context, s *store.Store, name string) error {
	if err := CheckName(name); err != nil {
		return err
	}
	inForce, err := watchlists.TakeSnapshot(ctx, s)
	if err != nil {
		return err
	}
	isKnown := inForce.Has(name)
	err = Change(ctx, s, func(all *stored.Origins) string {
		if Find(all, name) == nil {
			return ""
		}
		isKnown = true
		all.Lists = slices.DeleteFunc(all.Lists, func(o stored.Origin) bool { return strings.EqualFold(o.Name, name) })
		return "Forgot the URL of watchlist " + name
	})
	if err == nil && !isKnown {
		return fmt.Errorf("%w named %q", watchlists.ErrUnknown, name)
	}
	return err
}

// NoteLoadByHand takes an operator's word that some editions are current. Their lists keep their URLs, so that a
// file which stands in during an outage does not end the refreshing.
func NoteLoadByHand(ctx context.Context, s *store.Store, editions []watchlists.Edition) error {
	now, err := s.Time(ctx)
	if err != nil {
		return err
	}
	return Change(ctx, s, func(all *stored.Origins) string {
		for i := range editions {
			if origin := Find(all, editions[i].Name); origin != nil {
				origin.Confirmed, origin.ShrunkTo = stored.TimeOf(now.Told), 0
			}
		}
		return ""
	})
}
