package app

import (
	"context"
	"sync"

	"namesake/app/insights"
	"namesake/store/memory"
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

// analyst is made when it is first needed.
type analyst struct {
	once sync.Once
	*insights.Analyst
}

func (d *desk) insights() *insights.Analyst {
	d.analyst.once.Do(func() {
		kept := d.store
		// A replica orders its log by arrival, so the cluster's summaries do not describe it, nor its own the cluster.
		if d.offline() {
			kept = memory.Store()
		}
		d.analyst.Analyst = insights.New(d.store, kept)
	})
	return d.analyst.Analyst
}

// Overview implements Insights.
func (d *desk) Overview(ctx context.Context, window insights.Window) (insights.Overview, error) {
	return d.insights().Overview(ctx, window)
}

// Ask implements Insights.
func (d *desk) Ask(ctx context.Context, question insights.Question) (insights.Table, error) {
	return d.insights().Ask(ctx, question)
}

// RebuildInsights implements Insights.
func (d *desk) RebuildInsights(ctx context.Context) error { return d.insights().Discard(ctx) }
