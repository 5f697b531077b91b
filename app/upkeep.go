package app

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// upkeep frees the space of expired records and old changes: daily while a desk stays open,
// and on closing after a load. Logs are left to Tidy.
type upkeep struct {
	due     atomic.Bool
	stop    context.CancelFunc
	running sync.WaitGroup
}

func (d *desk) startUpkeep(ctx context.Context) {
	ctx, d.upkeep.stop = context.WithCancel(context.WithoutCancel(ctx))
	d.upkeep.running.Go(func() {
		for wait := time.Hour; ; wait = 24 * time.Hour {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
				d.upkeep.due.Store(d.sweep(ctx) != nil) // Close tries again, and reports a failure
			}
		}
	})
}

func (d *desk) finishUpkeep() error {
	if d.upkeep.stop != nil {
		d.upkeep.stop()
		d.upkeep.running.Wait()
	}
	if !d.upkeep.due.Swap(false) {
		return nil
	}
	// What is left undone for want of the cluster is done next time.
	if err := d.sweep(context.Background()); err != nil && !errors.Is(err, ErrUnreachable) {
		return fmt.Errorf("freeing the space of what has expired: %w", err)
	}
	return nil
}

func (d *desk) sweep(ctx context.Context) error {
	// The store's time, so that a desk with a wrong clock cannot cut a cluster's change feed short.
	now, err := d.store.Now(ctx)
	if err != nil {
		return err
	}
	if err := d.store.Sweep(ctx, now.Time()); err != nil || d.kind != "cluster" || d.replica == nil {
		return err
	}
	return d.store.On(d.replica).Sweep(ctx, now.Time())
}
