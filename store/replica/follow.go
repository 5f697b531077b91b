package replica

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"namesake/store"
	"namesake/store/cluster"
	"namesake/store/parallel"
)

// Follower brings a replica up to date. A replica has one at a time, used by one goroutine.
type Follower struct {
	// OnProgress, if set, is told how many records this Sync has written, and what share of a copy is done.
	OnProgress func(records int, copied float64)

	replica *Backend
	source  *store.Store
	cluster *cluster.Backend

	state, saved State
	// applied holds the changes that were read before they settled, and so will be read again.
	applied map[store.Cursor]bool
	// copied holds the changes whose writes a copy is sure to have met, and that need never be read.
	copied  map[store.Cursor]bool
	records int
}

// Follow prepares to bring a replica up to date with a store that is on a cluster.
func Follow(ctx context.Context, replica *Backend, source *store.Store) (*Follower, error) {
	manifest, _, err := store.ReadManifest(ctx, replica)
	if err != nil {
		return nil, err
	}
	if manifest.ID != source.Manifest().ID {
		return nil, anotherStore(replica.Backend)
	}
	if manifest.Check != source.Manifest().Check {
		return nil, store.ErrOpenedBeforeRotation
	}
	return &Follower{
		replica: replica, source: source, cluster: source.Backend().(*cluster.Backend), applied: map[store.Cursor]bool{},
	}, nil
}

// Sync sends the outbox, copies the cluster if it must, and applies the changes made so far.
// It returns how many records it wrote. After a failure it goes on from where it was.
func (f *Follower) Sync(ctx context.Context) (records int, _ error) {
	f.state = f.replica.State().clone()
	f.records = 0
	err := f.exchange(ctx)
	return f.records, errors.Join(err, f.save(context.WithoutCancel(ctx)))
}

func (f *Follower) exchange(ctx context.Context) error {
	err := f.send(ctx)
	if err == nil {
		err = f.catchUp(ctx)
	}
	if errors.Is(err, store.ErrBehind) {
		if err := f.startCopy(ctx); err != nil {
			return err
		}
		err = f.catchUp(ctx)
	}
	if err != nil {
		return err
	}
	return f.clearOutbox(ctx)
}

func (s *State) clone() State {
	c := *s
	c.Cursors = map[store.Log]store.Cursor{}
	maps.Copy(c.Cursors, s.Cursors)
	if s.Copy != nil {
		c.Copy = new(*s.Copy)
	}
	return c
}

// save publishes the state, and writes it unless all that is new is a few seconds of age.
func (f *Follower) save(ctx context.Context) error {
	state := f.state.clone()
	isCopying := state.Copy != nil || f.saved.Copy != nil
	hasMoved := !maps.Equal(state.Cursors, f.saved.Cursors)
	if isCopying || hasMoved || state.Synced.Sub(f.saved.Synced) > 30*time.Second {
		if err := writeValues(ctx, f.replica.Backend, stateSwap(&state)); err != nil {
			return err
		}
		f.saved = state
	}
	f.replica.state.Store(&state)
	return nil
}

func (f *Follower) catchUp(ctx context.Context) error {
	if f.state.Synced.IsZero() && f.state.Copy == nil {
		if err := f.startCopy(ctx); err != nil {
			return err
		}
	}
	if f.state.Copy != nil {
		if err := f.copyAll(ctx); err != nil {
			return err
		}
	}
	began := time.Now()
	for _, log := range store.ChangeLogs {
		changes := f.source.BackendChangeLog(ctx, log, f.state.Cursors[log])
		apply := func(changes []store.LogEntry) error { return f.apply(ctx, log, changes) }
		if err := f.inBatches(log, changes, apply); err != nil {
			return err
		}
	}
	for _, log := range store.Logs {
		err := f.inBatches(log, f.cluster.Read(ctx, log, f.state.Cursors[log], false), func(entries []store.LogEntry) error {
			settled := slices.DeleteFunc(slices.Clone(entries), func(entry store.LogEntry) bool { return !entry.Settled })
			return f.commit(ctx, store.Batch{Entries: settled})
		})
		if err != nil {
			return err
		}
	}
	f.state.Synced, f.state.Copy = began, nil
	return nil
}

// inBatches hands entries to use in batches, and moves the log's cursor past those that have settled.
func (f *Follower) inBatches(
	log store.Log, entries iter.Seq2[store.LogEntry, error], use func([]store.LogEntry) error,
) error {
	const batchBytes = 1 << 20
	var batch []store.LogEntry
	size := 0
	flush := func() error {
		if len(batch) == 0 {
			return nil
		}
		if err := use(batch); err != nil {
			return err
		}
		for _, entry := range batch {
			if entry.Settled {
				f.state.Cursors[log] = entry.Cursor()
			}
		}
		batch, size = nil, 0
		return nil
	}
	for entry, err := range entries {
		if err != nil {
			return err
		}
		batch = append(batch, entry)
		size += len(entry.Body)
		if size >= batchBytes {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

// apply reads again whatever some changes name. It reads the present state, so their order does not matter.
// A change is applied as soon as it is seen, and again once it has settled, since another data center's write
// may arrive after the entry that reports it.
func (f *Follower) apply(ctx context.Context, log store.Log, changes []store.LogEntry) (err error) {
	var keys []store.Key
	var names []string
	for _, change := range changes {
		switch {
		case f.copied[change.Cursor()], f.applied[change.Cursor()] && !change.Settled:
		case log == store.ValueChanges:
			more, err := store.UnpackNames(change.Body)
			if err != nil {
				return err
			}
			names = append(names, more...)
		default:
			keys = append(keys, store.UnpackKeys(change.Body)...)
		}
	}
	switch log {
	case store.ValueChanges:
		err = f.refreshValues(ctx, names)
	case store.Notes.Changes():
		err = f.refresh(ctx, store.Notes, keys)
	default:
		err = f.refresh(ctx, store.Records, keys)
	}
	if err != nil {
		return err
	}
	for _, change := range changes {
		if change.Settled {
			delete(f.applied, change.Cursor())
			delete(f.copied, change.Cursor())
		} else {
			f.applied[change.Cursor()] = true
		}
	}
	return nil
}

// refresh makes the items under some keys what they are on the cluster.
func (f *Follower) refresh(ctx context.Context, shelf store.Shelf, keys []store.Key) error {
	items, err := f.cluster.Get(ctx, shelf, keys)
	if err != nil {
		return err
	}
	for i := range items {
		items[i].Key = keys[i]
	}
	items, err = f.differing(ctx, shelf, store.Latest(items))
	if err != nil {
		return err
	}
	if err := f.fillTerms(ctx, shelf, items); err != nil {
		return err
	}
	return f.write(ctx, shelf, items)
}

// differing leaves out the items that the replica has already, as it has most that are read a second time.
func (f *Follower) differing(ctx context.Context, shelf store.Shelf, items []store.Item) ([]store.Item, error) {
	keys := make([]store.Key, len(items))
	for i := range items {
		keys[i] = items[i].Key
	}
	held, err := f.replica.Get(ctx, shelf, keys)
	if err != nil {
		return nil, err
	}
	differing := items[:0]
	for i, item := range items {
		if !bytes.Equal(item.Sealed, held[i].Sealed) || item.Expires != held[i].Expires {
			differing = append(differing, item)
		}
	}
	return differing, nil
}

// fillTerms works out items' terms here, which is quicker than reading them from the cluster.
func (f *Follower) fillTerms(ctx context.Context, shelf store.Shelf, items []store.Item) error {
	return parallel.Ranges(ctx, len(items), func(from, to int) (err error) {
		for i := from; i < to && err == nil; i++ {
			if len(items[i].Sealed) > 0 {
				items[i].Terms, err = f.source.TermsOf(shelf, items[i])
			}
		}
		return err
	})
}

func (f *Follower) write(ctx context.Context, shelf store.Shelf, items []store.Item) error {
	if shelf == store.Notes || len(items) == 0 {
		return f.commit(ctx, store.Batch{Notes: items})
	}
	_, err := f.replica.Backend.Put(ctx, items, true)
	f.records += len(items)
	if f.OnProgress != nil && err == nil {
		f.OnProgress(f.records, f.state.Copied())
	}
	return err
}

func (f *Follower) commit(ctx context.Context, batch store.Batch) error {
	if len(batch.Entries)+len(batch.Notes)+len(batch.Swaps) == 0 {
		return nil
	}
	_, err := f.replica.Backend.Commit(ctx, batch)
	return err
}

// refreshValues makes the named values what they are on the cluster.
func (f *Follower) refreshValues(ctx context.Context, names []string) error {
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return strings.HasPrefix(name, ownSpace) })
	for names := range slices.Chunk(names, 1024) {
		swaps := make([]store.Replacement, len(names))
		err := parallel.Each(ctx, len(names), func(ctx context.Context, i int) (err error) {
			swaps[i], err = f.replacement(ctx, names[i])
			return err
		})
		swaps = slices.DeleteFunc(swaps, func(swap store.Replacement) bool { return swap.Name == "" })
		if err == nil {
			err = f.commit(ctx, store.Batch{Swaps: swaps})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// replacement returns the swap that makes a value what it is on the cluster, or none if it is that already.
func (f *Follower) replacement(ctx context.Context, name string) (none store.Replacement, _ error) {
	held, err := f.replica.Version(ctx, name)
	if err != nil {
		return none, err
	}
	value, err := f.cluster.Value(ctx, name)
	if err != nil || value.Version == held {
		return none, err
	}
	swap := store.Swap{Name: name, Old: store.AnyVersion, Body: value.Body}
	return store.Replacement{Swap: swap, New: value.Version}, nil
}
