// Package local is the embedded back end: a folder that one process at a time holds open.
//
// Each shelf is a Bleve index, so an item and its terms commit together. Logs, values and the newest
// notes are in the journal, a bbolt file whose commits are shared between callers.
package local

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"namesake/store"
	"namesake/store/memory"
)

// Backend implements store.Backend in a folder.
type Backend struct {
	folder  string
	journal *journal
	shelves [2]shelf
	// copying admits one backup or purge. A backup's long read would hold up a compaction, and every check behind it.
	copying sync.Mutex

	// fresh holds the notes that are in the journal but not yet in their index, which they hide.
	freshMu sync.RWMutex
	fresh   memory.Shelf
	// freshInOrder has every version of them, as the journal does.
	freshInOrder []store.Item
	// indexing is held while they move to their index in the background.
	indexing sync.Mutex
}

type shelf struct {
	// writing admits one writer.
	writing sync.Mutex
	// index is replaced by a repair.
	index atomic.Pointer[index]
}

// Open opens the store in a folder. With create it makes one there, if the folder is missing or empty.
func Open(folder string, create bool) (*Backend, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	if !Exists(folder) {
		if err := prepare(folder, create); err != nil {
			return nil, err
		}
	}
	b := &Backend{folder: folder}
	b.journal, err = openJournal(filepath.Join(folder, journalFile), b.notesCommitted)
	if err != nil {
		return nil, err
	}
	if err := b.load(); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Exists says whether a folder holds a store, or might and cannot be looked into.
func Exists(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, journalFile))
	return !errors.Is(err, fs.ErrNotExist)
}

func prepare(folder string, create bool) error {
	if indexes, _ := filepath.Glob(filepath.Join(folder, "*", indexRootFile)); len(indexes) > 0 {
		return fmt.Errorf("the store in %s is damaged: it has lost its %s, so restore a backup", folder, journalFile)
	}
	if !create {
		return fmt.Errorf("%w in %s: check the path, or make one with `namesake load`", store.ErrNoStore, folder)
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return createJournal(filepath.Join(folder, journalFile))
}

func (b *Backend) load() error {
	// A later format may lay everything else out differently.
	if _, _, err := store.ReadManifest(context.Background(), b); err != nil && !errors.Is(err, store.ErrNoStore) {
		return err
	}
	notes, err := b.journal.freshNotes()
	if err != nil {
		return err
	}
	b.addFresh(notes)
	var states [2]indexState
	for _, shelf := range store.Shelves {
		states[shelf], err = b.journal.indexState(shelf)
		if err != nil {
			return err
		}
	}
	for shelf, state := range states {
		x, err := openIndex(b.indexFolder(store.Shelf(shelf), state.Generation), state.Commits)
		if err != nil {
			return err
		}
		b.shelves[shelf].index.Store(x)
	}
	return nil
}

func (b *Backend) indexFolder(shelf store.Shelf, generation uint64) string {
	return filepath.Join(b.folder, fmt.Sprintf("%s-%d", shelfName(shelf), generation))
}

func shelfName(shelf store.Shelf) string {
	return [...]string{store.Records: "records", store.Notes: "notes"}[shelf]
}

func (b *Backend) index(shelf store.Shelf) *index { return b.shelves[shelf].index.Load() }

// Folder returns where the store is.
func (b *Backend) Folder() string { return b.folder }

// Put implements store.Backend.
func (b *Backend) Put(ctx context.Context, items []store.Item, overwrite bool) (heldBack int, err error) {
	b.shelves[store.Records].writing.Lock()
	defer b.shelves[store.Records].writing.Unlock()
	plan, err := planWrite(b.index(store.Records), items, overwrite)
	if err != nil || len(plan.changed) == 0 {
		return plan.heldBack, err
	}
	// The change goes first, so that a crash can leave a needless one but never lose one.
	// Read holds it back until the records can be seen.
	if _, err := b.Commit(ctx, store.Batch{Entries: store.Changes(store.Records, plan.changed)}); err != nil {
		return 0, err
	}
	return plan.heldBack, b.write(store.Records, plan)
}

// plan is what a write comes to, once it is compared with what an index holds.
type plan struct {
	changed  []store.Item
	replaced []store.Key
	heldBack int
}

func planWrite(x *index, items []store.Item, overwrite bool) (p plan, _ error) {
	now, err := x.snapshot()
	if err != nil {
		return p, err
	}
	defer func() { _ = now.Close() }()
	keys, skip := make([]store.Key, len(items)), make([]bool, len(items))
	for i := range items {
		keys[i], skip[i] = items[i].Key, len(items[i].Sealed) == 0
	}
	err = now.locate(keys, func(i int, in *liveSegment, number uint32) error {
		old, err := in.Item(number)
		if err != nil {
			return err
		}
		if old.HoldsBack() && !overwrite {
			skip[i] = true
			p.heldBack++
			return nil
		}
		sameBytes, err := in.Holds(number, items[i].Sealed)
		skip[i] = sameBytes && old.Expires == items[i].Expires
		if !skip[i] {
			p.replaced = append(p.replaced, keys[i])
		}
		return err
	})
	p.changed = make([]store.Item, 0, len(items))
	for i := range items {
		if !skip[i] {
			p.changed = append(p.changed, items[i])
		}
	}
	return p, err
}

// write carries out a plan. The caller holds the shelf's writing lock.
func (b *Backend) write(shelf store.Shelf, p plan) error {
	x := b.index(shelf)
	if err := x.write(slices.DeleteFunc(p.changed, isRemoval), p.replaced); err != nil {
		return err
	}
	return b.journal.changeIndexState(shelf, func(state *indexState) { state.Commits = x.commits })
}

func isRemoval(item store.Item) bool { return len(item.Sealed) == 0 }

// Get implements store.Backend.
func (b *Backend) Get(_ context.Context, shelf store.Shelf, keys []store.Key) ([]store.Item, error) {
	if shelf == store.Notes {
		b.freshMu.RLock()
		defer b.freshMu.RUnlock()
	}
	now, err := b.index(shelf).snapshot()
	if err != nil {
		return nil, err
	}
	defer func() { _ = now.Close() }()
	items, err := now.get(keys)
	for i := 0; shelf == store.Notes && i < len(keys); i++ {
		if item, found := b.fresh.Get(keys[i]); found {
			items[i] = item
		}
	}
	return items, err
}

// View implements store.Backend.
func (b *Backend) View(_ context.Context, shelf store.Shelf) (store.View, error) {
	if shelf == store.Notes {
		return b.viewNotes()
	}
	return b.index(shelf).snapshot()
}

// Scan implements store.Backend.
func (b *Backend) Scan(ctx context.Context, shelf store.Shelf) iter.Seq2[[]store.Item, error] {
	if shelf == store.Notes {
		return b.scanNotes(ctx)
	}
	return b.index(shelf).scan(ctx, func(*liveSegment) bool { return true })
}

func (x *index) scan(ctx context.Context, include func(*liveSegment) bool) iter.Seq2[[]store.Item, error] {
	return func(yield func([]store.Item, error) bool) {
		now, err := x.snapshot()
		if err != nil {
			yield(nil, err)
			return
		}
		defer func() { _ = now.Close() }()
		now.scan(ctx, include)(yield)
	}
}

// Count implements store.Backend.
func (b *Backend) Count(ctx context.Context) (count int, _ error) {
	now, err := b.index(store.Records).snapshot()
	if err != nil {
		return 0, err
	}
	defer func() { _ = now.Close() }()
	for i := range now.segments {
		live := &now.segments[i]
		if live.Tombstones == 0 && !live.hasExpired(now.now) {
			count += live.size()
			continue
		}
		for number := range uint32(live.Items) {
			if live.holds(number) && now.shows(live, number, nil, &err) {
				count++
			}
		}
	}
	return count, errors.Join(err, ctx.Err())
}

// Close implements store.Backend. After a load it waits for the index to finish merging.
func (b *Backend) Close() error {
	b.indexing.Lock()
	defer b.indexing.Unlock()
	var errs []error
	for i := range b.shelves {
		b.shelves[i].writing.Lock()
		if x := b.shelves[i].index.Load(); x != nil { // Opening may have failed before it.
			errs = append(errs, x.close())
		}
		b.shelves[i].writing.Unlock()
	}
	return errors.Join(append(errs, b.journal.close())...)
}
