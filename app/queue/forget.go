package queue

import (
	"context"
	"time"

	"namesake/store"
)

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
