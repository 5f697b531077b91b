package lesson

import (
	"context"
	"errors"

	"namesake/app/check"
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
	// decisions are the IDs of those that have been made in it.
	decisions []string
}

func newScratch(ctx context.Context, records []record.Record, set *rules.Set) (*scratch, error) {
	options := store.Options{Secret: new(store.NewSecret()), Create: true}
	opened, err := store.Open(ctx, amongMany{memory.New()}, options)
	if err != nil {
		return nil, err
	}
	s := &scratch{store: opened, checker: check.New(opened, nil)}
	_, err = opened.Put(ctx, records, false)
	if err == nil {
		err = s.checker.UseRules(ctx, set.TOML())
	}
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return s, nil
}

// amongMany is a back end that says it holds StoreSize records.
type amongMany struct{ store.Backend }

func (b amongMany) View(ctx context.Context, shelf store.Shelf) (store.View, error) {
	view, err := b.Backend.View(ctx, shelf)
	return viewOfMany{view}, err
}

type viewOfMany struct{ store.View }

func (viewOfMany) Size() int { return StoreSize }
