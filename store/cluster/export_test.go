package cluster

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
)

// PutAndDie writes items as a writer does that dies before it can confirm its change.
func (b *Backend) PutAndDie(ctx context.Context, items []store.Item) error {
	died := errors.New("died")
	at, err := b.nextWrite(ctx, prompt, allStampRows(store.Records))
	if err != nil {
		return err
	}
	change := store.Changes(store.Records, items)[0]
	err = b.announced(ctx, change, 1, func(ctx context.Context, _ int, a *announcement) error {
		if err := b.writeRows(ctx, prompt, a, rowWrite{store.Records, items, nil, at}); err != nil {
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
func (b *Backend) ClaimAndDie(ctx context.Context, entry store.LogEntry) (err error) {
	entry.Recorded, err = b.now(ctx)
	if err == nil {
		_, err = b.claim(ctx, &entry, placeOf(entry.Recorded, b.chooser.next()), claimNew)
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
	change := store.LogEntry{Log: store.ValueChanges, ID: store.NewID(), Body: store.PackNames([]string{r.Name})}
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

// LateWriter logs its changes at once, and holds back the writes that they report.
type LateWriter struct {
	*Backend
	items [2][]store.Item
	swaps []store.Replacement
}

func (w *LateWriter) Put(ctx context.Context, items []store.Item, _ bool) (int, error) {
	w.items[store.Records] = items
	_, err := w.logChange(ctx, store.Changes(store.Records, items)[0], 0, false)
	return 0, err
}

func (w *LateWriter) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	w.items[store.Notes], w.swaps = batch.Notes, batch.Swaps
	swapped := store.LogEntry{Log: store.ValueChanges, ID: store.NewID(), Body: store.PackNames([]string{w.swaps[0].Name})}
	for _, change := range append(store.Changes(store.Notes, batch.Notes), swapped) {
		if _, err := w.logChange(ctx, change, 0, false); err != nil {
			return store.Receipt{}, err
		}
	}
	return batch.Receipt(), nil
}

// Arrive makes the writes, of one item to each shelf and one swap.
func (w *LateWriter) Arrive(ctx context.Context) error {
	for _, shelf := range store.Shelves {
		at, err := w.nextWrite(ctx, prompt, allStampRows(shelf))
		if err == nil {
			err = w.writeRows(ctx, prompt, w.unannounced(), rowWrite{shelf, w.items[shelf], nil, at})
		}
		if err != nil {
			return err
		}
	}
	return w.SwapUnannounced(ctx, w.swaps[0])
}

// SwapUnannounced is what a node does with a swap's request, whenever it comes to it.
func (b *Backend) SwapUnannounced(ctx context.Context, r store.Replacement) error {
	_, err := b.compareAndSwap(ctx, b.unannounced(), &r)
	return err
}

// Session returns the driver's session.
func (b *Backend) Session() *gocql.Session { return b.session.Load().Session }

// TokenOf is tokenOf.
var TokenOf = tokenOf

// LoseAnswer has the next statement with some words in it carried out, and then fail as if no answer had come.
func (b *Backend) LoseAnswer(words string, meanwhile func()) error {
	sound := b.session.Load()
	config := gocql.NewCluster(b.Hosts...)
	config.ProtoVersion, config.Keyspace, config.DefaultTimestamp = 4, b.Keyspace, false
	config.PoolConfig.HostSelectionPolicy = answerLoser{gocql.RoundRobinHostPolicy(), words, func(q *gocql.Query) {
		_ = sound.Query(q.Statement(), q.Values()...).Exec() // the test sees whether it was made
		meanwhile()
		go b.session.Swap(sound).Close()
	}}
	losing, err := config.CreateSession()
	b.session.Store(&session{Session: losing, router: sound.router, end: func() {}})
	return err
}

type answerLoser struct {
	gocql.HostSelectionPolicy
	words    string
	carryOut func(*gocql.Query)
}

func (l answerLoser) Pick(q gocql.ExecutableQuery) gocql.NextHost {
	if q, isQuery := q.(*gocql.Query); isQuery && strings.Contains(q.Statement(), l.words) {
		l.carryOut(q)
		return inTurn(nil)
	}
	return l.HostSelectionPolicy.Pick(q)
}

// Unlist leaves a tombstone in a listing.
func (b *Backend) Unlist(ctx context.Context, listing, member string) error {
	return b.unlist(ctx, listing, []byte(member))
}

// DeleteEntries deletes entries one by one.
func (b *Backend) DeleteEntries(ctx context.Context, entries []store.LogEntry) error {
	return each(ctx, len(entries), func(ctx context.Context, i int) error {
		for lane := range b.chooser.lanes {
			if err := b.deleteEntry(ctx, &entries[i], byte(lane)); err != nil {
				return err
			}
		}
		return nil
	})
}

// LanesOf counts a log's partitions.
func (b *Backend) LanesOf(ctx context.Context, log store.Log) (int, error) {
	lanes, err := b.lanes(ctx, log, 0, lastPeriod)
	return len(lanes), err
}
