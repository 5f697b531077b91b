package origins

import (
	"cmp"
	"context"
	"time"

	"namesake/store"
	"namesake/store/stored"
)

const (
	// retryGrace lets the retries mend a short outage before every officer is told of it.
	retryGrace = time.Hour
	// leastUnconfirmed allows for a day on which no desk is open.
	leastUnconfirmed = 2 * Day
	// mostUnscheduled allows a refresh by hand or by cron once a week.
	mostUnscheduled = 8 * Day
)

// isStale reports whether a list's refresh is overdue and has failed, or its edition has long gone unconfirmed.
func isStale(origin *stored.Origin, period Period, now time.Time) bool {
	age := now.Sub(origin.Confirmed.Read())
	switch {
	case origin.Failures > 0:
		return age > cmp.Or(period, Day).duration()+retryGrace
	case period == Off:
		return age > mostUnscheduled.duration()
	}
	return age > max(2*period, leastUnconfirmed).duration()
}

// Watch tells checks which lists have gone stale. It is safe for concurrent use.
type Watch struct {
	origins *store.ValueCache[stored.Origins]
}

// NewWatch returns a watch for one store.
func NewWatch() Watch {
	return Watch{store.NewStoredCache[stored.Origins](valueName, store.SettingsLag)}
}

// Stale returns the lists that are stale at a time.
func (w Watch) Stale(ctx context.Context, s *store.Store, now time.Time) (stale []State, _ error) {
	all, err := w.origins.Get(ctx, s)
	period := Period(all.EveryMinutes)
	for i := range all.Lists {
		if origin := &all.Lists[i]; isStale(origin, period, now) {
			stale = append(stale, stateOf(origin, period, now))
		}
	}
	return stale, err
}

// Forget has the next check ask the store. Call it after changing an origin.
func (w Watch) Forget() { w.origins.Forget() }
