package cluster

import (
	"context"
	"errors"
	"strings"
	"time"

	"namesake/store"
)

// PutAndDie writes items as a writer does that dies before it can confirm its change.
func (b *Backend) PutAndDie(ctx context.Context, items []store.Item) error {
	died := errors.New("died")
	now, err := b.now(ctx)
	if err != nil {
		return err
	}
	err = b.announced(ctx, store.Changes(store.Records, items)[0], 1, func(ctx context.Context, _ int, a *announcement) error {
		if err := b.writeRows(ctx, prompt, a, rowWrite{store.Records, items, nil, now}); err != nil {
			return err
		}
		return died
	})
	if errors.Is(err, died) {
		return nil
	}
	return err
}

// ClaimAndDie claims an entry's ID as a writer does that dies before it can write the entry.
func (b *Backend) ClaimAndDie(ctx context.Context, entry store.Entry) (err error) {
	if entry.Recorded, err = b.now(ctx); err == nil {
		_, err = b.claim(ctx, &entry, claimNew)
	}
	return err
}

// SlowClock sets back what the back end takes to be the cluster's time.
func (b *Backend) SlowClock(by time.Duration) {
	b.clock.mu.Lock()
	defer b.clock.mu.Unlock()
	b.clock.told, b.clock.asked, b.clock.last = time.Now().Add(-by), time.Now(), 0
}

// SwapAndDie writes a swap's entries as a promise and, if made, makes the swap, as a writer does that then dies.
func (b *Backend) SwapAndDie(ctx context.Context, r store.Replacement, made bool) error {
	if r.New == store.Absent {
		r.New = newRemovedVersion()
	}
	if _, err := b.makePromise(ctx, &r); err != nil || !made {
		return err
	}
	change := store.Entry{Log: store.ValueChanges, ID: store.NewID(), Body: store.PackNames([]string{r.Name})}
	_, err := b.swap(ctx, &announcement{backend: b, change: change}, r)
	return err
}

// PromisesHeld counts the rows that hold promises.
func (b *Backend) PromisesHeld(ctx context.Context) (count int, _ error) {
	names, err := column[string]("SELECT name FROM named_values").all(ctx, b.connection, prompt)
	for _, name := range names {
		if strings.Contains(name, " ") {
			count++
		}
	}
	return count, err
}
