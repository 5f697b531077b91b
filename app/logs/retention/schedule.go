package retention

import (
	"context"
	"errors"
	"sync"
	"time"

	"namesake/app/logs/caller"
	"namesake/store"
	"namesake/store/stored"
)

const (
	day = 24 * time.Hour
	// A run is due a little early, so that a nightly job meets one every night.
	runEvery = 20 * time.Hour
	// A caller in a hurry tries this often, and after trying for mostDelay stays until the run has finished.
	retryEvery = time.Hour
	mostDelay  = 7 * day
	// A desk holds a cluster's turn for leaseLength, and renews it while it works.
	leaseLength = 2 * time.Minute

	sharedProgress = "retention/progress"
	// A replica can write only in the store's own space.
	replicaProgress = "store/retention"
)

// progress is what a store remembers of its runs. Its times are those that the store was told.
type progress struct {
	// Since is when the last finished run began or, before there was one, when a desk first looked.
	Since    time.Time
	Finished store.Moment
	// FirstTry and LastTry are of the runs that have not finished since.
	FirstTry time.Time
	LastTry  time.Time
	// Leased is when a desk of a cluster last said that it was at work.
	Leased    time.Time
	OpenCases int
	Trouble   string

	version store.Version
}

// apart reports whether two times differ by a span either way, since a wrong clock must not put off later runs.
func apart(a, b time.Time, span time.Duration) bool { return a.Sub(b).Abs() >= span }

func (k Keeper) progressName() string {
	if k.Replica {
		return replicaProgress
	}
	return sharedProgress
}

func (k Keeper) readProgress(ctx context.Context, name string) (progress, error) {
	kept, version, err := store.Read[stored.RetentionProgress](ctx, k.Store, name)
	return progress{
		Since: kept.Since.Read(), Finished: store.Moment{Own: kept.FinishedOwn.Read(), Told: kept.FinishedTold.Read()},
		FirstTry: kept.FirstTry.Read(), LastTry: kept.LastTry.Read(), Leased: kept.Leased.Read(),
		OpenCases: kept.OpenCases, Trouble: kept.Trouble, version: version,
	}, err
}

// run is one desk's turn at tidying a store.
type run struct {
	Keeper
	progress
	now store.Moment
}

func (k Keeper) look(ctx context.Context) (r *run, err error) {
	r = &run{Keeper: k}
	r.now, err = k.Store.Time(ctx)
	if err != nil {
		return nil, err
	}
	r.progress, err = k.readProgress(ctx, k.progressName())
	return r, err
}

// save fails with store.ErrConflict if another desk has saved since this one looked.
func (r *run) save(ctx context.Context) error {
	body := stored.Encode(&stored.RetentionProgress{
		Since:       stored.TimeOf(r.Since),
		FinishedOwn: stored.TimeOf(r.Finished.Own), FinishedTold: stored.TimeOf(r.Finished.Told),
		FirstTry: stored.TimeOf(r.FirstTry), LastTry: stored.TimeOf(r.LastTry), Leased: stored.TimeOf(r.Leased),
		OpenCases: r.OpenCases, Trouble: r.Trouble,
	})
	version, err := r.Store.Swap(ctx, r.progressName(), r.version, body)
	if err == nil {
		r.version = version
	}
	return err
}

// claim takes the turn, or fails with store.ErrConflict if another desk has just done so.
func (r *run) claim(ctx context.Context) error {
	if r.Cluster {
		r.Leased = r.now.Told
	}
	if r.FirstTry.IsZero() {
		r.FirstTry = r.now.Told
	}
	r.LastTry = r.now.Told
	return r.save(ctx)
}

// takeTurn does not wait for a desk that has the turn, which may have died. Two runs at once only waste time.
func (k Keeper) takeTurn(ctx context.Context) (*run, error) {
	for {
		r, err := k.look(ctx)
		if err != nil {
			return nil, err
		}
		if err := r.claim(ctx); !errors.Is(err, store.ErrConflict) {
			return r, err
		}
	}
}

// TidyIfDue is Tidy about once a day, under the product's name. It leaves the work to any desk that is at it.
// A time limit other than zero stops the run, for a later one to finish, unless that has gone on for a week.
func (k Keeper) TidyIfDue(ctx context.Context, limit time.Duration) error {
	r, err := k.look(ctx)
	if err != nil {
		return err
	}
	switch now := r.now.Told; {
	case r.version == store.Absent: // The first run is a day off, which leaves time to set the period.
		r.Since = now
		return unlessConflict(r.save(ctx))
	case !apart(now, r.Since, runEvery) && r.FirstTry.IsZero():
		return nil
	case limit > 0 && !apart(now, r.LastTry, retryEvery), !apart(now, r.Leased, leaseLength):
		return nil
	}
	if err := r.claim(ctx); err != nil {
		return unlessConflict(err)
	}
	if limit > 0 && !apart(r.now.Told, r.FirstTry, mostDelay) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	_, err = r.perform(caller.With(ctx, caller.Product))
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func unlessConflict(err error) error {
	if errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}

// perform does the work of a turn that has been claimed, and saves what came of it.
func (r *run) perform(ctx context.Context) (kept Kept, err error) {
	working, stop := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	if r.Cluster {
		renewing.Go(func() { r.renewLease(working) })
	}
	now, err := r.Store.Tick(ctx, false)
	if err == nil {
		kept, err = r.removeAll(ctx, now)
	}
	stop()
	renewing.Wait()

	r.Leased = time.Time{}
	switch {
	case err == nil:
		r.progress = progress{Since: now.Told, Finished: now, OpenCases: kept.OpenCases, version: r.version}
	case ctx.Err() == nil:
		r.Trouble = err.Error()
	}
	return kept, errors.Join(err, unlessConflict(r.save(context.WithoutCancel(ctx))))
}

// renewLease goes on until the work ends, or the turn is lost.
func (r *run) renewLease(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(leaseLength / 4):
		}
		// A renewal that was cut short would leave its version unknown.
		uncut := context.WithoutCancel(ctx)
		now, err := r.Store.Time(uncut)
		if err != nil {
			return
		}
		r.Leased = now.Told
		if err := r.save(uncut); err != nil {
			return
		}
	}
}
