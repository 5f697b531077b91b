package app

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"namesake/app/logs/retention"
	"namesake/app/people/screening"
	"namesake/app/serve/access"
)

const (
	// A desk that stays open looks this long after opening, and then every upkeepEvery, for tidying that is due.
	firstUpkeep = time.Minute
	upkeepEvery = time.Hour
	// closingLimit is what a short command, such as one check, gives to tidying, and to the chain, once it has answered.
	closingLimit = 250 * time.Millisecond
)

// jobs lists the background jobs. Those that run as a command exits do so in this order.
func (o *Opened) jobs() []job {
	return []job{
		{
			name: "people", failure: "The list of people could not be brought up to date", every: 10 * time.Minute,
			run: o.online.register.KeepUp,
		},
		o.approvalsJob(),
		// Jobs that fetch lists come first, then those that raise alerts, then those that deliver notices.
		o.refreshJob(),
		o.disputesJob(),
		o.screeningJob(new(access.Grant), new(screening.Report)),
		o.alertsJob(),
		o.webhooksJob(),
		o.looksJob(),
		o.chainJob(),
	}
}

// upkeep has retention and the jobs run by themselves: in the background while a desk stays open, and as it closes.
type upkeep struct {
	// unhurried is set by a load, a deletion or a sync, after which closing has no time limit.
	unhurried atomic.Bool
	// changed is set by a change to records, lists or cases, after which closing runs the jobs that follow changes.
	changed atomic.Bool
	// turns holds, by a job's name, a channel that is full while the job runs.
	turns sync.Map
	// tidying admits one run at a time.
	tidying sync.Mutex
	stop    context.CancelFunc
	running sync.WaitGroup
}

func (o *Opened) startUpkeep(ctx context.Context) {
	ctx, o.upkeep.stop = context.WithCancel(context.WithoutCancel(ctx))
	for _, j := range o.jobs() {
		o.upkeep.running.Go(func() { o.repeatJob(ctx, j) })
	}
	o.upkeep.running.Go(func() {
		for wait := firstUpkeep; ; wait = upkeepEvery {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
				o.tidyIfDue(ctx, 0)
			}
		}
	})
}

// FinishUpkeep does now the work that Close would do, for a caller that goes on answering others until then.
func (o *Opened) FinishUpkeep() {
	if o.upkeep.stop != nil {
		o.upkeep.stop()
		o.upkeep.running.Wait()
	}
	changed := o.upkeep.changed.Swap(false)
	if changed {
		o.runJobsAfterChanges(context.Background())
	}
	limit := closingLimit
	if o.upkeep.unhurried.Swap(false) {
		limit = 0
	}
	o.tidyIfDue(context.Background(), limit)
	o.runJobWithin(o.chainJob(), limit)
}

// runJobWithin leaves to a later run what a time limit, unless it is zero, cuts short.
func (o *Opened) runJobWithin(j job, limit time.Duration) {
	ctx := context.Background()
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	logTrouble(ctx, j, o.runJob(ctx, j))
}

// tidyIfDue fails nothing that the user asked for. Status reports its trouble until a later run finishes.
func (o *Opened) tidyIfDue(ctx context.Context, limit time.Duration) {
	o.upkeep.tidying.Lock()
	defer o.upkeep.tidying.Unlock()
	for _, keeper := range o.keepers() {
		err := keeper.TidyIfDue(ctx, limit)
		if isTrouble(ctx, err) {
			slog.Warn("Data older than the retention period could not be removed", "error", err)
		}
	}
}

// tidy is a run that someone has asked for.
func (o *Opened) tidy(ctx context.Context, options retention.Options) (kept retention.Kept, err error) {
	keepers := o.keepers()
	main := keepers[len(keepers)-1]
	if main.Replica && options != (retention.Options{}) {
		return kept, o.errReadOnly()
	}
	o.upkeep.tidying.Lock()
	defer o.upkeep.tidying.Unlock()
	if err := main.Settle(ctx, options); err != nil {
		return kept, err
	}
	for _, keeper := range keepers {
		kept, err = keeper.Tidy(ctx)
		if err != nil {
			break
		}
	}
	return kept, err
}

// keepers returns one for the replica, if there is one, and then one for the store itself, if that is at hand.
// Each is tied to its own back end, so that an outage cannot move a run from one to the other.
func (c *connection) keepers() []retention.Keeper {
	if c.replica == nil {
		return []retention.Keeper{{Store: c.store, Cluster: c.kind == ClusterStore}}
	}
	keepers := []retention.Keeper{{Store: c.store.On(c.replica), Replica: true}}
	if c.kind != ClusterStore {
		return keepers
	}
	if cluster := c.link.Cluster(); cluster != nil {
		keepers = append(keepers, retention.Keeper{Store: c.store.On(cluster), Cluster: true})
	}
	return keepers
}
