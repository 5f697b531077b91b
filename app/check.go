package app

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/rules"
)

// Check implements Checks.
func (d *desk) Check(ctx context.Context, applicants []record.Applicant, options CheckOptions) ([]answer.Answer, error) {
	answers := make([]answer.Answer, len(applicants))
	err := d.trace(ctx, applicants, options, func(i int, t *check.Trace) { answers[i] = t.Answer })
	if err != nil {
		return nil, err
	}
	return answers, nil
}

// trace checks applicants on every core, and hands over each one's trace with its place in the list.
func (d *desk) trace(ctx context.Context, applicants []record.Applicant, options CheckOptions, take func(int, *check.Trace)) error {
	checker, err := d.checkers.get(options)
	if err != nil {
		return err
	}
	asOf := options.day()
	var next atomic.Int64
	work := func(ctx context.Context) error {
		for i := int(next.Add(1)) - 1; i < len(applicants); i = int(next.Add(1)) - 1 {
			t, err := d.checkOne(ctx, checker, &applicants[i], asOf)
			if err != nil {
				return err
			}
			take(i, t)
		}
		return nil
	}
	if len(applicants) == 1 {
		return work(ctx)
	}
	workers, ctx := errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), len(applicants)) {
		workers.Go(func() error { return work(ctx) })
	}
	return workers.Wait()
}

func (d *desk) checkOne(ctx context.Context, checker *check.Checker, applicant *record.Applicant, asOf time.Time) (*check.Trace, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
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

func (c *checkers) get(options CheckOptions) (*check.Checker, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.last == nil || c.rules != options.Rules || !slices.Equal(c.aliases, options.Aliases) {
		set, err := rules.Resolve(options.Rules)
		if err != nil {
			return nil, fmt.Errorf("rule set: %w", err)
		}
		c.rules, c.aliases, c.last = options.Rules, slices.Clone(options.Aliases), check.New(set, options.Aliases)
	}
	return c.last, nil
}
