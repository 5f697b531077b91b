package data

import (
	"context"

	"namesake/app"
	"namesake/app/files/load"
	"namesake/app/onfile"
	"namesake/app/onfile/watchlists"
)

// screenDesk is what this screen asks of a store.
type screenDesk interface {
	Status(ctx context.Context) (app.Status, error)
	Verify(ctx context.Context, repair bool) (onfile.Verification, error)
	AcceptLoss(ctx context.Context) error
	PutWatchlists(ctx context.Context, editions []watchlists.Edition) error
	RemoveWatchlist(ctx context.Context, name string) error
	load.Store
}

var _ screenDesk = (*app.Desk)(nil)
