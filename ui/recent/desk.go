// Package recent is the screen on which an officer finds an earlier check, and corrects, prints or concludes it.
package recent

import (
	"context"

	"namesake/app"
	"namesake/app/check/recent"
	"namesake/app/files/evidence"
	"namesake/app/logs/inquiry"
)

// screenDesk is what this screen asks of a store.
type screenDesk interface {
	RecentChecks(ctx context.Context, query recent.Query) (recent.Page, error)
	Inquiry(ctx context.Context, id string) (*inquiry.Inquiry, error)
	RecordOutcome(ctx context.Context, id string, outcome inquiry.Outcome) (inquiry.OutcomeReport, error)
	evidence.Desk
}

var _ screenDesk = (*app.Desk)(nil)
