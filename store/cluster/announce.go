package cluster

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
)

// announcement is a change whose writes are under way.
//
// Before them it is logged as pending, and after them it is logged again and the pending entry removed.
// Readers pass over a pending entry until it has settled. One that is still there by then was left by a
// writer that died, and counts as a change. So no write may start long after its announcement.
type announcement struct {
	backend *Backend
	change  store.LogEntry
	lane    byte

	mu sync.Mutex
	// pending is the latest entry, logged when the desk's clock read made.
	pending store.LogEntry
	made    time.Time
}

// announced runs the n writes that a change reports, side by side.
func (b *Backend) announced(
	ctx context.Context, change store.LogEntry, n int, write func(context.Context, int, *announcement) error,
) error {
	a := &announcement{backend: b, change: change, lane: b.chooser.next()}
	if err := each(ctx, n, func(ctx context.Context, i int) error { return write(ctx, i, a) }); err != nil {
		return err
	}
	if _, err := b.logChange(ctx, change, a.lane, false); err != nil {
		return err
	}
	if a.made.IsZero() {
		return nil
	}
	return b.deleteEntry(ctx, &a.pending, a.lane)
}

// unannounced lets a write go ahead with no entry in a change log.
func (b *Backend) unannounced() *announcement {
	return &announcement{backend: b, made: time.Now().Add(longestLoad)}
}

// do is connection.do, with the announcement renewed before any attempt for which it is too old.
func (a *announcement) do(
	ctx context.Context, limits timeouts, request func(context.Context, *gocql.Session) error,
) error {
	return a.backend.do(ctx, limits, func(ctx context.Context, session *gocql.Session) error {
		if err := a.renew(ctx); err != nil {
			return err
		}
		return request(ctx, session)
	})
}

func (a *announcement) renew(ctx context.Context) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Since(a.made) < a.backend.settle/4 {
		return nil
	}
	began := time.Now()
	pending, err := a.backend.logChange(ctx, a.change, a.lane, true)
	if err == nil {
		a.pending, a.made = pending, began
	}
	return err
}

// logChange logs a change at the present time, and again if that took too long to be sure of being read.
func (b *Backend) logChange(
	ctx context.Context, change store.LogEntry, lane byte, pending bool,
) (store.LogEntry, error) {
	for {
		now, err := b.now(ctx)
		if err != nil {
			return change, err
		}
		change.Recorded = now
		if err := b.writeEntry(ctx, &change, lane, pending, now); err != nil {
			return change, err
		}
		inTime, err := b.isYoung(ctx, now)
		if err != nil || inTime {
			return change, err
		}
	}
}

// isYoung says whether an entry recorded at a time can still be written without any reader having passed it.
func (b *Backend) isYoung(ctx context.Context, recorded time.Time) (bool, error) {
	now, err := b.now(ctx)
	return now.Sub(recorded) < b.settle/2, err
}

// ChangesFollowWrites says whether a change that can be read is sure to have had its writes arrive.
// That is so unless it may have come from another data center.
func (b *Backend) ChangesFollowWrites(ctx context.Context) (bool, error) {
	centres, err := column[string]("SELECT data_center FROM system.peers").all(ctx, b.connection, prompt)
	return !slices.ContainsFunc(centres, func(centre string) bool { return centre != b.DataCenter }), err
}
