package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/logbook"
	"namesake/app/casework/recall"
	"namesake/app/check/guess"
	"namesake/app/check/identify"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/rules"
	"namesake/store"
	"namesake/store/parallel"
)

// ErrUnfilled says that a store would tell everybody "no file", only because the load that made it failed.
var ErrUnfilled = errors.New("the store's first load has not finished, and it holds no records: run `namesake load` again")

// Check implements Checks.
func (d *desk) Check(ctx context.Context, applicants []record.Applicant, options CheckOptions) ([]answer.Answer, error) {
	defer d.pace.beginCheck()()
	matcher, err := d.matcher(ctx, options)
	if err != nil {
		return nil, err
	}
	terms := logbook.Terms{Store: d.store, Matcher: matcher, AsOf: options.day(), Practice: options.Practice, Offline: d.offline()}
	batch, err := logbook.Begin(ctx, terms, applicants, options.Keys)
	if err != nil {
		return nil, err
	}
	guarded, tries := !access.From(ctx).Role.SeesAll(), make([]*guess.Try, len(applicants))
	err = parallel.Each(ctx, len(applicants), func(ctx context.Context, i int) error {
		if logged, err := batch.Logged(ctx, i); logged || err != nil {
			return err
		}
		t, err := d.trace(ctx, matcher, &applicants[i], terms.AsOf)
		if err != nil {
			return err
		}
		applicant, err := recollect(ctx, &decision.Hearing{Store: d.store, Matcher: matcher, Trace: t, Bank: batch.Bank(i), AsOf: terms.AsOf})
		if err != nil {
			return err
		}
		if guarded && applicant != nil {
			tries[i] = guess.TryOf(matcher.Scorer(), t, applicant.FoundElsewhere(batch.Bank(i)))
		}
		batch.Add(i, &t.Answer, applicant)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if guarded {
		return d.commitGuarded(ctx, batch, tries)
	}
	return batch.Commit(ctx)
}

// recollect looks once at what the desk remembers: it honours decisions, and finds the applicant's other applications.
func recollect(ctx context.Context, h *decision.Hearing) (*logbook.Applicant, error) {
	t, began := h.Trace, time.Now()
	if t.Answer.Error != "" {
		return nil, nil
	}
	formKeys := recall.FormKeys(&t.Applicant.Read)
	found, err := h.Honour(ctx, formKeys)
	if err != nil {
		return nil, err
	}
	applicant := logbook.NewApplicant(h.Matcher, t, formKeys, found)
	t.Answer.Timings.Add(time.Since(began))
	return applicant, nil
}

func (d *desk) trace(ctx context.Context, matcher *identify.Matcher, applicant *record.Applicant, asOf time.Time) (*identify.Trace, error) {
	return d.searching(ctx, func(search store.Search) (*identify.Trace, error) { return matcher.Run(ctx, search, applicant, asOf) })
}

// searching runs one check on the store, and adds to its answer what the store may lack.
func (d *desk) searching(ctx context.Context, run func(store.Search) (*identify.Trace, error)) (*identify.Trace, error) {
	// Asked after the search had opened, this could speak for records that the search does not see.
	filled, err := d.isFilled(ctx)
	if err != nil {
		return nil, err
	}
	lostOn, err := d.loss.get(ctx, d.store, store.LossName)
	if err != nil {
		return nil, err
	}
	search, err := d.store.Search(ctx)
	if err != nil {
		return nil, err
	}
	empty := search.Size() == 0
	t, err := run(search)
	if err := errors.Join(err, search.Close()); err != nil {
		return nil, err
	}
	switch {
	case empty && !filled:
		return nil, ErrUnfilled
	case !filled:
		risk.AddCaveat(&t.Answer, answer.StoreIncomplete, "The store's first load has not finished, so records may be missing.")
	case empty && t.Answer.Verdict == answer.NoFile:
		risk.AddCaveat(&t.Answer, answer.StoreIncomplete, "The store holds no records, so nobody can be found in it.")
	}
	if lostOn != "" {
		risk.AddCaveat(&t.Answer, answer.StoreIncomplete, "Damaged records were removed on "+lostOn+", so some may be missing.")
	}
	if d.offline() {
		risk.AddCaveat(&t.Answer, answer.Offline, d.replicaCaveat())
	}
	return t, nil
}

// day is the date to judge history by, in the form that dates on records take.
func (o *CheckOptions) day() time.Time {
	at := o.AsOf
	if at.IsZero() {
		at = time.Now()
	}
	return time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, time.UTC)
}

// matcherCache keeps the last matcher, since a desk nearly always asks for the same one again.
type matcherCache struct {
	mu      sync.Mutex
	rules   string
	aliases [][2]string
	last    *identify.Matcher
}

func (d *desk) matcher(ctx context.Context, options CheckOptions) (_ *identify.Matcher, err error) {
	if options.Rules == "" {
		if options.Rules, err = d.ownRules.get(ctx, d.store, ownRulesName); err != nil {
			return nil, err
		}
	}
	lists, err := d.screenedLists(ctx)
	if err != nil {
		return nil, err
	}
	c := &d.matchers
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.last == nil || c.rules != options.Rules || !slices.Equal(c.aliases, options.Aliases) {
		set, err := rules.Resolve(options.Rules)
		if err != nil {
			return nil, fmt.Errorf("rule set: %w", err)
		}
		c.rules, c.aliases, c.last = options.Rules, slices.Clone(options.Aliases), identify.New(set, options.Aliases)
	}
	return c.last.Screening(lists), nil
}
