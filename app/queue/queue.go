package queue

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"namesake/app/decision"
	"namesake/matching/normalise"
	"namesake/store"
)

// Queue holds every case in memory, and follows the store's changes. The zero Queue is ready, and is safe for concurrent use.
type Queue struct {
	mu     sync.Mutex
	cases  map[string]*held
	sorted map[Order][]*held
	// values and records are how far each change feed has been read.
	values, records store.Cursor
}

// held is a case, which is never changed in place, and the words that find it.
type held struct {
	*Case
	words string
}

func (q *Queue) hold(c *Case) {
	if old := q.cases[c.ID]; old == nil || old.Version != c.Version {
		q.cases[c.ID], q.sorted = &held{c, normalise.Fold(c.Name)}, nil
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
	if q.values, err = s.Now(ctx); err != nil {
		return err
	}
	q.cases, q.sorted = map[string]*held{}, nil
	for value, err := range s.Values(ctx, space) {
		var c *Case
		if err == nil {
			c, err = caseFrom(value)
		}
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

// RequeueLapsed brings back the cases whose decisions were about records that have changed.
// A load reads nothing per record, so this is done when the queue is next looked at.
func (q *Queue) RequeueLapsed(ctx context.Context, s *store.Store) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	now, err := s.Now(ctx)
	if err != nil {
		return err
	}
	loaded := q.records == store.Cursor{}
	for range s.ChangeLog(ctx, store.Records.Changes(), q.records) {
		loaded = true // an error, such as being too far behind, is as good a reason to look
		break
	}
	if loaded {
		err = decision.Lapse(ctx, s, func(d *decision.Decision) error { return requeue(ctx, s, d) })
	}
	if errors.Is(err, store.ErrConflict) { // another desk is doing the same; what it leaves is done next time
		return nil
	}
	if err == nil {
		q.records = now
	}
	return err
}

// inOrder returns every case, sorted.
func (q *Queue) inOrder(order Order) []*held {
	if q.sorted == nil {
		q.sorted = map[Order][]*held{}
	}
	if q.sorted[order] == nil {
		q.sorted[order] = slices.SortedFunc(maps.Values(q.cases), order.compare)
	}
	return q.sorted[order]
}

// Forget removes the cases of applications made before a time, whose inquiries are going too.
func (q *Queue) Forget(ctx context.Context, s *store.Store, before time.Time) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.refresh(ctx, s); err != nil {
		return err
	}
	var removals []store.Swap
	for _, c := range q.cases {
		if c.At.Before(before) {
			removals = append(removals, store.Swap{Name: space + c.ID, Old: store.Version(c.Version)})
		}
	}
	_, err := s.Commit(ctx, store.Write{Swaps: removals})
	return err
}
