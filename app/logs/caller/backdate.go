package caller

import (
	"context"
	"time"
)

type backdateKey struct{}

// Backdated returns a context in which a case's history gives what the caller does an earlier time, so that the demo
// can have a past. No request can carry it, and the audit trail keeps the true time.
func Backdated(ctx context.Context, at time.Time) context.Context {
	return context.WithValue(ctx, backdateKey{}, at)
}

// TimeInHistory returns the time that a case's history gives to what the caller does now.
func TimeInHistory(ctx context.Context) time.Time {
	if at, isBackdated := ctx.Value(backdateKey{}).(time.Time); isBackdated {
		return at
	}
	return time.Now()
}
