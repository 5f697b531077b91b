package register

import (
	"context"
	"errors"
	"slices"
	"time"

	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// A save writes its changed parts under new names, and then swaps the head, so an edition is whole or not there.
const (
	partSpace  = "people-part/"
	writeSpace = "people-write/"
	// abandonedAfter is far longer than any save takes, even if the clock jumps meanwhile.
	abandonedAfter = store.LongestPause + 24*time.Hour
	// partsPerCommit comes to a few megabytes.
	partsPerCommit = 32
)

// save makes the edition the store's, with some entries, or fails with store.ErrConflict if another desk was first.
func (e *Edition) save(ctx context.Context, entries []store.LogEntry) error {
	now, err := e.store.Time(ctx)
	if err != nil {
		return err
	}
	write := stored.RegisterWrite{ID: store.NewID().String(), Started: stored.TimeOf(now.Own)}
	before := partNames(&e.head)
	var people, holders, counts []unsavedPart
	people, e.head.People = e.people.rename(write.ID + "/p")
	holders, e.head.Holders = e.holders.rename(write.ID + "/h")
	counts, e.head.Counts = e.counts.rename(write.ID + "/c")
	unsaved := slices.Concat(people, holders, counts)

	after := partNames(&e.head)
	write.Parts = stored.Each(unsaved, func(p unsavedPart) string { return p.name })
	for name := range before {
		if !after[name] {
			write.Parts = append(write.Parts, name)
		}
	}
	if err := e.writeParts(ctx, &write, unsaved); err != nil {
		return err
	}
	e.version, err = e.store.Swap(ctx, headName, e.version, stored.Encode(&e.head), entries...)
	if len(write.Parts) > 0 && (err == nil || errors.Is(err, store.ErrConflict)) {
		// What a failure here leaves behind goes with a later save.
		_ = sweep(ctx, e.store, write.ID, now.Own)
	}
	return err
}

func partNames(head *stored.Register) map[string]bool {
	names := map[string]bool{}
	for _, p := range slices.Concat(head.People, head.Holders, head.Counts) {
		names[p.Name] = true
	}
	delete(names, "")
	return names
}

func (e *Edition) writeParts(ctx context.Context, write *stored.RegisterWrite, unsaved []unsavedPart) error {
	if len(write.Parts) == 0 {
		return nil
	}
	if _, err := e.store.Swap(ctx, writeSpace+write.ID, store.AnyVersion, stored.Encode(write)); err != nil {
		return err
	}
	return putEach(ctx, e.store, unsaved, func(p unsavedPart) store.Swap {
		return store.Swap{Name: partSpace + p.name, Old: store.AnyVersion, Body: p.encode()}
	})
}

func putEach[T any](ctx context.Context, s *store.Store, all []T, swapOf func(T) store.Swap) error {
	const commitsAtOnce = 4
	commits := slices.Collect(slices.Chunk(all, partsPerCommit))
	return parallel.AtOnce(ctx, commitsAtOnce, len(commits), func(ctx context.Context, i int) error {
		_, err := s.Commit(ctx, store.Write{Swaps: stored.Each(commits[i], swapOf)})
		return err
	})
}

// sweep removes the unused parts of a save that has ended, and of any that was abandoned long ago.
func sweep(ctx context.Context, s *store.Store, ended string, now time.Time) error {
	var writes []stored.RegisterWrite
	for write, err := range store.ReadAll[stored.RegisterWrite](ctx, s, writeSpace) {
		if err != nil {
			return err
		}
		if write.ID == ended || now.Sub(write.Started.Read()) > abandonedAfter {
			writes = append(writes, write)
		}
	}
	head, _, err := store.Read[stored.Register](ctx, s, headName)
	if err != nil {
		return err
	}
	inUse := partNames(&head)
	for _, write := range writes {
		unused := slices.DeleteFunc(write.Parts, func(name string) bool { return inUse[name] })
		err := putEach(ctx, s, unused, func(name string) store.Swap {
			return store.Swap{Name: partSpace + name, Old: store.AnyVersion}
		})
		if err != nil {
			return err
		}
		if _, err := s.Swap(ctx, writeSpace+write.ID, store.AnyVersion, nil); err != nil {
			return err
		}
	}
	return nil
}
