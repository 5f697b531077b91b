package dispute

import (
	"context"
	"iter"
	"time"

	"namesake/matching/record"
	"namesake/store"
)

// WithItem is a dispute and the record that it is about, which may no longer be on file.
type WithItem struct {
	Dispute
	Item *record.Record
}

// AllWithItems yields every dispute as it stands, with whole tax IDs, whoever is asking.
func AllWithItems(ctx context.Context, s *store.Store) iter.Seq2[WithItem, error] {
	return store.Converted(all(ctx, s), func(v *versioned) (WithItem, error) {
		return WithItem{v.asOf(time.Now()), &v.item}, nil
	})
}
