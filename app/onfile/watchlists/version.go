package watchlists

import (
	"context"

	"namesake/store"
)

// Version changes whenever the lists in force do, and is store.Absent while there is none.
func Version(ctx context.Context, s *store.Store) (store.Version, error) {
	return s.Version(ctx, catalogName)
}
