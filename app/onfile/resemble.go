package onfile

import (
	"context"
	"slices"

	"namesake/app/onfile/sources"
	"namesake/app/serve/access"
	"namesake/matching/record"
	"namesake/matching/update"
	"namesake/store"
	"namesake/store/stored"
)

const (
	// rowsTried of a new source are looked for under every other, for at most sourcesTried in a batch.
	rowsTried, sourcesTried = 50, 20
	// Two banks hardly ever give one customer the same ID, so a few such rows are enough.
	fewestAlike, alikeOneIn = 3, 5
)

// findResemblances looks for the rows of each new source under the sources that are in use.
func (b *batch) findResemblances(ctx context.Context) (found []Resemblance, _ error) {
	var names []string
	fresh := map[string][]*record.Record{}
	for i := range b.steps {
		s := &b.steps[i]
		if !s.source.Removed {
			continue
		}
		if fresh[s.Source] == nil {
			names = append(names, s.Source)
		}
		fresh[s.Source] = append(fresh[s.Source], &b.Records[s.first].Record)
	}
	// A bank must not learn what IDs another has, and its own source is never in doubt.
	if len(fresh) == 0 || !access.From(ctx).SeesAll() {
		return nil, nil
	}
	others, err := sources.All(ctx, b.store)
	if err != nil {
		return nil, err
	}
	others = slices.DeleteFunc(others, func(other *stored.Source) bool { return !sources.IsInUse(other) })
	for _, name := range names[:min(len(names), sourcesTried)] {
		best, err := likeliest(ctx, b.store, spread(fresh[name], rowsTried), others)
		if err != nil {
			return nil, err
		}
		if best.Alike >= fewestAlike && best.Alike*alikeOneIn >= best.Tried {
			found = append(found, best)
		}
	}
	return found, nil
}

// spread picks evenly, since a file may begin with its newest customers.
func spread[T any](all []T, most int) []T {
	picked := make([]T, min(len(all), most))
	for i := range picked {
		picked[i] = all[i*len(all)/len(picked)]
	}
	return picked
}

func likeliest(
	ctx context.Context, s *store.Store, rows []*record.Record, others []*stored.Source,
) (Resemblance, error) {
	best := Resemblance{Source: rows[0].Source, Tried: len(rows)}
	var refs []record.Ref
	for _, other := range others {
		for _, row := range rows {
			refs = append(refs, new(under(other.Name, row)).Ref())
		}
	}
	held, err := s.Look(ctx, refs)
	if err != nil {
		return best, err
	}
	for place, other := range others {
		alike := 0
		for i, row := range rows {
			if theirs := held[place*len(rows)+i].Record; theirs != nil && update.MayBeCopy(&theirs.Identity, &row.Identity) {
				alike++
			}
		}
		if alike > best.Alike {
			best.Likely, best.Alike = other.Name, alike
		}
	}
	return best, nil
}

// under returns a record as it would be had it been loaded under another source.
func under(source string, r *record.Record) record.Record {
	moved := *r
	moved.Source = source
	if r.HasRowID() {
		moved.ID = ""
		moved.ID = store.RowID(&moved)
	}
	return moved
}
