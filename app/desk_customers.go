package app

import (
	"context"
	"time"

	"namesake/app/people/screening"
	"namesake/app/serve/access"
)

// ScreenCustomers screens, now, the customers who are due, and says what came of it at the caller's banks.
func (d *Desk) ScreenCustomers(ctx context.Context) (screening.Report, error) {
	return screenCustomers.Ask(ctx, d, None{})
}

var screenCustomers = declare(
	UseCase{
		Route: "POST /v1/customers/screen", Summary: "Screen the customers who are due against the watchlists",
		Roles: loaders, Limits: wholeStoreLimits, NeedsStoreItself: true, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, _ None) (report screening.Report, _ error) {
		err := o.runJob(ctx, o.screeningJob(access.From(ctx), &report))
		return report, err
	})

// screeningJob reports on the banks that a grant reaches, though it screens them all.
func (o *Opened) screeningJob(asker *access.Grant, report *screening.Report) job {
	screener := screening.Screener{Store: o.store, Checker: o.checker, Queue: &o.online.queue}
	return job{
		name: "screening", failure: "Customers could not be screened against the watchlists",
		every: time.Minute, afterChanges: true, feedsAlerts: true,
		run: func(ctx context.Context) (err error) {
			*report, err = screener.CatchUp(ctx, asker.Reaches)
			return err
		},
	}
}
