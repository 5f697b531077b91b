package insights

import (
	"context"

	"namesake/app"
	"namesake/app/insights"
)

// screenDesk is what this screen asks of a store.
type screenDesk interface {
	Overview(ctx context.Context, window insights.Window) (insights.Overview, error)
	Ask(ctx context.Context, question insights.Question) (insights.Table, error)
	AuditExport(ctx context.Context, subject, detail string) error
}

var _ screenDesk = (*app.Desk)(nil)
