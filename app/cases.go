package app

import (
	"context"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
)

// Cases is the investigators' queue, and what they decide. On a replica it can only be read.
type Cases interface {
	// Queue returns a page of cases.
	Queue(ctx context.Context, query queue.Query) (queue.Page, error)
	// ChangeCase takes, releases, notes, closes or reopens a case, or fails with ErrConflict if it has changed unseen.
	ChangeCase(ctx context.Context, change queue.Change) (*queue.Case, error)
	// Decide makes a decision that later checks honour, or fails with ErrConflict if it would overrule one unseen.
	Decide(ctx context.Context, request decision.Request) (decision.Decision, error)
	// Undo takes a decision back, or fails with decision.ErrUnknown.
	Undo(ctx context.Context, decisionID string) (decision.Decision, error)
}

// Queue implements Cases.
func (d *desk) Queue(ctx context.Context, query queue.Query) (queue.Page, error) {
	// After a very large load, an investigator gets the queue as it stands rather than a long wait.
	const longestWait = 3 * time.Second
	var moreMayReopen bool
	if !d.offline() {
		done, err := d.queue().RequeueLapsed(ctx, d.store, longestWait)
		if err != nil {
			return queue.Page{}, err
		}
		moreMayReopen = !done
	}
	page, err := d.queue().List(ctx, d.store, query)
	page.ReadOnly, page.MoreMayReopen = d.offline(), moreMayReopen
	return page, err
}

// ChangeCase implements Cases.
func (d *desk) ChangeCase(ctx context.Context, change queue.Change) (*queue.Case, error) {
	if d.offline() {
		return nil, d.readOnly()
	}
	return queue.Apply(ctx, d.store, change)
}

// Decide implements Cases.
func (d *desk) Decide(ctx context.Context, request decision.Request) (decision.Decision, error) {
	if d.offline() {
		return decision.Decision{}, d.readOnly()
	}
	return queue.Decide(ctx, d.store, request)
}

// Undo implements Cases.
func (d *desk) Undo(ctx context.Context, decisionID string) (decision.Decision, error) {
	if d.offline() {
		return decision.Decision{}, d.readOnly()
	}
	return decision.Undo(ctx, d.store, decisionID)
}

func (d *desk) queue() *queue.Queue {
	if d.offline() {
		return &d.offlineQueue
	}
	return &d.onlineQueue
}
