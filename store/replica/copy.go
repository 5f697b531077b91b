package replica

import (
	"context"
	"encoding/binary"
	"slices"

	"golang.org/x/sync/errgroup"

	"namesake/store"
	"namesake/store/cluster"
)

const allParts = 2 * cluster.Parts

// Copied is the share of the records that a copy under way has reached, and otherwise 1.
func (s *State) Copied() float64 {
	switch {
	case s.Copy != nil:
		return min(1, float64(s.Copy.Parts)/cluster.Parts)
	case s.Synced.IsZero():
		return 0
	}
	return 1
}

// startCopy notes where the change logs stand, so that whatever is written during the copy is applied after it.
func (f *Follower) startCopy(ctx context.Context) error {
	now, err := f.cluster.Now(ctx)
	if err != nil {
		return err
	}
	for _, log := range store.ChangeLogs {
		f.state.Cursors[log] = now
	}
	held, err := f.replica.Count(ctx)
	if err != nil {
		return err
	}
	f.state.Copy = &Copy{Again: held > 0 || !f.state.Synced.IsZero()}
	return f.save(ctx)
}

// stretch is the items of one shelf that a copy has read since the last stretch.
type stretch struct {
	shelf store.Shelf
	items []store.Item
	// parts is how many are done once it is written.
	parts int
}

// copyAll reads the cluster while it writes the replica.
func (f *Follower) copyAll(ctx context.Context) error {
	stretches := make(chan stretch)
	group, running := errgroup.WithContext(ctx)
	first := f.state.Copy.Parts
	group.Go(func() error {
		defer close(stretches)
		return f.readParts(running, first, stretches)
	})
	var seen []uint64
	group.Go(func() error {
		for s := range stretches {
			for i := 0; f.state.Copy.Again && i < len(s.items); i++ {
				seen = append(seen, shortKey(s.items[i].Key))
			}
			if err := f.writeStretch(running, s); err != nil {
				return err
			}
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return err
	}
	slices.Sort(seen)
	for i := 0; f.state.Copy.Again && i < len(store.Shelves); i++ {
		if err := f.refreshUnseen(ctx, store.Shelves[i], seen); err != nil {
			return err
		}
	}
	return f.copyValues(ctx)
}

func (f *Follower) readParts(ctx context.Context, first int, stretches chan<- stretch) error {
	const stretchItems = 50_000
	var items []store.Item
	send := func(shelf store.Shelf, parts int) error {
		select {
		case stretches <- stretch{shelf, items, parts}:
			items = nil
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	for part := first; part < allParts; part++ {
		shelf := store.Shelves[part/cluster.Parts]
		for page, err := range f.cluster.ScanPart(ctx, shelf, part%cluster.Parts) {
			items = append(items, page...)
			if err == nil && len(items) >= stretchItems {
				err = send(shelf, part)
			}
			if err != nil {
				return err
			}
		}
		if (part+1)%cluster.Parts == 0 {
			if err := send(shelf, part+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *Follower) writeStretch(ctx context.Context, s stretch) error {
	if err := f.fillTerms(ctx, s.shelf, s.items); err != nil {
		return err
	}
	if err := f.write(ctx, s.shelf, s.items); err != nil {
		return err
	}
	f.state.Copy.Parts = s.parts
	return f.save(ctx)
}

func shortKey(key store.Key) uint64 { return binary.BigEndian.Uint64(key[:]) }

// refreshUnseen asks the cluster about each item that the copy did not meet, since it may have gone.
func (f *Follower) refreshUnseen(ctx context.Context, shelf store.Shelf, seen []uint64) error {
	for items, err := range f.replica.Scan(ctx, shelf) {
		if err != nil {
			return err
		}
		var unseen []store.Key
		for _, item := range items {
			if _, found := slices.BinarySearch(seen, shortKey(item.Key)); !found {
				unseen = append(unseen, item.Key)
			}
		}
		if err := f.refresh(ctx, shelf, unseen); err != nil {
			return err
		}
	}
	return nil
}

// copyValues refreshes every value that either side has.
func (f *Follower) copyValues(ctx context.Context) error {
	var names []string
	for _, side := range []store.Backend{f.cluster, f.replica} {
		spaces, err := side.Spaces(ctx)
		if err != nil {
			return err
		}
		for _, space := range spaces {
			for value, err := range side.Values(ctx, space) {
				if err != nil {
					return err
				}
				names = append(names, value.Name)
			}
		}
	}
	return f.refreshValues(ctx, names)
}
