package queue

import (
	"context"
	"iter"

	"namesake/store"
)

// All yields every case, straight from the store.
func All(ctx context.Context, s *store.Store) iter.Seq2[*Case, error] {
	return store.Converted(s.Values(ctx, space), caseFrom)
}

// Removal returns the write that removes the case, provided that nobody has changed it since it was read.
func (c *Case) Removal() store.Swap {
	return store.Swap{Name: space + c.ID, Old: store.Version(c.Version)}
}
