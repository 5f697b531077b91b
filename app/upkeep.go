package app

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"namesake/store"
)

const (
	// A desk that stays open looks this long after opening, and then every upkeepEvery, for tidying that is due.
	firstUpkeep = time.Minute
	upkeepEvery = time.Hour
	// closingLimit is what a short command, such as one check, gives to tidying once it has answered.
	closingLimit = 250 * time.Millisecond
)

// upkeep has retention run by itself: in the background while a desk stays open, and as it closes.
type upkeep struct {
	// unhurried is set by a load, a deletion or a sync, after which closing has no time limit.
	unhurried atomic.Bool
	// tidying admits one run at a time.
	tidying sync.Mutex
	stop    context.CancelFunc
	running sync.WaitGroup
}

func (d *desk) startUpkeep(ctx context.Context) {
	ctx, d.upkeep.stop = context.WithCancel(context.WithoutCancel(ctx))
	d.upkeep.running.Go(func() {
		for wait := firstUpkeep; ; wait = upkeepEvery {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
				d.tidyIfDue(ctx, 0)
			}
		}
	})
}

// FinishUpkeep does now the tidying that closing a desk from Open would do, for a caller that goes on
// answering other commands until then.
func FinishUpkeep(opened Desk) { opened.(maskingDesk).finishUpkeep() }

func (d *desk) finishUpkeep() {
	if d.upkeep.stop != nil {
		d.upkeep.stop()
		d.upkeep.running.Wait()
	}
	limit := closingLimit
	if d.upkeep.unhurried.Swap(false) {
		limit = 0
	}
	d.tidyIfDue(context.Background(), limit)
}

// tidyIfDue fails nothing that the user asked for. Status reports its trouble until a later run finishes.
func (d *desk) tidyIfDue(ctx context.Context, limit time.Duration) {
	d.upkeep.tidying.Lock()
	defer d.upkeep.tidying.Unlock()
	for _, keeper := range d.keepers() {
		err := keeper.TidyIfDue(ctx, limit)
		if err != nil && ctx.Err() == nil && !errors.Is(err, ErrUnreachable) && !errors.Is(err, store.ErrClosed) {
			slog.Warn("what is past keeping could not be removed", "error", err)
		}
	}
}
