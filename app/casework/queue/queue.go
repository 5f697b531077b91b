package queue

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"namesake/app/logs/inquiry"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
)

// Queue holds every case in memory, and follows the store's changes.
// The zero Queue is ready, and is safe for concurrent use.
type Queue struct {
	mu    sync.Mutex
	cases map[string]*cachedCase
	banks map[string]bool
	// corrections change what the cases' ties mean.
	corrections Corrections
	// sorted holds the orders that were asked for, and moved counts the cases put into them since the last was.
	sorted map[Order][]*cachedCase
	moved  int
	// changes counts the cases that have been cached or dropped.
	changes int
	// cursor is how far the change feed of values has been read.
	cursor store.Cursor

	// lapsing is full while a caller looks for lapsed decisions, which holds up no other work.
	lapsing     chan struct{}
	lapsingOnce sync.Once
}

// cachedCase is a case, which is never changed in place, and the words that find it.
type cachedCase struct {
	Case
	words string
}

func (q *Queue) cache(c *Case) {
	const worthSortingAfresh = 1000
	old := q.cases[c.ID]
	if old != nil && old.Version == c.Version {
		return
	}
	fresh := &cachedCase{*c, normalise.Fold(record.Masked(c.Name))}
	q.cases[c.ID] = fresh
	q.changes++
	if c.Bank != "" {
		q.banks[c.Bank] = true
	}
	q.moved++
	if q.moved > worthSortingAfresh {
		q.sorted = nil
	}
	for order, cases := range q.sorted {
		if old != nil {
			place, _ := slices.BinarySearchFunc(cases, old, order.compare)
			cases = slices.Delete(cases, place, place+1)
		}
		place, _ := slices.BinarySearchFunc(cases, fresh, order.compare)
		q.sorted[order] = slices.Insert(cases, place, fresh)
	}
}

// Snapshot is every case at one moment. None of them may be changed.
type Snapshot struct {
	Cases       map[string]*Case
	Corrections Corrections
	// Version differs between two snapshots of one queue unless they are the same.
	Version int
}

// SnapshotSince returns the cases as they are now, or nil if that is as they were in a version.
func (q *Queue) SnapshotSince(ctx context.Context, s *store.Store, version int) (*Snapshot, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.refresh(ctx, s); err != nil || q.changes == version {
		return nil, err
	}
	now := &Snapshot{Cases: make(map[string]*Case, len(q.cases)), Version: q.changes}
	now.Corrections = maps.Clone(q.corrections)
	for id, c := range q.cases {
		now.Cases[id] = &c.Case
	}
	return now, nil
}

// refresh brings the cases up to date.
func (q *Queue) refresh(ctx context.Context, s *store.Store) error {
	if q.cases == nil {
		return q.load(ctx, s)
	}
	err := q.follow(ctx, s)
	if errors.Is(err, store.ErrBehind) {
		return q.load(ctx, s)
	}
	return err
}

func (q *Queue) load(ctx context.Context, s *store.Store) (err error) {
	q.cursor, err = s.Now(ctx)
	if err != nil {
		return err
	}
	q.changes++
	q.cases, q.corrections = nil, Corrections{}
	for correction, err := range inquiry.AllCorrections(ctx, s) {
		if err != nil {
			return err
		}
		q.corrections.add(correction)
	}
	q.cases, q.banks, q.sorted = map[string]*cachedCase{}, map[string]bool{}, nil
	for c, err := range All(ctx, s) {
		if err != nil {
			q.cases = nil
			return err
		}
		q.cache(c)
	}
	return nil
}

func (q *Queue) follow(ctx context.Context, s *store.Store) error {
	for changed, err := range s.ChangedValues(ctx, q.cursor) {
		if err != nil {
			return err
		}
		for _, name := range changed.Things {
			if id, isCase := strings.CutPrefix(name, space); isCase {
				err = q.reread(ctx, s, id)
			} else if id, isCorrection := strings.CutPrefix(name, inquiry.CorrectionSpace); isCorrection {
				err = q.rereadCorrection(ctx, s, id)
			}
			if err != nil {
				return err
			}
		}
		q.cursor = changed.Cursor
	}
	return nil
}

func (q *Queue) rereadCorrection(ctx context.Context, s *store.Store, mistake string) error {
	correction, err := inquiry.CorrectionOf(ctx, s, mistake)
	if err != nil {
		return err
	}
	q.corrections.add(correction)
	q.changes++
	return nil
}

func (q *Queue) reread(ctx context.Context, s *store.Store, id string) error {
	c, err := Get(ctx, s, id)
	if errors.Is(err, ErrUnknown) {
		delete(q.cases, id)
		q.changes++
		q.sorted = nil
		return nil
	}
	if err != nil {
		return err
	}
	q.cache(c)
	return nil
}

// inOrder returns every case, sorted.
func (q *Queue) inOrder(order Order) []*cachedCase {
	q.moved = 0
	if q.sorted == nil {
		q.sorted = map[Order][]*cachedCase{}
	}
	if q.sorted[order] == nil {
		q.sorted[order] = slices.SortedFunc(maps.Values(q.cases), order.compare)
	}
	return q.sorted[order]
}
