package register

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/check/identify"
	"namesake/app/people/resolve"
	"namesake/app/rights/barred"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// errAffectsAll says that a change reaches further than can be followed.
var errAffectsAll = errors.New("everyone must be worked out again")

// method changes with anything that bears on every person. Raise its number when the resolver's results change.
func method(matcher *identify.Matcher, records int) string {
	return fmt.Sprint("people-1 ", keys.Scheme, " ", matcher.Fingerprint(), " ", compare.NewCensus(records).Records)
}

// update brings one edition up to date.
type update struct {
	succession
	options resolve.Options
	// waiting holds the records of former people that have not been fetched.
	waiting []record.Ref
}

func newUpdate(ctx context.Context, e *Edition, matcher *identify.Matcher, changed []store.Key) (*update, error) {
	endings, err := barred.Endings(ctx, e.store)
	if err != nil {
		return nil, err
	}
	decisions, err := decision.ReadBetweenRecords(ctx, e.store)
	u := &update{
		succession: succession{Edition: e, former: map[ID]*stored.Person{}, written: map[resolve.Number]bool{}},
		options:    resolve.Options{Matcher: matcher, Decisions: decisions, Endings: endings, Records: e.head.Records},
	}
	for _, key := range changed {
		u.written[resolve.NumberOf(key)] = true
	}
	return u, err
}

// everyone works out every person again.
func (u *update) everyone(ctx context.Context) (regrouped []record.Ref, err error) {
	u.options.Records, err = u.store.Count(ctx)
	if err != nil {
		return nil, err
	}
	resolver := resolve.New(u.store, u.options)
	if err := resolver.All(ctx); err != nil {
		return nil, err
	}
	if err := u.takeAllAsFormer(ctx); err != nil {
		return nil, err
	}
	u.head.Records, u.head.Method = resolver.Placed(), method(u.options.Matcher, u.options.Records)
	u.holders = newNumbers[resolve.Number, ID](u.store, resolver.Placed())
	u.counts = newNumbers[resolve.Key, resolve.Count](u.store, len(resolver.Counts))
	for key, count := range resolver.Counts {
		if err := u.counts.set(ctx, key, count); err != nil {
			return nil, err
		}
	}
	return u.succeed(ctx, resolver.Neighborhoods)
}

func (u *update) takeAllAsFormer(ctx context.Context) error {
	var mu sync.Mutex
	return parallel.AtOnce(ctx, partsAtOnce, len(u.people.list), func(ctx context.Context, place int) error {
		u.people.list[place].Until = 0
		return u.people.visitPart(ctx, place, func(id ID, kept *stored.Person) {
			mu.Lock()
			defer mu.Unlock()
			u.former[id] = kept
		})
	})
}

// affected works out again the people whom some changed records, or the passing of time, could affect.
func (u *update) affected(ctx context.Context, changed []store.Key) (regrouped []record.Ref, _ error) {
	u.options.Counted = u.counts.get
	resolver := resolve.New(u.store, u.options)
	records, err := u.store.GetByKey(ctx, changed)
	if err != nil {
		return nil, err
	}
	due, err := u.people.due(ctx, time.Now())
	if err != nil {
		return nil, err
	}
	if err := u.takeAsFormer(ctx, due); err != nil {
		return nil, err
	}
	expiring := slices.Clone(u.waiting)
	if err := u.takeHoldersAsFormer(ctx, slices.Collect(maps.Keys(u.written))); err != nil {
		return nil, err
	}
	holders, err := u.recount(ctx, resolver, records)
	if err != nil {
		return nil, err
	}
	u.waiting = append(u.waiting, u.ruledWithChanged(expiring)...)
	if err := u.placeAll(ctx, resolver, slices.Concat(records, holders)); err != nil {
		return nil, err
	}
	u.head.Records += resolver.Placed()
	for _, kept := range u.former {
		if isOnFile(kept) {
			u.head.Records -= len(kept.Records)
		}
	}
	if method(u.options.Matcher, u.head.Records) != u.head.Method {
		return nil, errAffectsAll
	}
	return u.succeed(ctx, resolver.Neighborhoods)
}

// recount counts again the keys that have gained or lost a record, and returns the other records that this affects.
func (u *update) recount(
	ctx context.Context, resolver *resolve.Resolver, changed []*record.Record,
) (affected []*record.Record, _ error) {
	var touched []resolve.Key
	for _, kept := range u.former {
		touched = append(touched, stored.Each(kept.Common, func(key uint64) resolve.Key { return resolve.Key(key) })...)
	}
	for _, r := range changed {
		if r != nil {
			touched = append(touched, resolve.KeysOf(u.store, new(normalise.Of(&r.Identity)))...)
		}
	}
	slices.Sort(touched)
	recounted, err := resolver.Recount(ctx, slices.Compact(touched))
	if err != nil {
		return nil, err
	}
	for _, one := range recounted {
		if one.Now.IsUnread() {
			return nil, errAffectsAll
		}
		if err := u.counts.set(ctx, one.Key, one.Now); err != nil {
			return nil, err
		}
		affected = append(affected, one.Holders...)
	}
	return affected, nil
}

// ruledWithChanged returns the records of the decisions that may have ended, because one of theirs changed or expired.
func (u *update) ruledWithChanged(expiring []record.Ref) (refs []record.Ref) {
	decisions := u.options.Decisions
	for ref := range decisions.Records() {
		if u.written[u.numberOf(ref)] {
			refs = append(refs, decisions.Concerned(ref)...)
		}
	}
	for _, ref := range expiring {
		refs = append(refs, decisions.Concerned(ref)...)
	}
	return refs
}

// placeAll places some records, everyone who was in a neighborhood with any that it places, and so on.
func (u *update) placeAll(ctx context.Context, resolver *resolve.Resolver, records []*record.Record) error {
	for len(records)+len(u.waiting) > 0 {
		done := len(resolver.Neighborhoods)
		if err := resolver.Around(ctx, records); err != nil {
			return err
		}
		var placed []resolve.Number
		for _, found := range resolver.Neighborhoods[done:] {
			placed = append(placed, stored.Each(slices.Concat(found.People...), u.numberOf)...)
		}
		if err := u.takeHoldersAsFormer(ctx, placed); err != nil {
			return err
		}
		unplaced := slices.DeleteFunc(u.waiting, func(ref record.Ref) bool { return resolver.IsPlaced(u.numberOf(ref)) })
		var err error
		records, err = u.store.Get(ctx, unplaced)
		if err != nil {
			return err
		}
		u.waiting = nil
	}
	return nil
}

func (u *update) takeHoldersAsFormer(ctx context.Context, numbers []resolve.Number) error {
	ids, err := u.holders.getAll(ctx, numbers)
	if err != nil {
		return err
	}
	return u.takeAsFormer(ctx, ids)
}

// takeAsFormer adds some people to those who are replaced, with their neighbors and the IDs that lead to them.
func (u *update) takeAsFormer(ctx context.Context, ids []ID) error {
	for len(ids) > 0 {
		ids = slices.DeleteFunc(ids, func(id ID) bool { return id == 0 || u.former[id] != nil })
		slices.Sort(ids)
		ids = slices.Compact(ids)
		if err := u.people.readSome(ctx, stored.Each(ids, partOf)); err != nil {
			return err
		}
		var next []ID
		for _, id := range ids {
			kept, err := u.people.get(ctx, id)
			if err != nil {
				return err
			}
			u.former[id] = kept
			next = append(next, ID(kept.Neighbor))
			next = append(next, stored.Each(kept.Merged, func(merged uint32) ID { return ID(merged) })...)
			if isOnFile(kept) {
				u.waiting = append(u.waiting, stored.ReadRefs(kept.Records)...)
			}
		}
		ids = next
	}
	return nil
}
