package alerts

import (
	"context"
	"slices"

	"namesake/app/casework/queue"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
)

const (
	reportIsGone = "The report behind this alert was corrected or removed, or turned out to be about someone else."
	fraudIsGone  = "The finding behind this alert was taken back or changed."
)

// review withdraws the alerts in question that no longer hold, and brings back the withdrawn ones that do again.
func (w *Watcher) review(ctx context.Context, e *examiner, changed *changes) error {
	cases, err := w.Queue.Alerted(ctx, w.Store)
	if err != nil {
		return err
	}
	doubted := changed.inQuestion(cases)
	holding := make([]*Warning, len(doubted))
	err = parallel.Each(ctx, len(doubted), func(ctx context.Context, i int) (err error) {
		holding[i], err = e.again(ctx, doubted[i].Alert)
		return err
	})
	if err != nil {
		return err
	}
	told, now := toldIn(cases), map[string]*Warning{}
	var ids []string
	for i, c := range doubted {
		if !stands(c) && holding[i] != nil {
			if told.has(holding[i]) {
				continue
			}
			told.add(holding[i])
		}
		ids, now[c.ID] = append(ids, c.ID), holding[i]
	}
	_, err = changeCases(ctx, w.Store, ids, func(c *queue.Case) (store.Swap, error) { return revise(ctx, c, now[c.ID]) })
	return err
}

// revise makes a case agree with the warning that holds today, which may be nil.
func revise(ctx context.Context, c *queue.Case, now *Warning) (store.Swap, error) {
	switch {
	case c.Alert == nil, now == nil && !stands(c):
		return store.Swap{}, nil
	case now == nil && c.Alert.Grounds.Fraud != "":
		return c.Withdraw(ctx, fraudIsGone)
	case now == nil:
		return c.Withdraw(ctx, reportIsGone)
	case !stands(c):
		return c.Warn(ctx, c.Bank, c.Name, *now)
	case slices.Equal(c.Alert.Grounds.Records, now.Grounds.Records):
		return store.Swap{}, nil
	}
	// It rests on other reports now, whose correction must find it.
	c.Alert.Grounds = now.Grounds
	return c.Swap(), nil
}

func (changed *changes) inQuestion(cases []*queue.Case) (doubted []*queue.Case) {
	reports, customers, frauds := setOf(changed.reports), setOf(changed.customers), setOf(changed.frauds)
	for _, c := range cases {
		w := c.Alert
		isWatched := reasons[w.Code] != "" && (w.Grounds.Fraud != "" || len(w.Grounds.Records) > 0) // not a consumer's own
		restsOnChange := frauds[w.Grounds.Fraud] || holdsAny(reports, w.Grounds.Records)
		if isWatched && (restsOnChange || holdsAny(customers, w.Records)) {
			doubted = append(doubted, c)
		}
	}
	return doubted
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func holdsAny(set map[record.Ref]bool, refs []record.Ref) bool {
	return slices.ContainsFunc(refs, func(ref record.Ref) bool { return set[ref] })
}
