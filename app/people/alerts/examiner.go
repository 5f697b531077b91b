package alerts

import (
	"context"
	"slices"
	"strings"
	"time"

	"namesake/app/check"
	"namesake/app/check/identify"
	"namesake/matching/fraud"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
)

// event is something that banks may need to be warned of: a record's new report, or else a finding of fraud.
type event struct {
	record *record.Record
	// code is that of the report's flag, and load the ID of the load that brought it.
	code, load string

	finding *fraud.Finding
	// origin is the ID of the case in which it was found, if any.
	origin string
	// victims and account are set by a ruling on an impostor. The account is his, if he has one.
	victims []record.Ref
	account record.Ref
}

// reporter is the bank that knows already.
func (ev *event) reporter() string {
	if ev.finding != nil {
		return ev.finding.Bank
	}
	return ev.record.Source
}

// examiner works out whom an event concerns. The event only leads to candidates: each is then checked in turn, so that
// no bank is warned of what a check of its customer would not flag.
type examiner struct {
	store   *store.Store
	checker *check.Checker
	matcher *identify.Matcher
}

// warningsOf may warn of one customer several times.
func (e *examiner) warningsOf(ctx context.Context, ev *event) (raisings []Raising, _ error) {
	candidates, err := e.candidatesOf(ctx, ev)
	if err != nil {
		return nil, err
	}
	for _, r := range candidates {
		if !isOpen(r) || strings.EqualFold(r.Source, ev.reporter()) {
			continue
		}
		c, err := e.examine(ctx, r)
		if err != nil {
			return nil, err
		}
		if w := c.warningOf(ev); w != nil {
			raisings = append(raisings, Raising{Key: keyOf(w), Bank: r.Source, Name: r.Title(), Warning: *w})
		}
	}
	return raisings, nil
}

func keyOf(w *Warning) []string {
	key := []string{w.Code, w.Records[0].Source, w.Records[0].ID}
	if w.Grounds.Fraud != "" {
		return append(key, w.Grounds.Fraud)
	}
	return append(key, w.Grounds.Records[0].Source, w.Grounds.Records[0].ID)
}

func isOpen(r *record.Record) bool { return !normalise.History(r).IsClosed }

// candidatesOf returns the records that may be the same person's and, for a fraud, those with its phone or email.
func (e *examiner) candidatesOf(ctx context.Context, ev *event) ([]*record.Record, error) {
	subject := check.Subject{Record: ev.record}
	if ev.finding != nil {
		subject.Applicant = &record.Applicant{Identity: ev.finding.Identity}
	}
	examined, err := e.checker.ExamineSubject(ctx, e.matcher, subject)
	if err != nil {
		return nil, err
	}
	candidates, err := e.store.Get(ctx, ev.victims)
	if err != nil {
		return nil, err
	}
	t := examined.Trace
	for _, r := range t.Records {
		candidates = append(candidates, r.Written)
	}
	if ev.finding != nil || ev.code == risk.FraudClosure {
		candidates = append(candidates, sharersIn(t)...)
	}
	candidates = slices.DeleteFunc(candidates, func(r *record.Record) bool { return r == nil })
	slices.SortFunc(candidates, func(a, b *record.Record) int { return compareRefs(a.Ref(), b.Ref()) })
	return slices.CompactFunc(candidates, func(a, b *record.Record) bool { return a.Ref() == b.Ref() }), nil
}

// sharersIn returns the records under the phones and emails that a search sought, unless very many have one.
func sharersIn(t *identify.Trace) (sharers []*record.Record) {
	shares := map[store.Handle]bool{}
	for i := range t.Lookups {
		if l := &t.Lookups[i]; l.Key.Kind.ReachesSomeone() && !l.OverCap {
			for _, handle := range l.Handles {
				shares[handle] = true
			}
		}
	}
	for i := range t.Found {
		if found := &t.Found[i]; found.Entry != nil && shares[found.Handle] {
			sharers = append(sharers, found.Entry.Written)
		}
	}
	return sharers
}

func (e *examiner) examine(ctx context.Context, r *record.Record) (*customer, error) {
	examined, err := e.checker.ExamineRecord(ctx, e.matcher, r)
	if err != nil {
		return nil, err
	}
	frauds, err := e.checker.Frauds(ctx, examined)
	facts := e.matcher.Facts(examined.Trace, time.Now())
	return &customer{record: r, examined: examined, facts: facts, frauds: frauds}, err
}

// again returns a warning as it would be given today, or nil if it would not. One that stands is not taken back just
// because the bank has since closed the account.
func (e *examiner) again(ctx context.Context, earlier *Warning) (*Warning, error) {
	records, err := e.store.Get(ctx, earlier.Records)
	if err != nil {
		return nil, err
	}
	for _, r := range records {
		if r == nil || !earlier.Withdrawn.IsZero() && !isOpen(r) {
			continue
		}
		c, err := e.examine(ctx, r)
		if err != nil {
			return nil, err
		}
		if w := c.warningLike(earlier); w != nil {
			return w, nil
		}
	}
	return nil, nil
}
