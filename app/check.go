package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/store/parallel"
)

// Check implements Checks.
func (d *desk) Check(ctx context.Context, applicants []record.Applicant, options CheckOptions) ([]answer.Answer, error) {
	checker, err := d.checker(ctx, options)
	if err != nil {
		return nil, err
	}
	asOf, answers := options.day(), make([]answer.Answer, len(applicants))
	err = parallel.Each(ctx, len(applicants), func(ctx context.Context, i int) error {
		t, err := d.trace(ctx, checker, &applicants[i], asOf)
		if err == nil {
			answers[i] = t.Answer
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return answers, nil
}

func (d *desk) trace(ctx context.Context, checker *check.Checker, applicant *record.Applicant, asOf time.Time) (*check.Trace, error) {
	search, err := d.store.Search(ctx)
	if err != nil {
		return nil, err
	}
	t, err := checker.Run(ctx, search, applicant, asOf)
	return t, errors.Join(err, search.Close())
}

// day is the date to judge history by, in the form that dates on records take.
func (o *CheckOptions) day() time.Time {
	at := o.AsOf
	if at.IsZero() {
		at = time.Now()
	}
	return time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, time.UTC)
}

// checkers keeps the last checker, since a desk nearly always asks for the same one again.
type checkers struct {
	mu      sync.Mutex
	rules   string
	aliases [][2]string
	last    *check.Checker
}

func (d *desk) checker(ctx context.Context, options CheckOptions) (_ *check.Checker, err error) {
	if options.Rules == "" {
		if options.Rules, err = d.ownRules.get(ctx, d.store); err != nil {
			return nil, err
		}
	}
	lists, _, err := d.watchlists.get(ctx, d.store)
	if err != nil {
		return nil, err
	}
	c := &d.checkers
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.last == nil || c.rules != options.Rules || !slices.Equal(c.aliases, options.Aliases) {
		set, err := rules.Resolve(options.Rules)
		if err != nil {
			return nil, fmt.Errorf("rule set: %w", err)
		}
		c.rules, c.aliases, c.last = options.Rules, slices.Clone(options.Aliases), check.New(set, options.Aliases)
	}
	return c.last.Screening(lists), nil
}
