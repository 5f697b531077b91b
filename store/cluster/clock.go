package cluster

import (
	"context"
	"fmt"
	"sync"
	"time"

	"namesake/store"
)

// serverClock tells the cluster's time, since a desk's own may be hours out.
type serverClock struct {
	mu sync.Mutex
	// told is what a node said when the desk's clock read asked.
	told, asked time.Time
	last        int64
}

// now returns the cluster's time, to the microsecond and never the same twice.
func (b *Backend) now(ctx context.Context) (time.Time, error) {
	const maxAge = 30 * time.Second
	c := &b.clock
	c.mu.Lock()
	defer c.mu.Unlock()
	// The wall clock, unlike the monotonic one, notices when a laptop has slept.
	if time.Since(c.asked) > maxAge || time.Since(c.asked.Round(0)).Abs() > maxAge {
		c.mu.Unlock()
		told, err := column[int64]("SELECT toUnixTimestamp(now()) FROM system.local").all(ctx, b.connection, prompt)
		c.mu.Lock()
		if err != nil {
			return time.Time{}, fmt.Errorf("asking the time: %w", err)
		}
		c.told, c.asked = time.UnixMilli(told[0]), time.Now()
	}
	c.last = max(c.last+1, c.told.Add(time.Since(c.asked)).UnixMicro())
	return time.UnixMicro(c.last), nil
}

// Now implements store.Backend.
func (b *Backend) Now(ctx context.Context) (store.Cursor, error) {
	now, err := b.now(ctx)
	return store.CursorAt(now.Add(-b.settle)), err
}
