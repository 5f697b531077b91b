package decision

import (
	"context"
	"errors"
	"fmt"
	"time"

	"namesake/app/logs/caller"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

const (
	progressName = "lapse/progress"
	// A full pass takes the dockets in groups, by the first digit of their IDs.
	docketGroups = 16
	// atOnce is how many reads or writes wait on the store together.
	atOnce = 32
)

// progress is how far the search for lapsed decisions has come. It is kept in the store, for every desk to go on from.
type progress struct {
	// Cursor is a place in the change feed of records.
	Cursor store.Cursor
	// GroupsLeft counts down a full pass, which is needed when the feed does not say what has changed:
	// the first time, and after it has dropped changes that nobody had read.
	GroupsLeft int
}

// Lapse ends each standing decision that is about a record whose identity has changed. It reads only those on
// records that were written since it last ran, on any desk. Once it is past a time it stops at the end of a step,
// reports that it is not done, and goes on from there when it is next called.
//
// It calls requeue first, so that a crash can repeat that but never skip it.
func Lapse(ctx context.Context, s *store.Store, stopAfter time.Time, requeue Requeue) (done bool, _ error) {
	saved, version, err := store.Read[stored.LapseProgress](ctx, s, progressName)
	if err != nil {
		return false, err
	}
	before := progress{Cursor: store.ReadCursor(saved.Cursor), GroupsLeft: saved.GroupsLeft}
	l := lapser{store: s, stopAfter: stopAfter, requeue: requeue, progress: before}
	if version == store.Absent {
		if err := l.beginFullPass(ctx); err != nil {
			return false, err
		}
	}
	done, err = l.run(ctx)
	if l.progress == before {
		return done, err
	}
	body := stored.Encode(stored.LapseProgress{Cursor: l.Cursor[:], GroupsLeft: l.GroupsLeft})
	// After a conflict another desk's progress stands, which is as true as this one's.
	_, saving := s.Swap(context.WithoutCancel(ctx), progressName, version, body)
	if err == nil && !errors.Is(saving, store.ErrConflict) {
		err = saving
	}
	return done, err
}

// LapseOne is Lapse for the docket of one decision.
func LapseOne(ctx context.Context, s *store.Store, id string, requeue Requeue) error {
	l := lapser{store: s, requeue: requeue}
	return l.checkDocket(ctx, docketOf(id))
}

// Requeue puts the case of a lapsing decision back in the queue. It may be called from several goroutines.
type Requeue func(context.Context, *store.Store, *Decision) error

type lapser struct {
	store     *store.Store
	stopAfter time.Time
	requeue   Requeue
	progress
	stepsTaken int
}

// takeStep reports whether there is time for another step. There always is for the first.
func (l *lapser) takeStep() bool {
	l.stepsTaken++
	return l.stepsTaken == 1 || time.Now().Before(l.stopAfter)
}

func (l *lapser) beginFullPass(ctx context.Context) error {
	now, err := l.store.Now(ctx)
	if err == nil {
		l.progress = progress{Cursor: now, GroupsLeft: docketGroups}
	}
	return err
}

func (l *lapser) run(ctx context.Context) (done bool, _ error) {
	for ; l.GroupsLeft > 0; l.GroupsLeft-- {
		if !l.takeStep() {
			return false, nil
		}
		if err := l.checkGroup(ctx, l.GroupsLeft-1); err != nil {
			return false, err
		}
	}
	done, err := l.followFeed(ctx)
	if !errors.Is(err, store.ErrBehind) {
		return done, err
	}
	if err := l.beginFullPass(ctx); err != nil {
		return false, err
	}
	return l.run(ctx)
}

// checkGroup also indexes the dockets, as a store that was upgraded has no index yet.
func (l *lapser) checkGroup(ctx context.Context, group int) error {
	var dockets []*docket
	for d, err := range docketsNamed(ctx, l.store, fmt.Sprintf("%s%x", docketSpace, group)) {
		if err != nil {
			return err
		}
		dockets = append(dockets, d)
	}
	if err := addToIndex(ctx, l.store, dockets...); err != nil {
		return err
	}
	return parallel.AtOnce(ctx, atOnce, len(dockets), func(ctx context.Context, i int) error {
		return l.checkDocket(ctx, dockets[i].name)
	})
}

func (l *lapser) followFeed(ctx context.Context) (done bool, _ error) {
	// Parts of the index are read once, so they may lack a decision that is made before a later change.
	began, err := l.store.Now(ctx)
	if err != nil {
		return false, err
	}
	index := indexReader{store: l.store}
	for change, err := range l.store.ChangeLog(ctx, store.Records.Changes(), l.Cursor) {
		if err != nil || !l.takeStep() {
			return false, err
		}
		var written []store.Key
		if !change.IsRegrouping() {
			written = store.UnpackKeys(change.Body)
		}
		names, err := index.docketsOn(ctx, written)
		if err != nil {
			return false, err
		}
		err = parallel.AtOnce(ctx, atOnce, len(names), func(ctx context.Context, i int) error {
			return l.checkDocket(ctx, names[i])
		})
		if err != nil {
			return false, err
		}
		if change.Cursor().Compare(began) < 0 {
			l.Cursor = change.Cursor()
		}
	}
	return true, nil
}

func (l *lapser) checkDocket(ctx context.Context, name string) error {
	return UntilNoConflict(func() error {
		d, err := readDocket(ctx, l.store, name)
		if err != nil {
			return err
		}
		for i := range d.Decisions {
			if err := l.checkDecision(ctx, d, &d.Decisions[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

func (l *lapser) checkDecision(ctx context.Context, d *docket, f *filed) error {
	if !f.canLapse() {
		return nil
	}
	now, err := f.current(ctx, l.store)
	if err != nil || !now.outdated {
		return err
	}
	if err := l.requeue(ctx, l.store, &now.Decision); err != nil {
		return err
	}
	f.State, f.EndedAt = Lapsed, time.Now()
	now.State, now.EndedAt = f.State, f.EndedAt
	return d.save(ctx, l.store, caller.Product, &now.Decision)
}

// UntilNoConflict repeats a read and a swap until nobody else comes between them.
func UntilNoConflict(readAndSwap func() error) error {
	for {
		if err := readAndSwap(); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}
