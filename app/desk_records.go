package app

import (
	"context"

	"namesake/app/onfile"
	"namesake/app/people"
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

// Changes returns some thousands of the changes after a cursor, as [people.People.Changes] does.
func (d *Desk) Changes(ctx context.Context, since string) (people.ChangePage, error) {
	return listChanges.Ask(ctx, d, changesRequest{since})
}

type changesRequest struct {
	Since string `json:"since,omitempty"`
}

var listChanges = declare(
	UseCase{
		Route: "POST /v1/changes", Summary: "Read the change feed",
		Roles: loadReaders, Limits: registerLimits, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, request changesRequest) (people.ChangePage, error) {
		return o.people.Changes(ctx, request.Since)
	})
