// Package onfile loads, moves, deletes and verifies the records that a store has on file.
package onfile

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"namesake/app/logs/audit"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/news"
	"namesake/app/onfile/sources"
	"namesake/app/rights/barred"
	"namesake/app/serve/access"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// Records changes the records of one store. It is safe for concurrent use.
type Records struct {
	Store *store.Store
	// TombstonesOf says what is to be kept of some records that are about to go.
	TombstonesOf func(context.Context, []*record.Record) ([]store.Deletion, error)
	// Follow makes what investigators have decided about some records hold for those that take their place.
	Follow func(ctx context.Context, s *store.Store, to func(record.Ref) (record.Ref, bool)) error
	// FollowSources, if set, is told of each renaming or merging, for the sake of records that are no longer on file.
	FollowSources func(context.Context, *store.Store, barred.Move) error
	// Pace makes loads give way to checks.
	Pace Pace
	// changing is held from reading a batch of records to writing it. Batches that need no reading share it.
	changing sync.RWMutex

	makeBarCache sync.Once
	barCache     *store.ValueCache[*barred.List]
}

// findSource returns the source that a name leads to, provided that the caller may write its records.
func findSource(ctx context.Context, catalog *sources.Catalog, name string) (*stored.Source, error) {
	source, err := catalog.Find(ctx, name)
	if err == nil && !access.From(ctx).Reaches(source.Name) {
		return nil, ErrAnothersSource
	}
	return source, err
}

// saveAndWrite adds some writes to a load's history, and then makes them. count says what they come to.
func (r *Records) saveAndWrite(
	ctx context.Context, id string, writes []*loads.Write, count func(*stored.Load),
) (store.Loaded, error) {
	prepared, err := r.prepare(ctx, writes)
	if err != nil {
		return store.Loaded{}, err
	}
	parts := loads.Divide(writes)
	kept, err := loads.Change(ctx, r.Store, id, func(kept *stored.Load) error {
		kept.Parts += len(parts)
		count(kept)
		return checkOpen(ctx, kept)
	})
	if err != nil {
		return store.Loaded{}, err
	}
	if err := loads.SaveParts(ctx, r.Store, id, kept, parts); err != nil {
		return store.Loaded{}, err
	}
	var loaded store.Loaded
	err = news.Around(ctx, r.Store, id, news.OfLoad(kept, writes), func() (err error) {
		loaded, err = r.write(ctx, prepared)
		return err
	})
	return loaded, err
}

// checkOpen refuses to add to a load that is over, or to one bank's load on behalf of another.
func checkOpen(ctx context.Context, kept *stored.Load) error {
	const mostSources = 5000
	switch {
	case loads.State(kept.State) != loads.Unfinished || !access.From(ctx).Reaches(kept.Caller.Bank):
		return ErrLoadEnded
	case len(kept.Sources) > mostSources:
		return fmt.Errorf("a load of more than %d sources is %w; is the right column read as the source?",
			mostSources, store.ErrTooLarge)
	}
	return nil
}

// preparedWrites are some writes, sorted by what the store is to be asked.
type preparedWrites struct {
	plain, restored  preparedPuts
	removed, deleted []*record.Record
}

type preparedPuts struct {
	// places are those among the writes.
	places []int
	sealed *store.SealedRecords
}

// prepare seals the records that are to be put, and gives each write its checksum.
func (r *Records) prepare(ctx context.Context, writes []*loads.Write) (p preparedWrites, err error) {
	p.plain.places = make([]int, 0, len(writes))
	for i, write := range writes {
		switch {
		case write.After.Record != nil && write.Before.Deleted:
			p.restored.places = append(p.restored.places, i)
		case write.After.Record != nil:
			p.plain.places = append(p.plain.places, i)
		case write.After.Deleted:
			p.deleted, write.Checksum = append(p.deleted, write.Before.Record), store.DeletedChecksum
		default:
			p.removed = append(p.removed, write.Before.Record)
		}
	}
	for _, puts := range []*preparedPuts{&p.plain, &p.restored} {
		records := stored.Each(puts.places, func(place int) *record.Record { return writes[place].After.Record })
		puts.sealed, err = r.seal(ctx, records, "")
		if err != nil {
			return p, err
		}
		for i, place := range puts.places {
			writes[place].Checksum = puts.sealed.Checksums[i]
		}
	}
	return p, nil
}

// write makes each record what it is to be after. The problems that it returns are by the writes' places.
func (r *Records) write(ctx context.Context, p preparedWrites) (loaded store.Loaded, _ error) {
	loaded.Problems = map[int][]record.Problem{}
	for _, puts := range []*preparedPuts{&p.plain, &p.restored} {
		some, err := r.Store.PutSealed(ctx, puts.sealed, puts == &p.restored)
		if err != nil {
			return loaded, err
		}
		loaded.HeldBack += some.HeldBack
		for i, problems := range some.Problems {
			loaded.Problems[puts.places[i]] = problems
		}
	}
	if err := r.takeOffFile(ctx, p.removed, r.Store.Remove); err != nil {
		return loaded, err
	}
	return loaded, r.takeOffFile(ctx, p.deleted, r.Store.Delete)
}

// takeOffFile replaces records with tombstones of one kind, and names each in the audit trail.
func (r *Records) takeOffFile(
	ctx context.Context, records []*record.Record, put func(context.Context, []store.Deletion) error,
) error {
	if len(records) == 0 {
		return nil
	}
	tombstones, err := r.TombstonesOf(ctx, records)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(tombstones, audit.DeletionsPerEvent) {
		named := stored.Each(some, store.Deletion.String)
		if err := audit.Around(ctx, r.Store, audit.Deletion(named), func() error { return put(ctx, some) }); err != nil {
			return err
		}
	}
	return nil
}
