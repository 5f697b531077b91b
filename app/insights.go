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

// analyst is made when it is first needed, and again when the desk loses or regains its cluster.
type analyst struct {
	mu      sync.Mutex
	current *insights.Analyst
	offline bool
}

func (d *desk) insights() *insights.Analyst {
	a, offline := &d.analyst, d.offline()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.current == nil || a.offline != offline {
		kept := d.store
		// A replica cannot replace the cluster's rollups, and may hold a copy that caught them half saved.
		if offline {
			kept = memory.Store()
		}
		a.current, a.offline = insights.New(d.store, kept), offline
	}
	return a.current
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
func (d *desk) RebuildInsights(ctx context.Context) error {
	if d.offline() {
		return d.readOnly()
	}
	return d.insights().Discard(ctx)
}
