package app

import (
	"context"

	"namesake/app/check/recent"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
)

// RecentChecks returns a page of the caller's checks, or of their bank's, the latest first.
func (d *Desk) RecentChecks(ctx context.Context, query recent.Query) (recent.Page, error) {
	return RecentChecks.Ask(ctx, d, query)
}

// RecentChecks is the use case of [Desk.RecentChecks].
var RecentChecks = declare(
	UseCase{Route: "POST /v1/inquiries/list", Summary: "List or search your recent checks", Roles: checkReaders},
	func(ctx context.Context, o *Opened, query recent.Query) (recent.Page, error) {
		return recent.List(ctx, o.store, query)
	})

// RecordOutcome records what the bank did with an application, in place of what was said before. It is audited.
func (d *Desk) RecordOutcome(ctx context.Context, id string, outcome inquiry.Outcome) (inquiry.OutcomeReport, error) {
	return recordOutcome.Ask(ctx, d, outcomeRequest{ID: id, Outcome: outcome})
}

type outcomeRequest struct {
	ID      string          `json:"inquiry_id"`
	Outcome inquiry.Outcome `json:"outcome"`
}

var recordOutcome = declare(
	UseCase{
		Route: "POST /v1/inquiries/outcome", Summary: "Record what the bank did with an application",
		Roles: officers, NeedsStoreItself: true, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, request outcomeRequest) (inquiry.OutcomeReport, error) {
		in, err := inquiry.GetOwn(ctx, o.store, request.ID, access.From(ctx).Reaches)
		if err != nil {
			return inquiry.OutcomeReport{}, err
		}
		return recent.RecordOutcome(ctx, o.store, in, request.Outcome)
	})
