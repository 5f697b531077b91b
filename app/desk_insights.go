package app

import (
	"context"

	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/insights"
	"namesake/app/insights/report"
	"namesake/app/people/rings"
	"namesake/matching/words"
)

// Report returns a manager's figures. One that cannot be worked out is absent, and named among its failures.
// What is wrongly asked, here or of Overview or Ask, fails with insights.ErrQuestion.
func (d *Desk) Report(ctx context.Context, request report.Request) (report.Report, error) {
	return getReport.Ask(ctx, d, request)
}

var getReport = declare(
	UseCase{
		Route: "POST /v1/insights/report", Summary: "Sum up the backlog, flags, declines, money at stake and disputes",
		Roles: readers, Limits: batchLimits,
	},
	func(ctx context.Context, o *Opened, request report.Request) (report.Report, error) {
		side, caveats := o.side(), words.Present(o.offlineCaveat())
		from := report.Sources{Store: o.store, Analyst: side.analyst}
		from.Cases = func(ctx context.Context) (map[string]*queue.Case, error) {
			// Listing opens and reopens whatever cases are due, so the figures agree with the queue.
			page, err := Queue.Ask(ctx, o, queue.Query{Limit: 1})
			if err != nil {
				return nil, err
			}
			if page.MoreMayReopen || len(page.Troubles) > 0 {
				caveats = append(caveats, "Some cases may be missing from these figures. The Review screen says why.")
			}
			const noVersion = -1
			all, err := side.queue.SnapshotSince(ctx, o.store, noVersion)
			if err != nil {
				return nil, err
			}
			return all.Cases, nil
		}
		from.Rings = func(ctx context.Context) ([]*rings.Ring, error) {
			matcher, err := o.checker.Matcher(ctx, check.Options{})
			if err != nil {
				return nil, err
			}
			return side.rings.List(ctx, rings.Query{All: true}, matcher.Limits())
		}
		made, err := side.reporter.Make(ctx, from, request)
		made.Caveats = caveats
		return made, err
	})

// Overview returns the checks of a window by period and by branch.
func (d *Desk) Overview(ctx context.Context, window insights.Window) (insights.Overview, error) {
	return getOverview.Ask(ctx, d, window)
}

var getOverview = declare(
	UseCase{
		Route: "POST /v1/insights/overview", Summary: "Sum up the checks of a window",
		Roles: readers, Limits: batchLimits,
	},
	func(ctx context.Context, o *Opened, window insights.Window) (insights.Overview, error) {
		return o.side().analyst.Overview(ctx, window)
	})

// Ask answers a group-by question. No answer names an applicant or a person on file.
func (d *Desk) Ask(ctx context.Context, question insights.Question) (insights.Table, error) {
	return Ask.Ask(ctx, d, question)
}

// Ask is the use case of [Desk.Ask].
var Ask = declare(
	UseCase{
		Route: "POST /v1/insights/ask", Summary: "Answer a group-by question", Roles: readers, Limits: batchLimits,
	},
	func(ctx context.Context, o *Opened, question insights.Question) (insights.Table, error) {
		return o.side().analyst.Ask(ctx, question)
	})

// RebuildInsights discards every summary, so that each is made again from the log when it is next needed.
func (d *Desk) RebuildInsights(ctx context.Context) error { return RebuildInsights.do(ctx, d, None{}) }

// RebuildInsights is the use case of [Desk.RebuildInsights].
var RebuildInsights = declareAction(
	UseCase{
		Route: "POST /v1/insights/rebuild", Summary: "Discard every summary",
		Roles: operators, Limits: wholeStoreLimits, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, _ None) error { return o.side().analyst.Discard(ctx) })
