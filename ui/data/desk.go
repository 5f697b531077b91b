package data

import (
	"context"

	"namesake/app"
	"namesake/app/files/load"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/app/onfile/watchlists"
	"namesake/app/onfile/watchlists/origins"
	"namesake/app/onfile/watchlists/refresh"
	"namesake/app/people/roster"
	"namesake/app/serve/webhooks"
)

// screenDesk is what this screen asks of a store.
type screenDesk interface {
	Status(ctx context.Context) (app.Status, error)
	Verify(ctx context.Context, repair bool) (onfile.Verification, error)
	AcceptLoss(ctx context.Context) error
	PutWatchlists(ctx context.Context, editions []watchlists.Edition) error
	RemoveWatchlist(ctx context.Context, name string) error
	LoadWatchlistURL(ctx context.Context, request refresh.URLRequest) (refresh.Result, error)
	RefreshWatchlists(ctx context.Context, request refresh.Request) ([]refresh.Result, error)
	ScheduleWatchlists(ctx context.Context, period origins.Period) error
	ForgetWatchlistURL(ctx context.Context, name string) error
	load.Store
	roster.Desk
	Loads(ctx context.Context, query loads.Query) ([]loads.Load, error)
	UndoLoad(ctx context.Context, request onfile.UndoRequest) (onfile.Undone, error)
	SourceSizes(ctx context.Context) (onfile.SourceSizes, error)
	SetSource(ctx context.Context, settings sources.Settings) error
	MoveSources(ctx context.Context, request onfile.MoveRequest) (loads.Load, error)
	RemoveSource(ctx context.Context, name string) (loads.Load, error)
	AddWebhook(ctx context.Context, registration webhooks.Registration) (webhooks.Keyed, error)
	Webhooks(ctx context.Context) ([]webhooks.Webhook, error)
	TestWebhook(ctx context.Context, id string) (webhooks.Trial, error)
	SendWebhooks(ctx context.Context, id string) ([]webhooks.Webhook, error)
	RekeyWebhook(ctx context.Context, id string) (webhooks.Keyed, error)
	RemoveWebhook(ctx context.Context, removal webhooks.Removal) (webhooks.Webhook, error)
}

var _ screenDesk = (*app.Desk)(nil)
