package replica

import (
	"context"
	"encoding/binary"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"namesake/store"
	"namesake/store/cluster"
	"namesake/store/parallel"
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
	held, err := f.replica.Count(ctx)
	if err != nil {
		return err
	}
	if err := f.noteChangesAfter(ctx, now); err != nil {
		return err
	}
	for _, log := range store.ChangeLogs {
		f.state.Cursors[log] = now
	}
	f.state.Copy = &Copy{Again: held > 0 || !f.state.Synced.IsZero()}
	return f.save(ctx)
}

// noteChangesAfter notes the changes that have been made but have not settled. A copy that starts now reads
// what they name. That is the last word on them, unless their writes can still be on the way.
func (f *Follower) noteChangesAfter(ctx context.Context, settled store.Cursor) error {
	haveArrived, err := f.cluster.ChangesFollowWrites(ctx)
	if err != nil {
		return err
	}
	changes := map[store.Cursor]bool{}
	for _, log := range store.ChangeLogs {
		for change, err := range f.cluster.Read(ctx, log, settled, false) {
			if err != nil {
				return err
			}
			changes[change.Cursor()] = true
		}
	}
	if haveArrived {
		f.copied = changes
	} else {
		f.applied = changes
	}
	return nil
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

// readParts reads a few token ranges at a time, and so from several nodes.
func (f *Follower) readParts(ctx context.Context, first int, stretches chan<- stretch) error {
	const partsAtOnce, stretchItems = 4, 50_000
	var mu sync.Mutex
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
	for done := first; done < allParts; {
		shelf, start := store.Shelves[done/cluster.Parts], done%cluster.Parts
		add := func(page []store.Item) error {
			mu.Lock()
			defer mu.Unlock()
			items = append(items, page...)
			if len(items) < stretchItems {
				return nil
			}
			return send(shelf, done)
		}
		count := min(partsAtOnce, cluster.Parts-start)
		err := parallel.AtOnce(ctx, count, count, func(ctx context.Context, i int) error {
			for page, err := range f.cluster.ScanPart(ctx, shelf, start+i) {
				if err == nil {
					err = add(page)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
		done += count
		if err == nil && done%cluster.Parts == 0 {
			err = send(shelf, done)
		}
		if err != nil {
			return err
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
