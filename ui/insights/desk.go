package insights

import (
	"context"

	"namesake/app"
	"namesake/app/insights"
	"namesake/app/insights/report"
)

// screenDesk is what this screen asks of a store.
type screenDesk interface {
	Report(ctx context.Context, request report.Request) (report.Report, error)
	Overview(ctx context.Context, window insights.Window) (insights.Overview, error)
	Ask(ctx context.Context, question insights.Question) (insights.Table, error)
	AuditExport(ctx context.Context, subject, detail string) error
}

var _ screenDesk = (*app.Desk)(nil)
