package queue

import (
	"context"
	"time"
)

type backdateKey struct{}

// Backdated returns a context in which a case's history gives a change an earlier time, so that the demo can have a
// past. No request can carry it, and the audit trail keeps the true time.
func Backdated(ctx context.Context, at time.Time) context.Context {
	return context.WithValue(ctx, backdateKey{}, at)
}

// inHistory returns an event as the case keeps it.
func inHistory(ctx context.Context, event Event) Event {
	if at, isBackdated := ctx.Value(backdateKey{}).(time.Time); isBackdated {
		event.At = at
	}
	return event
}
