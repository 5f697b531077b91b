package webhooks

import (
	"context"
	"errors"
	"slices"
	"time"

	"namesake/store"
	"namesake/store/stored"
)

// saveEvery bounds what a kill has sent again, without a write to the store for every notice.
const saveEvery = time.Second

// errRoundOver ends a round that has nothing wrong with it but the receiver, or a change to the webhook.
var errRoundOver = errors.New("the round is over")

// manner is how a round is made.
type manner struct {
	patience time.Duration
	// insists has it ignore any pause, and a receiver's request to stop.
	insists bool
}

// round is one desk's turn at sending a webhook what is waiting, one notice at a time.
type round struct {
	*progress
	manner
	store  *store.Store
	shared bool
	hook   *registered

	// clockOffset turns this desk's time into the store's, on which a cluster's desks agree.
	clockOffset time.Duration
	// saved is zero until the round has claimed the webhook.
	saved time.Time
	// triedSetAside says that those notices have had their turn, and sawRefusal that some are still refused.
	triedSetAside, sawRefusal bool
}

func (r *round) now() time.Time { return time.Now().Add(r.clockOffset) }

// run fails only if the store does. What the receiver did is kept in the progress.
func (r *round) run(ctx context.Context) error {
	moment, err := r.store.Time(ctx)
	if err != nil {
		return err
	}
	r.clockOffset = time.Until(moment.Told)
	r.progress, err = r.hook.readProgress(ctx, r.store)
	if err != nil || r.isLeased(r.now()) || r.isPaused(r.now()) && !r.insists {
		return err
	}
	start := r.through
	err = r.sendAll(ctx)
	if !r.saved.IsZero() || r.through != start {
		err = errors.Join(withoutEnding(err), r.release(ctx))
	}
	return withoutEnding(err)
}

// withoutEnding drops an error that says only that the round is over, or that another desk has taken it over.
func withoutEnding(err error) error {
	if errors.Is(err, errRoundOver) || errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}

func (r *round) sendAll(ctx context.Context) error {
	if r.insists || r.isSetAsideDue(r.now()) {
		if err := r.sendSetAside(ctx); err != nil {
			return err
		}
	}
	for n, err := range r.unread(ctx, r.store) {
		if err != nil {
			return err
		}
		if r.isInLine(&n, r.hook) {
			if err := r.sendInTurn(ctx, &n); err != nil {
				return err
			}
		}
		r.pass(&n.entry, n.isFor(r.hook))
	}
	if r.sawRefusal {
		r.resume()
		r.retrySetAside = r.now().Add(r.backOff())
	}
	return nil
}

// sendInTurn delivers a notice, sets it aside, or ends the round.
func (r *round) sendInTurn(ctx context.Context, n *logged) error {
	// A receiver that has accepted nothing since may have been wholly broken, and then gets its notices in order.
	if r.failures > 0 && !r.triedSetAside {
		if err := r.sendSetAside(ctx); err != nil {
			return err
		}
	}
	failed, err := r.attempt(ctx, n)
	if failed == nil {
		return err
	}
	if !r.maySetAside(failed) {
		r.fail(failed, r.now())
		return errRoundOver
	}
	r.setAside = append(r.setAside, n.entry.Cursor())
	r.refusal, r.sawRefusal = failed.why, true
	return nil
}

func (r *round) sendSetAside(ctx context.Context) error {
	r.triedSetAside = true
	notices, err := r.readSetAside(ctx, r.store)
	if err != nil {
		return err
	}
	r.setAside = stored.Each(notices, func(n logged) store.Cursor { return n.entry.Cursor() })
	for _, n := range notices {
		failed, err := r.attempt(ctx, &n)
		switch {
		case err != nil:
			return err
		case failed == nil:
			r.setAside = slices.DeleteFunc(r.setAside, func(place store.Cursor) bool { return place.ID() == n.entry.ID })
		case failed.mayBeTheMessage():
			r.refusal, r.sawRefusal = failed.why, true
		default:
			r.fail(failed, r.now())
			return errRoundOver
		}
	}
	return nil
}

// attempt returns neither a failure nor an error once the notice is delivered.
func (r *round) attempt(ctx context.Context, n *logged) (*failure, error) {
	m, err := messageOf(n.Notice)
	if err != nil {
		return nil, err
	}
	if err := r.hold(ctx); err != nil {
		return nil, err
	}
	failed := r.hook.post(ctx, m, r.patience)
	switch {
	case failed == nil:
		r.succeed(r.now())
	case ctx.Err() != nil: // It is no fault of the receiver's that this desk is closing.
		return nil, ctx.Err()
	}
	return failed, nil
}

// hold makes sure that the webhook is still as it was read, and still this desk's to send to.
func (r *round) hold(ctx context.Context) error {
	version, err := r.store.Version(ctx, space+r.hook.ID)
	switch {
	case err != nil:
		return err
	case version != r.hook.version:
		return errRoundOver
	case time.Since(r.saved) < saveEvery:
		return nil
	}
	// Only one process holds a local store, so its successor need not wait out a lease.
	if r.shared {
		r.leased = r.now()
	}
	return r.save(ctx)
}

// release saves what came of the round, unless the webhook has been removed.
func (r *round) release(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	version, err := r.store.Version(ctx, space+r.hook.ID)
	if err != nil || version == store.Absent {
		return err
	}
	r.leased = time.Time{}
	return r.save(ctx)
}

// save fails with store.ErrConflict if another desk has saved since this one looked.
func (r *round) save(ctx context.Context) error {
	// A save that was cut short would leave its version unknown.
	version, err := r.store.Swap(context.WithoutCancel(ctx), progressSpace+r.hook.ID, r.version, r.encode())
	if err == nil {
		r.version, r.saved = version, time.Now()
	}
	return err
}
