package retention

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/logs/audit"
	"namesake/app/logs/chain"
	"namesake/app/logs/inquiry"
	"namesake/app/logs/notice"
	"namesake/app/onfile/loads"
	"namesake/app/serve/webhooks"
	"namesake/matching/risk"
	"namesake/store"
)

// A case may gain its watchlist hit from a later check of the same application, which a replica may send days late.
const lookAhead = 7 * day

// plan is what is past keeping in a store at one moment.
type plan struct {
	store *store.Store
	now   store.Moment
	years int
	// before ends the period, and hitsBefore that of a matter with a watchlist hit.
	before, hitsBefore time.Time
	matters            matters
	// undelivered are the notices that a webhook has yet to accept, which stay however old they are.
	undelivered map[store.ID]bool

	removals  []store.Swap
	spans     map[store.Log][]store.Span
	removed   Removed
	openCases int
}

func makePlan(ctx context.Context, s *store.Store, now store.Moment, years int) (*plan, error) {
	p := &plan{
		store: s, now: now, years: years, matters: matters{}, spans: map[store.Log][]store.Span{},
		before:     now.Sound().AddDate(-years, 0, 0),
		hitsBefore: now.Sound().AddDate(-max(years, SanctionsYears), 0, 0),
	}
	// Every case and decision leaves an entry, so while the logs are young there is nothing to read.
	if old, err := p.hasOldEntries(ctx); err != nil || !old {
		return p, err
	}
	if err := p.readInquiries(ctx); err != nil {
		return nil, err
	}
	followUps, err := p.readFollowUps(ctx)
	if err != nil {
		return nil, err
	}
	ended, err := p.readDecisions(ctx)
	if err != nil {
		return nil, err
	}
	disputes, err := p.readDisputes(ctx)
	if err != nil {
		return nil, err
	}
	closed, err := p.readCases(ctx)
	if err != nil {
		return nil, err
	}
	p.undelivered, err = webhooks.Undelivered(ctx, s)
	if err != nil {
		return nil, err
	}
	p.chooseFollowUps(followUps)
	p.chooseCases(closed)
	p.chooseDisputes(disputes)
	p.chooseDecisions(ended)
	for _, log := range store.Logs {
		if err := p.chooseEntries(ctx, log); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *plan) kept() Kept {
	return Kept{Years: p.years, Since: p.before.Format(time.DateOnly), Removed: p.removed, OpenCases: p.openCases}
}

// ownDate is when an entry was recorded by the store's own clock, which may be ahead of the machine's.
func (p *plan) ownDate(entry *store.LogEntry) time.Time {
	return entry.Cursor().Time().Add(p.now.Sound().Sub(p.now.Own))
}

// date is the later of the two clocks' dates, so that neither can make an entry seem older than it is.
func (p *plan) date(entry *store.LogEntry) time.Time {
	return later(p.ownDate(entry), entry.Recorded)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// entriesBefore yields the start of a log, up to a date by the store's own clock.
func (p *plan) entriesBefore(ctx context.Context, log store.Log, end time.Time) iter.Seq2[*store.LogEntry, error] {
	return func(yield func(*store.LogEntry, error) bool) {
		for entry, err := range p.store.Entries(ctx, log, store.Cursor{}) {
			if err == nil && (!entry.Settled || !p.ownDate(&entry).Before(end)) {
				return
			}
			if !yield(&entry, err) {
				return
			}
		}
	}
}

func (p *plan) hasOldEntries(ctx context.Context) (bool, error) {
	for _, log := range store.Logs {
		for _, err := range p.entriesBefore(ctx, log, p.before) {
			return true, err
		}
	}
	return false, nil
}

func (p *plan) readInquiries(ctx context.Context) error {
	for entry, err := range p.entriesBefore(ctx, store.Inquiries, p.before.Add(lookAhead)) {
		if err != nil {
			return err
		}
		in, err := inquiry.Of(entry)
		if err != nil {
			return err
		}
		screening := &in.Answer.Watchlist
		hit := len(screening.Hits)+len(screening.Cleared) > 0
		if hit || in.Case != "" || len(in.Parties) > 0 { // An application's parties are kept for as long as each other.
			p.matters.add(matter{latest: p.date(entry), hit: hit}, in.ID, in.Case, in.PartyOf)
		}
	}
	return nil
}

// readDecisions returns the subjects on which no decision stands.
func (p *plan) readDecisions(ctx context.Context) (ended []decision.History, _ error) {
	for history, err := range decision.Histories(ctx, p.store) {
		if err != nil {
			return nil, err
		}
		for _, d := range history.Decisions {
			p.matters.add(matter{latest: later(d.At, d.EndedAt), hit: d.Entry != ""}, d.ID, d.Inquiry, d.Case)
		}
		if !slices.ContainsFunc(history.Decisions, func(d decision.Decision) bool { return d.State == decision.Standing }) {
			ended = append(ended, history)
		}
	}
	return ended, nil
}

// readCases returns the cases that were closed before the period began.
func (p *plan) readCases(ctx context.Context) (closed []*queue.Case, _ error) {
	for c, err := range queue.All(ctx, p.store) {
		if err != nil {
			return nil, err
		}
		known := matter{open: c.State != queue.Closed, hit: slices.Contains(c.Flags, risk.WatchlistHit)}
		for _, event := range c.History {
			known.latest = later(known.latest, event.At)
		}
		switch {
		case known.open && c.At.Before(p.before):
			p.openCases++
		case !known.open && known.latest.Before(p.before):
			// A case's own dates come from desks' clocks, and its inquiry's from the store's.
			checked, err := p.checkedAt(ctx, c.Inquiry)
			if err != nil {
				return nil, err
			}
			known.latest = later(known.latest, checked)
			closed = append(closed, c)
		}
		// A case that outlived the others of its ring would keep their names, and bring the ring back.
		// One that outlived a linked case would keep its name too.
		p.matters.add(known, slices.Concat(c.TiedInquiries(), c.LinkedCases(), []string{c.ID, c.Inquiry})...)
	}
	return closed, nil
}

// checkedAt returns the date of an inquiry, or zero if there is none with that ID.
func (p *plan) checkedAt(ctx context.Context, inquiryID string) (time.Time, error) {
	var id store.ID
	if inquiryID == "" {
		return time.Time{}, nil
	}
	if err := id.UnmarshalText([]byte(inquiryID)); err != nil {
		return time.Time{}, err
	}
	entry, err := p.store.Entry(ctx, store.Inquiries, id)
	if entry == nil {
		return time.Time{}, err
	}
	return p.date(entry), nil
}

// isHeld reports whether an inquiry, case or decision is part of a matter that must still be kept.
func (p *plan) isHeld(id string) bool {
	switch m := p.matters.find(id); {
	case m == nil:
		return false
	case m.open:
		return true
	case m.hit:
		return !m.latest.Before(p.hitsBefore)
	default:
		return !m.latest.Before(p.before)
	}
}

// chooseCases puts rings' cases last, since after a kill a ring that had lost its case would be given a new one.
func (p *plan) chooseCases(closed []*queue.Case) {
	var ofRings []store.Swap
	for _, c := range closed {
		switch {
		case p.isHeld(c.ID):
			continue
		case c.IsRing:
			ofRings = append(ofRings, c.Removal())
		default:
			p.removals = append(p.removals, c.Removal())
		}
		p.removed.Cases++
	}
	p.removals = append(p.removals, ofRings...)
}

func (p *plan) chooseDecisions(ended []decision.History) {
	for _, history := range ended {
		if !slices.ContainsFunc(history.Decisions, func(d decision.Decision) bool { return p.isHeld(d.ID) }) {
			p.removals = append(p.removals, history.Removal)
			p.removed.Decisions += len(history.Decisions)
		}
	}
}

// chooseEntries finds the runs of entries that are to go, between those that are held.
func (p *plan) chooseEntries(ctx context.Context, log store.Log) error {
	var spans []store.Span
	var lastKept store.Cursor
	count := 0
	for entry, err := range p.entriesBefore(ctx, log, p.before) {
		if err != nil {
			return err
		}
		subject, shown, err := subjectOf(entry)
		if err != nil {
			return err
		}
		if p.isHeld(subject) || p.undelivered[entry.ID] || !p.date(entry).Before(p.before) {
			lastKept = entry.Cursor()
			continue
		}
		if len(spans) == 0 || spans[len(spans)-1].After != lastKept {
			spans = append(spans, store.Span{After: lastKept})
		}
		spans[len(spans)-1].Through = entry.Cursor()
		if shown {
			count++
		}
	}
	p.spans[log] = spans
	switch log {
	case store.Inquiries:
		p.removed.Inquiries = count
	case store.Audit:
		p.removed.AuditEvents = count
	}
	return nil
}

// subjectOf returns the ID of the inquiry, case or decision that an entry is about, if any,
// and whether users are ever shown the entry.
func subjectOf(entry *store.LogEntry) (id string, shown bool, _ error) {
	switch entry.Log {
	case store.Audit:
		event, err := audit.EventOf(entry)
		return event.Subject, slices.Contains(audit.Actions, event.Action), err
	case store.Notices:
		n, err := notice.Of(entry)
		return n.Case, true, err
	case store.Decisions:
		d, err := decision.Of(entry)
		return cmp.Or(d.Case, d.Inquiry, d.ID), true, err
	}
	return entry.ID.String(), true, nil
}

// removeValues removes the cases and decisions, or fails with store.ErrConflict if one has changed.
// They go before the logs, so that a kill never leaves a case without its check.
func (p *plan) removeValues(ctx context.Context) error {
	const perCommit = 256
	for removals := range slices.Chunk(p.removals, perCommit) {
		receipt, err := p.store.Commit(ctx, store.Write{Swaps: removals})
		if err != nil {
			return err
		}
		if slices.Contains(receipt.Conflicts, true) {
			return store.ErrConflict
		}
	}
	return nil
}

func (p *plan) noteRemoval(ctx context.Context) error {
	return chain.NoteRemoval(ctx, p.store, p.years, p.spans)
}

func (p *plan) trimLogs(ctx context.Context) error {
	for _, log := range store.Logs {
		if err := p.store.Trim(ctx, log, p.spans[log]...); err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) forgetLoads(ctx context.Context) error {
	return loads.Forget(ctx, p.store, p.now.Sound(), p.before)
}

func (p *plan) sweep(ctx context.Context) error { return p.store.Sweep(ctx, p.now.Sound()) }
