package alerts

import (
	"context"
	"slices"

	"namesake/app/check"
	"namesake/matching/record"
	"namesake/store/parallel"
)

// changes are what has happened since the alerts were last brought up to date.
type changes struct {
	events []event
	// The alerts are in question that rest on these reports or frauds, or that are about these customers.
	reports, customers []record.Ref
	frauds             []string
}

// apply raises before it reviews, so that it also takes back whatever another desk has overtaken meanwhile.
func (w *Watcher) apply(ctx context.Context, changed *changes) error {
	if len(changed.events)+len(changed.reports)+len(changed.frauds) == 0 {
		return nil
	}
	matcher, err := w.Checker.Matcher(ctx, check.Options{})
	if err != nil {
		return err
	}
	e := &examiner{store: w.Store, checker: w.Checker, matcher: matcher.Screening(nil)}
	if err := w.raise(ctx, e, changed.events); err != nil {
		return err
	}
	return w.review(ctx, e, changed)
}

func (w *Watcher) raise(ctx context.Context, e *examiner, events []event) error {
	found := make([][]Raising, len(events))
	err := parallel.Each(ctx, len(events), func(ctx context.Context, i int) (err error) {
		found[i], err = e.warningsOf(ctx, &events[i])
		return err
	})
	all := slices.Concat(found...)
	if err != nil || len(all) == 0 {
		return err
	}
	cases, err := w.Queue.Alerted(ctx, w.Store)
	if err != nil {
		return err
	}
	told := toldIn(cases)
	var fresh []Raising
	for i := range all {
		if r := &all[i]; !told.has(&r.Warning) {
			told.add(&r.Warning)
			fresh = append(fresh, *r)
		}
	}
	_, err = Raise(ctx, w.Store, fresh)
	return err
}
