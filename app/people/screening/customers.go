package screening

import (
	"context"
	"errors"
	"sync"

	"namesake/app/check/identify"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/watchlist"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

func isCustomer(r *record.Record) bool { return r != nil && !normalise.History(r).IsClosed }

// customerCache remembers isCustomer for accounts with no closing date, most of which say the same few things.
type customerCache map[record.Account]bool

func (c customerCache) isCustomer(r *record.Record) bool {
	if r == nil || r.Account.Closed != "" {
		return isCustomer(r)
	}
	said := r.Account
	said.ID, said.Type, said.Opened = "", "", ""
	is, known := c[said]
	if !known {
		is = isCustomer(r)
		c[said] = is
	}
	return is
}

// pass screens batches of records against some lists. It is safe for concurrent use.
type pass struct {
	*run
	screener *watchlist.Screener

	mu sync.Mutex
	// idle sweeps are kept for what they remember.
	idle     []*watchlist.Sweep
	screened int
	hit      []record.Ref
}

func (p *pass) screen(records []*record.Record) {
	sweep, screened := p.takeSweep(), 0
	var hit []record.Ref
	customers := customerCache{}
	for _, r := range records {
		if !customers.isCustomer(r) {
			continue
		}
		if p.isShown(r.Source) {
			screened++
		}
		if len(identify.ScreenRecord(sweep, r, p.today)) > 0 {
			hit = append(hit, r.Ref().Clone())
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle, p.screened, p.hit = append(p.idle, sweep), p.screened+screened, append(p.hit, hit...)
}

func (p *pass) takeSweep() *watchlist.Sweep {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return p.screener.Sweep()
	}
	sweep := p.idle[0]
	p.idle = p.idle[1:]
	return sweep
}

func (r *run) screenEveryone(ctx context.Context, screener *watchlist.Screener) error {
	p := pass{run: r, screener: screener}
	err := r.Store.EachBatch(ctx, nil, func(_ context.Context, records []*record.Record) error {
		p.screen(records)
		return nil
	})
	if err != nil {
		return err
	}
	r.report.Screened, r.countedEveryone = p.screened, true
	return r.raise(ctx, p.hit)
}

// followRecords screens the customers who were written since the last run against every entry.
func (r *run) followRecords(ctx context.Context) error {
	if r.catalog == store.Absent {
		return nil
	}
	p := pass{run: r, screener: r.matcher.Screener()}
	for changed, err := range r.Store.ChangedRecords(ctx, r.progress.records) {
		if errors.Is(err, store.ErrBehind) {
			return store.ErrConflict // It has fallen behind just now, which the next try sees.
		}
		if err != nil {
			return err
		}
		records := stored.Each(changed.Things, func(c store.ChangedRecord) *record.Record { return c.Record })
		err = parallel.Ranges(ctx, len(records), func(from, to int) error {
			p.screen(records[from:to])
			return nil
		})
		if err != nil {
			return err
		}
		r.progress.records = changed.Cursor
	}
	if !r.countedEveryone {
		r.report.Screened = max(r.report.Screened, p.screened) // A try that was overtaken has counted the same ones.
	}
	if err := r.raise(ctx, p.hit); err != nil {
		return err
	}
	return r.progress.save(ctx, r.Store)
}
