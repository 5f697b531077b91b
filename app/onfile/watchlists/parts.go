package watchlists

import (
	"context"
	"fmt"
	"slices"
	"time"

	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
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

func partName(id string, part int) string { return fmt.Sprintf("%s%s/%d", partSpace, id, part) }

func partsOf(bytes int) int { return (bytes + partBytes - 1) / partBytes }

// put replaces or removes a value. A replica refuses that, where it would take a new value and send it on
// later, perhaps after the catalog that names it.
func put(ctx context.Context, s *store.Store, name string, body []byte) error {
	_, err := s.Swap(ctx, name, store.AnyVersion, body)
	return err
}

func (l *line) write(ctx context.Context, s *store.Store) error {
	now, err := s.Time(ctx)
	if err != nil {
		return err
	}
	encoded := stored.Encode(l.unwritten)
	upload := stored.Upload{ID: store.NewID().String(), Bytes: len(encoded), Started: stored.TimeOf(now.Own)}
	if err := put(ctx, s, uploadSpace+upload.ID, stored.Encode(&upload)); err != nil {
		return err
	}
	parts := slices.Collect(slices.Chunk(encoded, partBytes))
	err = parallel.AtOnce(ctx, partsAtOnce, len(parts), func(ctx context.Context, i int) error {
		return put(ctx, s, partName(upload.ID, i), parts[i])
	})
	if err != nil {
		return err
	}
	l.ID, l.Bytes = upload.ID, upload.Bytes
	l.Whole, l.unwritten = nil, nil
	return nil
}

func (l *line) readParts(ctx context.Context, s *store.Store) (*stored.List, error) {
	encoded := make([]byte, l.Bytes)
	parts := slices.Collect(slices.Chunk(encoded, partBytes))
	err := parallel.AtOnce(ctx, partsAtOnce, len(parts), func(ctx context.Context, i int) error {
		part, err := s.Value(ctx, partName(l.ID, i))
		if err == nil && len(part.Body) != len(parts[i]) {
			return store.ErrDamaged
		}
		copy(parts[i], part.Body)
		return err
	})
	if err != nil {
		return nil, err
	}
	kept := new(stored.List)
	return kept, stored.Decode(encoded, kept)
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
	var uploads []stored.Upload
	for u, err := range store.ReadAll[stored.Upload](ctx, s, uploadSpace) {
		if err != nil {
			return err
		}
		if slices.Contains(doneWith, u.ID) || now.Own.Sub(u.Started.Read()) > abandonedAfter {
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
		if err := removeUpload(ctx, s, u); err != nil {
			return err
		}
	}
	return nil
}

func removeUpload(ctx context.Context, s *store.Store, u stored.Upload) error {
	err := parallel.AtOnce(ctx, partsAtOnce, partsOf(u.Bytes), func(ctx context.Context, i int) error {
		return put(ctx, s, partName(u.ID, i), nil)
	})
	if err != nil {
		return err
	}
	return put(ctx, s, uploadSpace+u.ID, nil)
}
