package check

import (
	"context"
	"errors"
	"slices"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/recall"
	"namesake/app/check/identify"
	"namesake/app/rights/protection"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/keys"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/words"
	"namesake/store"
)

// ErrUnfilled says that a store would tell everybody "no file", only because the load that made it failed.
var ErrUnfilled = errors.New(
	"the store's first load has not finished, and it holds no records: run `namesake load` again")

// Examination is a check as far as decisions take it: before it is compared with other applications, and before it is
// logged.
type Examination struct {
	Matcher *identify.Matcher
	Trace   *identify.Trace
	// Decisions are all that concern the applicant or a record that was shown, oldest first, standing or not.
	Decisions []decision.Decision
	// Protections are those that consumers have asked for. The answer has their flags, and hides nothing.
	Protections protection.Applied

	ofRecord bool
	// inquiry is set where the check is a logged one, made again.
	inquiry string
	// proposed is a decision that is applied as if it had been made.
	proposed *decision.Proposal
	// applicant stays empty where the answer is an error.
	applicant *applicant
}

// Examine checks an applicant as of a day, or of today if that is zero. It logs nothing.
func (c *Checker) Examine(
	ctx context.Context, matcher *identify.Matcher, applicant *record.Applicant, asOf time.Time,
) (*Examination, error) {
	return c.ExamineSubject(ctx, matcher, Subject{Applicant: applicant, AsOf: asOf})
}

// ExamineRecord checks a record on file as of today. It counts as the applicant's own, so the best candidate is
// its own person.
func (c *Checker) ExamineRecord(
	ctx context.Context, matcher *identify.Matcher, r *record.Record,
) (*Examination, error) {
	return c.ExamineSubject(ctx, matcher, Subject{Record: r})
}

// Subject is whom to examine: an applicant, or else a record.
type Subject struct {
	Applicant *record.Applicant
	// Inquiry is the ID of the applicant's check, if there was one.
	Inquiry string
	Record  *record.Record
	AsOf    time.Time
	// Proposed, if set, is applied as if it had been decided.
	Proposed *decision.Proposal
}

// ExamineSubject is Examine or ExamineRecord.
func (c *Checker) ExamineSubject(
	ctx context.Context, matcher *identify.Matcher, subject Subject,
) (_ *Examination, err error) {
	day, bank := (&Options{AsOf: subject.AsOf}).day(), ""
	e := &Examination{
		Matcher: matcher, ofRecord: subject.Record != nil, inquiry: subject.Inquiry, proposed: subject.Proposed,
		applicant: new(applicant),
	}
	if e.ofRecord {
		bank = subject.Record.Source
		e.Trace, err = c.search(ctx, day, func(search store.Search) (*identify.Trace, error) {
			return matcher.RunRecord(ctx, search, subject.Record, day)
		})
	} else {
		bank = subject.Applicant.Bank
		e.Trace, err = c.identify(ctx, matcher, subject.Applicant, day)
	}
	if err != nil {
		return nil, err
	}
	return e, c.applyHistory(ctx, e, bank, day)
}

// Applications returns the applicant's applications, one for each bank and day, oldest first.
func (e *Examination) Applications() (distinct []*recall.Application) {
	for _, a := range e.applicant.own {
		if !slices.ContainsFunc(distinct, func(other *recall.Application) bool { return a.Repeats(&other.Occasion) }) {
			distinct = append(distinct, a)
		}
	}
	slices.SortFunc(distinct, func(a, b *recall.Application) int { return a.At.Compare(b.At) })
	return distinct
}

// JudgeApplication adds to the answer the flags that other applications and findings give the applicant, as if they
// had applied on some occasion. It returns the ties that those rest on.
func (c *Checker) JudgeApplication(ctx context.Context, e *Examination, occasion risk.Occasion) ([]fraud.Tie, error) {
	a, result := e.applicant, &e.Trace.Answer
	if result.Error != "" {
		return nil, nil
	}
	a.this.Occasion, a.this.Inquiry = occasion, e.inquiry
	if logged := slices.IndexFunc(a.compared, a.isThis); logged >= 0 {
		a.this.Joint = a.compared[logged].Joint
	}
	a.judgeVelocity(result, nil)
	_, err := a.judgeAgainstOthers(ctx, c.store, result, nil)
	return a.ties, err
}

func (c *Checker) identify(
	ctx context.Context, matcher *identify.Matcher, applicant *record.Applicant, asOf time.Time,
) (*identify.Trace, error) {
	return c.search(ctx, asOf, func(search store.Search) (*identify.Trace, error) {
		return matcher.Run(ctx, search, applicant, asOf)
	})
}

// search runs a matcher on the store, and adds to its answer what the store may lack.
func (c *Checker) search(
	ctx context.Context, day time.Time, run func(store.Search) (*identify.Trace, error),
) (*identify.Trace, error) {
	// Asked after the search had opened, this could speak for records that the search does not see.
	gaps, err := c.store.Gaps(ctx)
	if err != nil {
		return nil, err
	}
	search, err := c.store.Search(ctx)
	if err != nil {
		return nil, err
	}
	empty := search.Size() == 0
	trace, err := run(search)
	if err := errors.Join(err, search.Close()); err != nil {
		return nil, err
	}
	a := &trace.Answer
	switch {
	case gaps.Unfilled && empty:
		return nil, ErrUnfilled
	case gaps.Unfilled:
		risk.AddCaveat(a, answer.StoreIncomplete, "The store's first load has not finished, so records may be missing.")
	case empty && a.Verdict == answer.NoFile:
		risk.AddCaveat(a, answer.StoreIncomplete, "The store holds no records, so nobody can be found in it.")
	}
	if gaps.LostOn != "" {
		risk.AddCaveat(a, answer.StoreIncomplete,
			"Damaged records were removed on "+words.Date(gaps.LostOn)+", so some may be missing.")
	}
	if caveat := c.offlineCaveat(); caveat != "" {
		risk.AddCaveat(a, answer.Offline, caveat)
	}
	return trace, errors.Join(c.noteStaleWatchlists(ctx, a, day), c.noteStaleSources(ctx, a, day))
}

// applyHistory looks once at what the store remembers: it applies decisions, and finds the other applications.
func (c *Checker) applyHistory(ctx context.Context, e *Examination, bank string, asOf time.Time) error {
	if e.Trace.Answer.Error != "" {
		return nil
	}
	began := time.Now()
	form := &e.Trace.Applicant.Read
	formKeys := recall.FormKeys(form)
	applier := decision.Applier{
		Store: c.store, Matcher: e.Matcher, Trace: e.Trace, Bank: bank, AsOf: asOf, OfRecord: e.ofRecord,
		Inquiry: e.inquiry, Proposed: e.proposed,
	}
	query := recall.QueryFor(form, formKeys)
	if e.Trace.Answer.Verdict != answer.Match { // It may be a confirmed fraud's identity, changed a little.
		query.Keys = keys.Altered(query.Keys, form)
	}
	query.Keys = append(query.Keys, protection.KeysBeyondForm(e.Trace)...)
	found, err := applier.Apply(ctx, query)
	if err != nil {
		return err
	}
	if own := e.Matcher.Bank(); own != "" {
		found = keptTo(own, found)
	}
	e.Protections, err = protection.Apply(ctx, c.store, e.Matcher.Scorer(), e.Trace, found.Protections)
	if err != nil {
		return err
	}
	e.Decisions = applier.Decisions
	e.applicant.meet(e.Matcher, e.Trace, asOf, formKeys, found)
	e.Trace.Answer.Timings.Add(time.Since(began))
	return nil
}
