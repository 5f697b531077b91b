package cluster

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
)

// fence stops a desk once its store's secret is being replaced. No request starts unless the manifest was admitted
// a moment ago, and a rotation waits for much longer than that before it changes anything.
type fence struct {
	admit func(store.Manifest) error
	// beforeRequest and afterRequest are how long an admission lasts. The second is for a desk that was held up or
	// asleep, which must not believe that what a rotation has moved is not there.
	beforeRequest, afterRequest time.Duration
	// admitted is when the last admitted manifest was asked for.
	admitted atomic.Pointer[time.Time]
	// read fetches the manifest, past the fence.
	read func(context.Context) (store.Manifest, error)
}

// Fence has every request fail within a tenth of Options.Settle of when admit first would refuse the manifest.
// With nil it lifts the fence.
func (b *Backend) Fence(admit func(store.Manifest) error) {
	if admit == nil {
		b.fence.Store(nil)
		return
	}
	read := func(ctx context.Context) (store.Manifest, error) {
		manifest, _, err := store.ReadManifest(context.WithValue(ctx, pastFenceKey{}, true), b)
		return manifest, err
	}
	b.fence.Store(&fence{admit: admit, beforeRequest: b.settle / 10, afterRequest: b.settle, read: read})
}

type pastFenceKey struct{}

// do is retry behind the fence, which is asked before every attempt.
func (c *connection) do(
	ctx context.Context, limits timeouts, request func(context.Context, *gocql.Session) error,
) error {
	f := c.fence.Load()
	if f == nil || ctx.Value(pastFenceKey{}) != nil {
		return c.retry(ctx, limits, request)
	}
	if err := f.pass(ctx, f.beforeRequest); err != nil {
		return err
	}
	var refusal error
	err := c.retry(ctx, limits, func(attempt context.Context, session *gocql.Session) error {
		// A later attempt may come long after the first.
		refusal = f.pass(ctx, f.afterRequest/2)
		if refusal != nil {
			return nil //nolint:nilerr // which ends the attempts
		}
		return request(attempt, session)
	})
	switch {
	case refusal != nil:
		return refusal
	case err != nil:
		return err
	}
	return f.pass(ctx, f.afterRequest)
}

func (f *fence) pass(ctx context.Context, maxAge time.Duration) error {
	// The wall clock, unlike the monotonic one, notices when a laptop has slept.
	if last := f.admitted.Load(); last != nil && time.Since(*last) < maxAge && time.Since(last.Round(0)).Abs() < maxAge {
		return nil
	}
	asked := time.Now()
	manifest, err := f.read(ctx)
	if err == nil {
		err = f.admit(manifest)
	}
	if err == nil {
		f.admitted.Store(&asked)
	}
	return err
}
