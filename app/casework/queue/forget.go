package queue

import (
	"context"
	"iter"

	"namesake/store"
)

// All yields every case, straight from the store.
func All(ctx context.Context, s *store.Store) iter.Seq2[*Case, error] {
	return func(yield func(*Case, error) bool) {
		for value, err := range s.Values(ctx, space) {
			var c *Case
			if err == nil {
				c, err = caseFrom(value)
			}
			if !yield(c, err) || err != nil {
				return
			}
		}
	}
}

// Removal returns the write that removes the case, provided that nobody has changed it since it was read.
func (c *Case) Removal() store.Swap {
	return store.Swap{Name: space + c.ID, Old: store.Version(c.Version)}
}
