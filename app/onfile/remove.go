package onfile

import (
	"cmp"
	"context"

	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// SourceRequest names a source.
type SourceRequest struct {
	Source string `json:"source"`
}

// RemoveSource takes all of a source's records off file, as a load that can be undone.
func (r *Records) RemoveSource(ctx context.Context, name string) (none loads.Load, _ error) {
	// A former name is not followed, since it may lead to far more records than were meant.
	source, err := sources.NewCatalog(r.Store).Named(ctx, name)
	if err != nil {
		return none, err
	}
	touched := []*stored.Source{source}
	ids, err := r.idsOf(ctx, touched)
	if err != nil {
		return none, err
	}
	if !sources.IsInUse(source) && len(ids[source.Name]) == 0 {
		return none, sources.Unknown(name)
	}
	return r.asLoad(ctx, loads.Removal, "Removed the source "+source.Name, touched, func(id string) error {
		if err := r.removeAll(ctx, id, source, ids[source.Name], nil); err != nil {
			return err
		}
		return sources.Change(ctx, r.Store, source.Name, func(kept *stored.Source) {
			*kept = stored.Source{Name: kept.Name, Removed: true, FirstLoad: cmp.Or(kept.FirstLoad, id), LastLoad: id}
		})
	})
}

// removeAll removes some of a source's records. movedTo leads from each to any that takes its place.
func (r *Records) removeAll(
	ctx context.Context, id string, source *stored.Source, ids []string, movedTo map[record.Ref]record.Ref,
) error {
	return r.inSteps(ctx, source.Name, ids, func(ctx context.Context, records []*record.Record) error {
		writes := stored.Each(records, func(one *record.Record) *loads.Write {
			return &loads.Write{Ref: one.Ref(), Before: store.Held{Record: one}, MovedTo: movedTo[one.Ref()]}
		})
		count := func(kept *stored.Load) { loads.Count(kept, source, loads.Counts{Removed: len(writes)}) }
		_, err := r.saveAndWrite(ctx, id, writes, count)
		return err
	})
}
