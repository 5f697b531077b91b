// Package report works out what a fraud manager asks: the backlog, the time to close a case, how often each flag
// proved right, what banks did with applications, the money at stake, and the disputes that are near their deadline.
//
// No figure names an applicant or a person on file. A practice check opens no case and takes no outcome, so it can
// be only in the count of checks.
package report

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/insights"
	"namesake/app/people/rings"
	"namesake/app/serve/access"
	"namesake/matching/record"
	"namesake/store"
)

// Request asks for a report. Its zero value asks for all that is on file.
type Request struct {
	// Days, or From and To, are the period, as in a question.
	Days int           `json:"days,omitempty"`
	From string        `json:"from,omitempty"`
	To   string        `json:"to,omitempty"`
	Zone insights.Zone `json:"zone,omitempty"`
	// Bank keeps one bank's figures. A member gets their own in any case.
	Bank string `json:"bank,omitempty"`
	// Practice adds practice checks to the count of checks.
	Practice bool `json:"practice,omitempty"`
}

// Report holds the figures. One that could not be worked out is absent, and is named in Failures.
type Report struct {
	// Bank is the one whose figures these are, or empty for all. Banks are those that the caller may ask for.
	Bank  string   `json:"bank,omitempty"`
	Banks []string `json:"banks,omitempty"`
	// Count is the checks of the period.
	Count *int `json:"count,omitempty"`
	// Backlog, Money and Disputes are as they stand now, whatever the period.
	Backlog  *Backlog  `json:"backlog,omitempty"`
	Money    *Money    `json:"money,omitempty"`
	Disputes *Disputes `json:"disputes,omitempty"`
	// Closed is of the cases that were closed in the period, and Declines of the applications that were made in it.
	Closed   *Closed   `json:"closed,omitempty"`
	Declines *Declines `json:"declines,omitempty"`
	// Failures say, by its JSON key, why each absent figure is so.
	Failures map[string]string `json:"failures,omitempty"`
	// Caveats say why figures that are given may be out of date or too low.
	Caveats []string `json:"caveats,omitempty"`
}

// The keys of Failures.
const (
	OfCount    = "count"
	OfBacklog  = "backlog"
	OfMoney    = "money"
	OfDisputes = "disputes"
	OfClosed   = "closed"
	OfDeclines = "declines"
)

// Sources are what a report is made from.
type Sources struct {
	Store   *store.Store
	Analyst *insights.Analyst
	// Cases returns every case, none of which may be changed, and Rings the rings of those that are a ring's.
	Cases func(context.Context) (map[string]*queue.Case, error)
	Rings func(context.Context) ([]*rings.Ring, error)
}

// Reporter makes the reports of one store. Its zero value is ready, and it is safe for concurrent use.
type Reporter struct {
	mu sync.Mutex
	// A logged check never changes, so what a report needs of one is read once. Both are by inquiry ID.
	checks  map[string]*check
	matched map[string][][]record.Ref
}

// making is one report being made.
type making struct {
	*Reporter
	Sources
	now  time.Time
	bank string
	// period counts the checks of the request's days, and within tests a moment against them.
	period insights.Question
	within func(time.Time) bool
}

// Make returns a report. It fails only if it is wrongly asked for, with insights.ErrQuestion, or is canceled.
func (r *Reporter) Make(ctx context.Context, from Sources, request Request) (Report, error) {
	m, err := r.begin(ctx, from, &request)
	if err != nil {
		return Report{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	report := Report{Bank: m.bank, Failures: map[string]string{}}
	note := func(err error, figures ...string) {
		for i := 0; i < len(figures) && err != nil; i++ {
			report.Failures[figures[i]] = err.Error()
		}
	}
	banks := map[string]bool{}
	report.Count, err = m.count(ctx, banks)
	note(err, OfCount)
	report.Declines, err = m.declines(ctx)
	note(err, OfDeclines)
	report.Disputes, err = m.disputes(ctx, banks)
	note(err, OfDisputes)
	cases, err := m.cases(ctx, banks)
	note(err, OfBacklog, OfClosed, OfMoney)
	if err == nil {
		report.Backlog, report.Closed = backlogOf(cases, m.now, access.From(ctx)), closedOf(cases, m.within)
		report.Money, err = m.money(ctx, cases)
		note(err, OfMoney)
	}
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}
	own, _ := insights.BankInView(ctx, "") // checked by begin
	if own != "" {
		banks = map[string]bool{own: true}
	}
	// A mistyped name would otherwise get zeros, which look like good news.
	if m.bank != "" && !banks[m.bank] && len(report.Failures) == 0 {
		return Report{}, fmt.Errorf("%w: no check, case or dispute is of the bank %.60q", insights.ErrQuestion, m.bank)
	}
	delete(banks, "")
	report.Banks = slices.Sorted(maps.Keys(banks))
	return report, nil
}

func (r *Reporter) begin(ctx context.Context, from Sources, request *Request) (*making, error) {
	bank, err := insights.BankInView(ctx, request.Bank)
	if err != nil {
		return nil, err
	}
	period := insights.Question{
		Days: request.Days, From: request.From, To: request.To, Zone: request.Zone, Practice: request.Practice,
	}
	if bank != "" {
		period.Where = []insights.Filter{{Dimension: insights.Bank, Values: []string{bank}}}
	}
	period, err = period.Complete()
	if err != nil {
		return nil, err
	}
	now := from.Analyst.Now()
	return &making{Reporter: r, Sources: from, now: now, bank: bank, period: period, within: period.Keeps(now)}, nil
}

func (m *making) inView(bank string) bool { return m.bank == "" || bank == m.bank }

// count also adds to a set every bank that has made a check.
func (m *making) count(ctx context.Context, banks map[string]bool) (*int, error) {
	byBank, err := m.Analyst.Ask(ctx, insights.Question{GroupBy: []insights.Dimension{insights.Bank}, Practice: true})
	if err != nil {
		return nil, err
	}
	for _, group := range byBank.Groups {
		banks[group.Keys[0]] = true
	}
	table, err := m.Analyst.Ask(ctx, m.period)
	if err != nil {
		return nil, err
	}
	return &table.Rows, nil
}

// cases returns those in view, and adds every case's bank to a set. A ring's case is no one bank's.
func (m *making) cases(ctx context.Context, banks map[string]bool) (cases []*queue.Case, _ error) {
	all, err := m.Cases(ctx)
	grant := access.From(ctx)
	for _, c := range all {
		banks[c.Bank] = true
		if m.inView(c.Bank) && c.IsSeenBy(grant) {
			cases = append(cases, c)
		}
	}
	return cases, err
}
