package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls work for each number from 0 to n, for work too slow and uneven to share out in ranges.
// It returns the first error.
func Each(ctx context.Context, n int, work func(ctx context.Context, i int) error) error {
	return AtOnce(ctx, runtime.GOMAXPROCS(0), n, func(ctx context.Context, i int) error {
		// Others who wait for a core get it between two calls, and not in the middle of one.
		if n > 1 {
			defer runtime.Gosched()
		}
		return work(ctx, i)
	})
}

// AtOnce is Each for work that mostly waits, with at most so many calls under way at a time.
func AtOnce(ctx context.Context, most, n int, work func(ctx context.Context, i int) error) error {
	if n == 1 && ctx.Err() == nil {
		return work(ctx, 0)
	}
	var next atomic.Int64
	worker := func(ctx context.Context) error {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := work(ctx, i); err != nil {
				return err
			}
		}
		return nil
	}
	group, failed := errgroup.WithContext(ctx)
	for range min(most, n) {
		group.Go(func() error { return worker(failed) })
	}
	return group.Wait()
}
