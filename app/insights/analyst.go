package insights

import (
	"context"
	"strings"
	"sync"
	"time"

	"namesake/app/logs/inquiry"
	"namesake/store"
	"namesake/store/parallel"
)

// Analyst answers for one store. It reads nothing until it is asked, and is safe for concurrent use.
type Analyst struct {
	// Now tells the time at which windows end.
	Now       func() time.Time
	log, kept *store.Store

	// rollupMu lets one request at a time bring the rollups up to date.
	rollupMu sync.Mutex
	// columnMu guards the columns. A question uses every core, so there is nothing to gain from two at once.
	columnMu  sync.Mutex
	inquiries *inquiryColumns
	records   *recordColumns
	blockRows int
}

// New returns the analyst of a store, which keeps rollups in that store or, if it cannot be written, in another.
func New(of, kept *store.Store) *Analyst {
	return &Analyst{Now: time.Now, log: of, kept: kept, blockRows: rowsPerBlock}
}

// Ask answers a question, from columns that it first tops up.
func (a *Analyst) Ask(ctx context.Context, q Question) (Table, error) {
	q, err := q.Complete()
	if err != nil {
		return Table{}, err
	}
	if err := q.narrow(ctx); err != nil {
		return Table{}, err
	}
	q.Zone = q.Zone.orLocal()
	a.columnMu.Lock()
	defer a.columnMu.Unlock()
	var t *columns
	if q.Over == Records {
		t, err = a.recordsNow(ctx)
	} else {
		t, err = a.inquiriesNow(ctx)
	}
	if err != nil {
		return Table{}, err
	}
	return t.answer(ctx, &q, a.Now())
}

// Discard drops every summary, in memory and in the store.
func (a *Analyst) Discard(ctx context.Context) error {
	a.rollupMu.Lock()
	defer a.rollupMu.Unlock()
	a.columnMu.Lock()
	defer a.columnMu.Unlock()
	a.inquiries, a.records = nil, nil
	var heads, others []store.Swap
	for value, err := range a.kept.Values(ctx, space) {
		if err != nil {
			return err
		}
		removal := store.Swap{Name: value.Name, Old: store.AnyVersion}
		if strings.HasSuffix(value.Name, "/"+headName) {
			heads = append(heads, removal)
		} else {
			others = append(others, removal)
		}
	}
	// Heads go first: without one, the pages that a crash leaves behind are never read.
	for _, removals := range [][]store.Swap{heads, others} {
		if _, err := a.kept.Commit(ctx, store.Write{Swaps: removals}); err != nil {
			return err
		}
	}
	return nil
}

// scan visits the inquiries after a cursor. Once an entry has not settled, neither has any that follows.
func scan(
	ctx context.Context, s *store.Store, after store.Cursor, visit func(*store.LogEntry, *inquiry.Summary) error,
) error {
	var summary inquiry.Summary
	settled := true
	for entry, err := range parallel.Ahead(s.Entries(ctx, store.Inquiries, after)) {
		if err != nil {
			return err
		}
		summary, err = inquiry.SummaryOf(&entry)
		if err != nil {
			return err
		}
		settled = settled && entry.Settled
		entry.Settled = settled
		if err := visit(&entry, &summary); err != nil {
			return err
		}
	}
	return nil
}
