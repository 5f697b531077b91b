package app

import (
	"context"

	"namesake/app/insights"
)

// Insights sums up the inquiry log and the records. No answer names an applicant or a person on file.
// What is wrongly asked fails with insights.ErrQuestion.
type Insights interface {
	// Overview returns the checks of a window by period and by branch, from rollups.
	Overview(ctx context.Context, window insights.Window) (insights.Overview, error)
	// Ask answers a group-by question.
	Ask(ctx context.Context, question insights.Question) (insights.Table, error)
	// RebuildInsights discards every summary, so that each is made again from the log when it is next needed.
	RebuildInsights(ctx context.Context) error
}
