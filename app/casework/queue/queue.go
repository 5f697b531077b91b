package queue

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"namesake/app/casework/decision"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
)

// Queue holds every case in memory, and follows the store's changes.
// The zero Queue is ready, and is safe for concurrent use.
type Queue struct {
	mu    sync.Mutex
	cases map[string]*held
	banks map[string]bool
	// sorted holds the orders that were asked for, and moved counts the cases put into them since the last was.
	sorted map[Order][]*held
	moved  int
	// values is how far their change feed has been read.
	values store.Cursor

	// lapsing is full while a caller looks for lapsed decisions, which holds up no other work.
	lapsing     chan struct{}
	lapsingOnce sync.Once
}

// held is a case, which is never changed in place, and the words that find it.
type held struct {
	Case
	words string
}

func (q *Queue) hold(c *Case) {
	const worthSortingAfresh = 1000
	old := q.cases[c.ID]
	if old != nil && old.Version == c.Version {
		return
	}
	fresh := &held{*c, normalise.Fold(record.Masked(c.Name))}
	q.cases[c.ID] = fresh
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
	q.values, err = s.Now(ctx)
	if err != nil {
		return err
	}
	q.cases, q.banks, q.sorted = map[string]*held{}, map[string]bool{}, nil
	for c, err := range All(ctx, s) {
		if err != nil {
			q.cases = nil
			return err
		}
		q.hold(c)
	}
	return nil
}

func (q *Queue) follow(ctx context.Context, s *store.Store) error {
	for changed, err := range s.ChangedValues(ctx, q.values) {
		for i := 0; i < len(changed.Things) && err == nil; i++ {
			if id, isCase := strings.CutPrefix(changed.Things[i], space); isCase {
				err = q.reread(ctx, s, id)
			}
		}
		if err != nil {
			return err
		}
		q.values = changed.Cursor
	}
	return nil
}

func (q *Queue) reread(ctx context.Context, s *store.Store, id string) error {
	c, err := Get(ctx, s, id)
	if errors.Is(err, ErrUnknown) {
		delete(q.cases, id)
		q.sorted = nil
		return nil
	}
	if err == nil {
		q.hold(c)
	}
	return err
}

// RequeueLapsed brings back the cases whose decisions were about records that have changed, and reports whether
// it got through them all in the time allowed. A load reads nothing per record, so this is done when the queue is
// next looked at.
func (q *Queue) RequeueLapsed(ctx context.Context, s *store.Store, allowed time.Duration) (done bool, _ error) {
	stopAfter := time.Now().Add(allowed)
	q.lapsingOnce.Do(func() { q.lapsing = make(chan struct{}, 1) })
	select {
	case q.lapsing <- struct{}{}:
		defer func() { <-q.lapsing }()
	case <-time.After(allowed):
		return false, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
	return decision.Lapse(ctx, s, stopAfter, requeue)
}

// Decide makes a decision. If a load changed one of its records meanwhile, it lapses at once, since
// RequeueLapsed may have passed that change already.
func Decide(ctx context.Context, s *store.Store, request decision.Request) (decision.Decision, error) {
	made, err := decision.Make(ctx, s, request)
	if err != nil {
		return decision.Decision{}, err
	}
	return made, decision.LapseOne(ctx, s, made.ID, requeue)
}

// inOrder returns every case, sorted.
func (q *Queue) inOrder(order Order) []*held {
	q.moved = 0
	if q.sorted == nil {
		q.sorted = map[Order][]*held{}
	}
	if q.sorted[order] == nil {
		q.sorted[order] = slices.SortedFunc(maps.Values(q.cases), order.compare)
	}
	return q.sorted[order]
}
