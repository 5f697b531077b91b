package app

import (
	"context"

	"namesake/app/check/recent"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
)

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
