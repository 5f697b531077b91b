package lesson

import (
	"context"
	"errors"
	"time"

	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/store"
	"namesake/store/memory"
)

// StoreSize is how many records a lesson's few stand among, since a coincidence is likelier in a large store.
const StoreSize = 1_000_000

// scratch is a store in memory, which lasts for one run, and its checker.
type scratch struct {
	store   *store.Store
	checker *check.Checker
	records []record.Record
	earlier []Earlier
	// decisions are the IDs of those that have been made in it.
	decisions []string
}

// newScratch files a setup's records, and checks its earlier applications.
func newScratch(ctx context.Context, setup *Setup, set *rules.Set) (*scratch, error) {
	records := setup.Crowd.records()
	for _, name := range setup.Records() {
		records = append(records, setup.Forms[name].Record(name))
	}
	options := store.Options{Secret: new(store.NewSecret()), Create: true}
	opened, err := store.Open(ctx, amongMany{memory.New()}, options)
	if err != nil {
		return nil, err
	}
	s := &scratch{store: opened, checker: check.New(opened, nil), records: records}
	_, err = opened.Put(ctx, records, false)
	if err == nil {
		err = s.checker.UseRules(ctx, set.TOML())
	}
	if err == nil {
		s.earlier, err = s.playEarlier(ctx, setup)
	}
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return s, nil
}

// apply checks and logs an application that was made at a bank.
func (s *scratch) apply(
	ctx context.Context, applicant record.Applicant, bank string, at time.Time,
) (*answer.Answer, error) {
	applicant.Bank, applicant.AppliedAt = bank, at.Format(time.RFC3339)
	request := check.Request{Applicants: []record.Applicant{applicant}, Options: check.Options{AsOf: at}}
	answers, err := s.checker.Check(ctx, &request)
	if err != nil {
		return nil, err
	}
	return &answers[0], nil
}

// amongMany is a back end that says it holds StoreSize records.
type amongMany struct{ store.Backend }

func (b amongMany) View(ctx context.Context, shelf store.Shelf) (store.View, error) {
	view, err := b.Backend.View(ctx, shelf)
	return viewOfMany{view}, err
}

type viewOfMany struct{ store.View }

func (viewOfMany) Size() int { return StoreSize }
