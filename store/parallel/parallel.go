// Package parallel spreads a loop over every core.
package parallel

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Ranges calls work on ranges that together cover 0 to n, and returns the first error.
func Ranges(ctx context.Context, n int, work func(from, to int) error) error {
	const size = 512
	if n <= size && ctx.Err() == nil {
		return work(0, n)
	}
	group, failed := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for from := 0; from < n; from += size {
		group.Go(func() error {
			if err := failed.Err(); err != nil {
				return err
			}
			return work(from, min(from+size, n))
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
