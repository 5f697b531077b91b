package app

import (
	"context"
	"time"

	"namesake/app/onfile"
	"namesake/app/people/alerts"
	"namesake/app/serve/access"
)

// Alerts catches up with all that has happened, and lists the alerts that the caller may see.
func (d *Desk) Alerts(ctx context.Context, query alerts.Query) (alerts.Page, error) {
	return listAlerts.Ask(ctx, d, query)
}

var listAlerts = declare(
	UseCase{
		Route: "POST /v1/alerts/list", Summary: "List what has happened to customers since they were checked",
		Roles:  []access.Role{access.Officer, access.Loader, access.Investigator, access.Examiner, access.Operator},
		Limits: batchLimits, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, query alerts.Query) (alerts.Page, error) {
		troubles, err := o.catchUpAlerts(ctx)
		if err != nil {
			return alerts.Page{}, err
		}
		var lists Status
		if err := o.describeOrigins(ctx, &lists); err != nil {
			return alerts.Page{}, err
		}
		if lists.StaleWatchlists > 0 {
			troubles = append(troubles, "A watchlist has not been refreshed in time, so newer entries have raised no alerts.")
		}
		page, err := alerts.List(ctx, o.store, &o.side().queue, query)
		page.Troubles, page.Caveat = troubles, o.offlineCaveat()
		return page, err
	})

func (o *Opened) alertsJob() job {
	return job{
		name: "alerts", failure: "Alerts could not be brought up to date", every: 15 * time.Second,
		afterChanges: true, feedsAlerts: true, run: o.watcher.CatchUp,
	}
}

// catchUpAlerts runs every job that feeds the alerts, and returns their troubles.
func (o *Opened) catchUpAlerts(ctx context.Context) (troubles []string, _ error) {
	for _, j := range o.jobs() {
		if !j.feedsAlerts {
			continue
		}
		err := o.runJob(ctx, j)
		if isTrouble(ctx, err) {
			troubles = append(troubles, j.describe(err.Error()))
		} else if err != nil {
			return nil, err
		}
	}
	if o.answering() == ReplicaStore {
		return o.troubles(ctx, feedsAlerts)
	}
	return troubles, nil
}

func feedsAlerts(j job) bool { return j.feedsAlerts }

// raiseAlertsOf raises the alerts of a load that has finished. A failure leaves them for later, and the load stands.
func (o *Opened) raiseAlertsOf(ctx context.Context, load string) (finished onfile.Finished) {
	j := o.alertsJob()
	err := o.runJob(ctx, j)
	if err == nil {
		finished.Alerts, err = alerts.RaisedBy(ctx, o.store, &o.online.queue, load)
	}
	logTrouble(ctx, j, err)
	finished.AlertsPending = err != nil
	return finished
}
