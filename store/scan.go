package store

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"namesake/matching/record"
)

// EachBatch visits every record on file, in batches and in no particular order, from a goroutine for each core.
// Records that are not wanted are passed over unread. With no wanted, all are.
func (s *Store) EachBatch(
	ctx context.Context, wanted func(Key) bool, visit func(context.Context, []*record.Record) error,
) error {
	isUnwanted := func(item Item) bool { return !wanted(s.sealer.veil.show(item.Key)) }
	group, failed := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for items, err := range s.backend.Scan(failed, Records) {
		if err != nil {
			group.Go(func() error { return err })
			break
		}
		group.Go(func() error {
			if wanted != nil {
				items = slices.DeleteFunc(slices.Clone(items), isUnwanted)
			}
			records, err := s.openRecords(items)
			if err != nil {
				return err
			}
			return visit(failed, slices.DeleteFunc(records, func(r *record.Record) bool { return r == nil }))
		})
	}
	return group.Wait()
}
