// Package register keeps the list of everyone on file, under IDs that last.
//
// It is brought up to date when it is used, from the change feed. Any desk may do so: a save that finds that another
// desk was first is dropped, and goes on from that desk's.
package register

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"namesake/app/check"
	"namesake/app/check/identify"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// Register is a store's list of people. It is safe for concurrent use.
type Register struct {
	store   *store.Store
	checker *check.Checker
	// readOnly is for a replica, which works out what has changed and keeps that only in memory.
	readOnly bool
	// turn admits one update at a time, and guards last.
	turn *semaphore.Weighted
	last *Edition
}

// New returns the register of a checker's store.
func New(s *store.Store, checker *check.Checker, readOnly bool) *Register {
	return &Register{store: s, checker: checker, readOnly: readOnly, turn: semaphore.NewWeighted(1)}
}

// Use calls use with the people as they are now. It calls it again if another desk replaces a part that it reads.
func (r *Register) Use(ctx context.Context, use func(*Edition) error) error {
	for failed := store.AnyVersion; ; {
		before, err := r.store.Version(ctx, headName)
		if err != nil {
			return err
		}
		e, err := r.current(ctx)
		if err == nil {
			err = use(e)
		}
		if !isPartMissing(err) || before == failed {
			return err
		}
		failed = before
	}
}

// Whole returns the people as they are now, all read.
func (r *Register) Whole(ctx context.Context) (whole *Edition, _ error) {
	err := r.Use(ctx, func(e *Edition) error {
		whole = e
		return e.ReadWhole(ctx)
	})
	return whole, err
}

// HasGiven reports whether an ID has ever been anyone's. It works nobody out.
func (r *Register) HasGiven(ctx context.Context, id ID) (bool, error) {
	head, _, err := store.Read[stored.Register](ctx, r.store, headName)
	return id != 0 && id <= ID(head.LastID), err
}

// KeepUp brings the people up to date, unless nobody has ever asked for them.
func (r *Register) KeepUp(ctx context.Context) error {
	version, err := r.store.Version(ctx, headName)
	if err != nil || version == store.Absent || r.readOnly {
		return err
	}
	return r.Use(ctx, func(*Edition) error { return nil })
}

func (r *Register) current(ctx context.Context) (*Edition, error) {
	if err := r.turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer r.turn.Release(1)
	for {
		e, err := r.catchUp(ctx)
		if !errors.Is(err, store.ErrConflict) {
			r.last = e
			return e, err
		}
	}
}

func (r *Register) catchUp(ctx context.Context) (*Edition, error) {
	matcher, err := r.checker.Matcher(ctx, check.Options{})
	if err != nil {
		return nil, err
	}
	e, err := readEdition(ctx, r.store)
	if err != nil {
		return nil, err
	}
	if r.last != nil && r.last.version == e.version {
		isCurrent, err := r.last.isCurrent(ctx, matcher)
		if err != nil || isCurrent {
			return r.last, err
		}
	}
	isCurrent, err := e.isCurrent(ctx, matcher)
	if err != nil || isCurrent {
		return e, err
	}
	if r.readOnly {
		return r.catchUpInMemory(ctx, e, matcher)
	}
	e, regrouped, err := e.updated(ctx, matcher)
	if err != nil {
		return nil, err
	}
	if err := e.save(ctx, r.store.Regrouping(regrouped)); err != nil {
		return nil, err
	}
	return e, nil
}

// catchUpInMemory starts from nothing if the replica has caught its cluster in the middle of a save.
func (r *Register) catchUpInMemory(ctx context.Context, saved *Edition, matcher *identify.Matcher) (*Edition, error) {
	if err := saved.ReadWhole(ctx); isPartMissing(err) {
		saved = openEdition(r.store, new(stored.Register), saved.version)
	}
	lastSaved := ID(saved.head.LastID)
	e, _, err := saved.updated(ctx, matcher)
	if err != nil {
		return nil, err
	}
	e.lastSaved = lastSaved
	return e, nil
}

func (e *Edition) isCurrent(ctx context.Context, matcher *identify.Matcher) (bool, error) {
	isDue := func(p *part[stored.PeoplePart]) bool { return hasCome(p.Until, time.Now()) }
	if e.head.Method != method(matcher, e.head.Records) || slices.ContainsFunc(e.people.list, isDue) {
		return false, nil
	}
	for _, err := range e.store.ChangeLog(ctx, store.Records.Changes(), store.ReadCursor(e.head.Cursor)) {
		if errors.Is(err, store.ErrBehind) {
			err = nil
		}
		return false, err
	}
	return true, nil
}

// updated returns the next edition, unsaved, and the records whose ID has changed though they have not.
// This one is spent.
func (e *Edition) updated(ctx context.Context, matcher *identify.Matcher) (*Edition, []record.Ref, error) {
	saved := e.head
	// Whatever is written from here on is met again by the next update.
	now, err := e.store.Now(ctx)
	if err != nil {
		return nil, nil, err
	}
	changed, err := e.changedRecords(ctx, matcher)
	var regrouped []record.Ref
	if err == nil {
		regrouped, err = e.updateAffected(ctx, matcher, changed)
	}
	if errors.Is(err, errAffectsAll) || errors.Is(err, store.ErrBehind) {
		e = openEdition(e.store, &saved, e.version)
		regrouped, err = e.updateEveryone(ctx, matcher, changed)
	}
	e.head.Cursor = now[:]
	return e, regrouped, err
}

func (e *Edition) updateAffected(
	ctx context.Context, matcher *identify.Matcher, changed []store.Key,
) ([]record.Ref, error) {
	u, err := newUpdate(ctx, e, matcher, changed)
	if err != nil {
		return nil, err
	}
	return u.affected(ctx, changed)
}

func (e *Edition) updateEveryone(
	ctx context.Context, matcher *identify.Matcher, changed []store.Key,
) ([]record.Ref, error) {
	u, err := newUpdate(ctx, e, matcher, changed)
	if err != nil {
		return nil, err
	}
	return u.everyone(ctx)
}

// changedRecords returns the keys in the change feed since the edition, or errAffectsAll where that is quicker.
func (e *Edition) changedRecords(ctx context.Context, matcher *identify.Matcher) (changed []store.Key, _ error) {
	// Following a change costs about as much as working out five records afresh.
	const recordsPerChange, fewChanges = 5, 1000
	if e.head.Method != method(matcher, e.head.Records) {
		return nil, errAffectsAll
	}
	for change, err := range e.store.ChangeLog(ctx, store.Records.Changes(), store.ReadCursor(e.head.Cursor)) {
		if err != nil {
			return nil, err
		}
		changed = append(changed, store.UnpackKeys(change.Body)...)
		if len(changed) > max(e.head.Records/recordsPerChange, fewChanges) {
			return nil, errAffectsAll
		}
	}
	return changed, nil
}
