package app

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/store"
	"namesake/store/stored"
)

// job is work that a desk does unasked, in the product's name. It never runs on a replica, or twice at once on one
// desk. Other desks of a cluster may be running it too, and it must stop soon after its context ends.
type job struct {
	// name is never changed, since the job's trouble is stored under it.
	name string
	// failure starts the sentence that tells of its trouble, as in "Alerts could not be raised".
	failure string
	every   time.Duration
	// afterChanges has it also run before a command that changed records, lists or cases exits.
	afterChanges bool
	// feedsAlerts has it also run before alerts are listed, and has its trouble shown with them.
	feedsAlerts bool
	run         func(context.Context) error
	// runAtExit, if set, takes the place of run as a command exits.
	runAtExit func(context.Context) error
}

func (j *job) troubleName() string { return "trouble/" + j.name }

func (j *job) describe(cause string) string { return j.failure + ": " + cause + "." }

// repeatJob runs a job until the context ends. It waits first, so that a short command never meets it.
func (o *Opened) repeatJob(ctx context.Context, j job) {
	for wait := min(j.every, firstUpkeep); ; wait = j.every {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
			logTrouble(ctx, j, o.runJob(ctx, j))
		}
	}
}

// runJobsAfterChanges fails nothing that the user asked for. Status reports a job's trouble.
func (o *Opened) runJobsAfterChanges(ctx context.Context) {
	for _, j := range o.jobs() {
		if j.runAtExit != nil {
			j.run = j.runAtExit
		}
		if j.afterChanges {
			logTrouble(ctx, j, o.runJob(ctx, j))
		}
	}
}

func logTrouble(ctx context.Context, j job, err error) {
	if isTrouble(ctx, err) {
		slog.Warn(j.failure, "error", err)
	}
}

// isTrouble is false for work that was only cut short, or that must wait for the store.
func isTrouble(ctx context.Context, err error) bool {
	return err != nil && ctx.Err() == nil && !errors.Is(err, ErrUnreachable) && !errors.Is(err, store.ErrClosed)
}

// runJob runs a job now, and keeps any trouble in the store until a later run finishes.
func (o *Opened) runJob(ctx context.Context, j job) error {
	if o.answering() == ReplicaStore {
		return nil
	}
	shared, _ := o.upkeep.turns.LoadOrStore(j.name, make(chan struct{}, 1))
	turn := shared.(chan struct{})
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// Whoever set it off may be kept to one bank, and the job is not.
	err := j.run(access.With(ctx, &access.Grant{Caller: caller.Product, Role: access.Owner}))
	if err != nil && !isTrouble(ctx, err) {
		return err
	}
	return errors.Join(err, o.keepTrouble(ctx, j, err))
}

func (o *Opened) keepTrouble(ctx context.Context, j job, failure error) error {
	var trouble stored.JobTrouble
	var body []byte
	if failure != nil {
		trouble.Error = failure.Error()
		body = stored.Encode(&trouble)
	}
	kept, _, err := store.Read[stored.JobTrouble](ctx, o.store, j.troubleName())
	if err != nil || kept == trouble {
		return err
	}
	_, err = o.store.Swap(ctx, j.troubleName(), store.AnyVersion, body)
	return err
}

// troubles says in a sentence each why those of some jobs failed that last did.
func (o *Opened) troubles(ctx context.Context, among func(job) bool) (troubles []string, _ error) {
	for _, j := range o.jobs() {
		if !among(j) {
			continue
		}
		kept, _, err := store.Read[stored.JobTrouble](ctx, o.store, j.troubleName())
		if err != nil {
			return nil, err
		}
		if kept.Error != "" {
			troubles = append(troubles, j.describe(kept.Error))
		}
	}
	return troubles, nil
}

func (o *Opened) describeJobs(ctx context.Context, status *Status) (err error) {
	status.Troubles, err = o.troubles(ctx, func(job) bool { return true })
	return err
}
