package watchlists

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"namesake/matching/watchlist"
	"namesake/store"
	"namesake/store/parallel"
)

const (
	// partBytes keeps each write well within what a Cassandra node takes at once.
	partBytes   = 2 << 20
	partsAtOnce = 4
	partSpace   = "watchlist-part/"
	// An upload is written before its parts and removed after them, so that parts are found without reading them.
	uploadSpace = "watchlist-upload/"
	// abandonedAfter is far longer than any load takes, even if the clock jumps meanwhile.
	abandonedAfter = store.LongestPause + 24*time.Hour
)

type upload struct {
	ID      string    `json:"id"`
	Bytes   int       `json:"bytes"`
	Started time.Time `json:"started"`
}

func partName(id string, part int) string { return fmt.Sprintf("%s%s/%d", partSpace, id, part) }

func partsOf(bytes int) int { return (bytes + partBytes - 1) / partBytes }

// put replaces or removes a value. A replica refuses that, where it would take a new value and send it on
// later, perhaps after the catalog that names it.
func put(ctx context.Context, s *store.Store, name string, body []byte) error {
	_, err := s.Swap(ctx, name, store.AnyVersion, body)
	return err
}

func (e *Edition) write(ctx context.Context, s *store.Store) error {
	now, err := s.Time(ctx)
	if err != nil {
		return err
	}
	encoded := e.list.Encode()
	u := upload{ID: store.NewID().String(), Bytes: len(encoded), Started: now.Own}
	body, _ := json.Marshal(u) // plain values
	if err := put(ctx, s, uploadSpace+u.ID, body); err != nil {
		return err
	}
	parts := slices.Collect(slices.Chunk(encoded, partBytes))
	err = parallel.AtOnce(ctx, partsAtOnce, len(parts), func(ctx context.Context, i int) error {
		return put(ctx, s, partName(u.ID, i), parts[i])
	})
	if err != nil {
		return err
	}
	e.ID, e.Bytes = u.ID, u.Bytes
	return nil
}

func (e *Edition) read(ctx context.Context, s *store.Store) error {
	if e.list != nil {
		return nil
	}
	damaged := fmt.Errorf("%w: the watchlist %s cannot be read, so load it again", store.ErrDamaged, e.Name)
	encoded := make([]byte, e.Bytes)
	parts := slices.Collect(slices.Chunk(encoded, partBytes))
	err := parallel.AtOnce(ctx, partsAtOnce, len(parts), func(ctx context.Context, i int) error {
		part, err := s.Value(ctx, partName(e.ID, i))
		if err == nil && len(part.Body) != len(parts[i]) {
			return damaged
		}
		copy(parts[i], part.Body)
		return err
	})
	if err != nil {
		return err
	}
	if e.list, err = watchlist.Decode(encoded); err != nil {
		return damaged
	}
	e.stale = e.list.Reindexed()
	return nil
}

// SweepAbandoned removes what loads that failed long ago have left.
func SweepAbandoned(ctx context.Context, s *store.Store) error { return sweep(ctx, s, nil) }

// sweep removes the editions that are not in force: some that are known to be done with, and any that a
// load which failed left long ago.
func sweep(ctx context.Context, s *store.Store, doneWith []string) error {
	now, err := s.Time(ctx)
	if err != nil {
		return err
	}
	var uploads []upload
	for value, err := range s.Values(ctx, uploadSpace) {
		var u upload
		if err != nil {
			return err
		}
		if err := json.Unmarshal(value.Body, &u); err != nil {
			return err
		}
		if slices.Contains(doneWith, u.ID) || now.Own.Sub(u.Started) > abandonedAfter {
			uploads = append(uploads, u)
		}
	}
	if len(uploads) == 0 {
		return nil
	}
	inForce, err := readCatalog(ctx, s)
	if err != nil {
		return err
	}
	for _, u := range uploads {
		if inForce.has(u.ID) {
			continue
		}
		if err := u.remove(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

func (u *upload) remove(ctx context.Context, s *store.Store) error {
	err := parallel.AtOnce(ctx, partsAtOnce, partsOf(u.Bytes), func(ctx context.Context, i int) error {
		return put(ctx, s, partName(u.ID, i), nil)
	})
	if err != nil {
		return err
	}
	return put(ctx, s, uploadSpace+u.ID, nil)
}
