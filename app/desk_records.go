package app

import (
	"context"
	"time"

	"namesake/app/onfile"
	"namesake/app/onfile/watchlists"
	"namesake/app/people"
	"namesake/app/serve/access"
	"namesake/matching/record"
)

// Delete removes records, and returns those that were not on file.
func (d *Desk) Delete(ctx context.Context, refs []record.Ref) (missing []record.Ref, _ error) {
	result, err := Delete.Ask(ctx, d, onfile.DeleteRequest{Records: refs})
	return result.Missing, err
}

// Delete is the use case of [Desk.Delete].
var Delete = declare(
	UseCase{
		Route: "POST /v1/records/delete", Summary: "Remove records",
		Roles: loaders, Limits: loadLimits, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request onfile.DeleteRequest) (onfile.Deleted, error) {
		o.upkeep.unhurried.Store(true)
		return o.records.Delete(ctx, request.Records)
	})

// Changes returns some thousands of the changes after a cursor, as [people.Feed.Changes] does.
func (d *Desk) Changes(ctx context.Context, since string) (people.ChangePage, error) {
	return listChanges.Ask(ctx, d, changesRequest{since})
}

type changesRequest struct {
	Since string `json:"since,omitempty"`
}

var listChanges = declare(
	UseCase{
		Route: "POST /v1/changes", Summary: "Read the change feed",
		Roles: []access.Role{access.Loader, access.Investigator, access.Operator}, Limits: batchLimits, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, request changesRequest) (people.ChangePage, error) {
		return o.feed.Changes(ctx, request.Since)
	})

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
		return watchlists.Put(ctx, o.store, request.Watchlists)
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
		return watchlists.Remove(ctx, o.store, request.Name)
	})
