// Package screening keeps every customer screened against the watchlists, and raises an alert for each hit.
//
// Its progress makes one promise: a customer whose record has not been written since a place in the change feed has
// been screened against a certain set of entries. A run screens everyone against the entries that are not in that set,
// then the records after that place against all. Alerts are raised before progress is saved, so a run that is killed
// is only repeated.
package screening

import (
	"context"
	"errors"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/check/identify"
	"namesake/app/logs/caller"
	"namesake/app/onfile/watchlists"
	"namesake/store"
)

// Screener screens the customers of one store. Several desks may do so at once.
type Screener struct {
	Store   *store.Store
	Checker *check.Checker
	Queue   *queue.Queue
}

// Report says what a run did.
type Report struct {
	// Screened counts records whose accounts are not closed.
	Screened  int `json:"customers_screened"`
	Raised    int `json:"alerts_raised"`
	Withdrawn int `json:"alerts_withdrawn"`
}

// CatchUp does whatever screening is due, at every bank. Its report counts only the banks that are shown.
func (s Screener) CatchUp(ctx context.Context, isShown func(bank string) bool) (Report, error) {
	ctx = caller.With(ctx, caller.Product)
	var report Report
	for overtaken := false; ; overtaken = true {
		r := run{Screener: s, isShown: isShown, report: &report, today: time.Now()}
		err := r.catchUp(ctx, overtaken)
		if !errors.Is(err, store.ErrConflict) {
			return report, err
		}
	}
}

// run is one try at catching up. It fails with store.ErrConflict if another desk changes the progress or the lists.
type run struct {
	Screener
	isShown func(bank string) bool
	report  *Report
	today   time.Time

	// catalog is the version of the matcher's lists, or an earlier one.
	catalog  store.Version
	matcher  *identify.Matcher
	progress progress
	// countedEveryone says that the report counts every customer already.
	countedEveryone bool
	// alerted is nil until a hit needs it.
	alerted map[alertedHit]bool
}

// catchUp looks through the lists if it was overtaken, since it may have raised alerts from an older edition.
func (r *run) catchUp(ctx context.Context, overtaken bool) (err error) {
	r.progress, err = readProgress(ctx, r.Store)
	if err != nil {
		return err
	}
	r.catalog, err = watchlists.Version(ctx, r.Store)
	if err != nil {
		return err
	}
	if r.catalog == store.Absent && r.progress.catalog == store.Absent && !overtaken {
		return nil
	}
	r.matcher, err = r.Checker.Matcher(ctx, check.Options{})
	if err != nil {
		return err
	}
	due, err := r.findDue(ctx)
	if err != nil {
		return err
	}
	if err := r.withdrawCleared(ctx, due.cleared); err != nil {
		return err
	}
	if overtaken || due.everything || len(due.uncleared) > 0 || r.catalog != r.progress.catalog {
		if err := r.followLists(ctx, due); err != nil {
			return err
		}
	}
	r.progress.decisions = due.decisions
	return r.followRecords(ctx)
}
