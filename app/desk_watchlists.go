package app

import (
	"context"
	"log/slog"
	"time"

	"namesake/app/onfile/watchlists"
	"namesake/app/onfile/watchlists/origins"
	"namesake/app/onfile/watchlists/refresh"
)

// PutWatchlists replaces the lists of the same names, all in one step, and leaves any others.
func (d *Desk) PutWatchlists(ctx context.Context, editions []watchlists.Edition) error {
	return PutWatchlists.do(ctx, d, editionsRequest{editions})
}

type editionsRequest struct {
	Watchlists []watchlists.Edition `json:"watchlists"`
}

// PutWatchlists is the use case of [Desk.PutWatchlists].
var PutWatchlists = declareAction(
	UseCase{
		Route: "POST /v1/watchlists", Summary: "Replace watchlists", Roles: operators, NeedsStoreItself: true,
		// A watchlist is sent whole, since it replaces its last edition in one step.
		Limits: Limits{Bytes: 512 << 20, Time: time.Hour, heavy: true},
	},
	func(ctx context.Context, o *Opened, request editionsRequest) error {
		defer o.checker.ForgetOrigins()
		if err := watchlists.Put(ctx, o.store, request.Watchlists); err != nil {
			return err
		}
		return origins.NoteLoadByHand(ctx, o.store, request.Watchlists)
	})

// RemoveWatchlist stops screening against a list.
func (d *Desk) RemoveWatchlist(ctx context.Context, name string) error {
	return removeWatchlist.do(ctx, d, watchlistRequest{name})
}

type watchlistRequest struct {
	Name string `json:"name"`
}

var removeWatchlist = declareAction(
	UseCase{
		Route: "POST /v1/watchlists/remove", Summary: "Stop screening against a list",
		Roles: operators, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request watchlistRequest) error {
		defer o.checker.ForgetOrigins()
		// The URL goes first, or a refresh could bring the list back.
		if err := origins.Forget(ctx, o.store, request.Name); err != nil {
			return err
		}
		return watchlists.Remove(ctx, o.store, request.Name)
	})

// downloadLimits give a small request the time to download several lists.
var downloadLimits = Limits{Bytes: LightLimits.Bytes, Time: 2 * time.Hour, heavy: true}

// LoadWatchlistURL has the desk that holds the store download a list, and remember its URL.
func (d *Desk) LoadWatchlistURL(ctx context.Context, request refresh.URLRequest) (refresh.Result, error) {
	return loadWatchlistURL.Ask(ctx, d, request)
}

var loadWatchlistURL = declare(
	UseCase{
		Route: "POST /v1/watchlists/download", Summary: "Load a watchlist from a URL, and remember the URL",
		Roles: operators, Limits: downloadLimits, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request refresh.URLRequest) (refresh.Result, error) {
		defer o.checker.ForgetOrigins()
		return refresh.FromURL(ctx, o.store, &request)
	})

// RefreshWatchlists downloads lists again. A download that fails is a result, and not an error.
func (d *Desk) RefreshWatchlists(ctx context.Context, request refresh.Request) ([]refresh.Result, error) {
	return RefreshWatchlists.Ask(ctx, d, request)
}

// RefreshWatchlists is the use case of [Desk.RefreshWatchlists].
var RefreshWatchlists = declare(
	UseCase{
		Route: "POST /v1/watchlists/refresh", Summary: "Download again the watchlists that have URLs",
		Roles: operators, Limits: downloadLimits, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request refresh.Request) ([]refresh.Result, error) {
		defer o.checker.ForgetOrigins()
		return refresh.Now(ctx, o.store, request)
	})

// ScheduleWatchlists sets how often the lists that have URLs are refreshed.
func (d *Desk) ScheduleWatchlists(ctx context.Context, period origins.Period) error {
	return scheduleWatchlists.do(ctx, d, scheduleRequest{period})
}

type scheduleRequest struct {
	// Period is 0 to turn the schedule off.
	Period origins.Period `json:"every_minutes"`
}

var scheduleWatchlists = declareAction(
	UseCase{
		Route: "POST /v1/watchlists/schedule", Summary: "Set how often watchlists are refreshed",
		Roles: operators, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request scheduleRequest) error {
		defer o.checker.ForgetOrigins()
		return origins.SetSchedule(ctx, o.store, request.Period)
	})

// ForgetWatchlistURL stops refreshing a list, and leaves its edition in force.
func (d *Desk) ForgetWatchlistURL(ctx context.Context, name string) error {
	return forgetWatchlistURL.do(ctx, d, watchlistRequest{name})
}

var forgetWatchlistURL = declareAction(
	UseCase{
		Route: "POST /v1/watchlists/forget-url", Summary: "Stop refreshing a watchlist",
		Roles: operators, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request watchlistRequest) error {
		defer o.checker.ForgetOrigins()
		return origins.Forget(ctx, o.store, request.Name)
	})

// refreshJob downloads nothing while the schedule is off. A failed download is kept with its list, not as trouble.
func (o *Opened) refreshJob() job {
	return job{
		name: "refresh-watchlists", failure: "Watchlists could not be refreshed", every: time.Minute,
		run: func(ctx context.Context) error {
			results, err := refresh.Due(ctx, o.store)
			for _, result := range results {
				switch result.Outcome {
				case refresh.Replaced:
					o.upkeep.changed.Store(true)
				case refresh.Failed:
					slog.Warn("A watchlist could not be refreshed, so it keeps its old edition",
						"list", result.Name, "error", result.Error)
				}
			}
			return err
		},
	}
}
