package people

import (
	"context"
	"slices"

	"namesake/app/casework/decision"
	"namesake/app/check"
	"namesake/app/people/resolve"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// resolveOptions returns those for working out people afresh, with no IDs.
func (p *People) resolveOptions(ctx context.Context) (options resolve.Options, err error) {
	options.Matcher, err = p.Checker.Matcher(ctx, check.Options{})
	if err != nil {
		return options, err
	}
	options.Decisions, err = decision.ReadBetweenRecords(ctx, p.Store)
	if err != nil {
		return options, err
	}
	search, err := p.Store.Search(ctx)
	if err != nil {
		return options, err
	}
	options.Records = search.Size()
	return options, search.Close()
}

// related leads from a record to all the records of its person.
type related map[record.Ref][]record.Ref

// othersOf returns the rest of a record's person.
func (r related) othersOf(ref record.Ref) []record.Ref { return without(r[ref], ref) }

// without returns a copy, which is never nil.
func without(refs []record.Ref, ref record.Ref) []record.Ref {
	return slices.DeleteFunc(append([]record.Ref{}, refs...), func(other record.Ref) bool { return other == ref })
}

// relate works out the people of some records, of which any may be nil.
func (p *People) relate(ctx context.Context, options resolve.Options, records []*record.Record) (related, error) {
	resolver := resolve.New(p.Store, options)
	err := resolver.Around(ctx, records)
	found := related{}
	for _, neighborhood := range resolver.Neighborhoods {
		for _, person := range neighborhood.People {
			for _, ref := range person {
				found[ref] = person
			}
		}
	}
	return found, err
}

// TombstonesOf returns what the tombstones of some records, which are on file, are to keep.
func (p *People) TombstonesOf(ctx context.Context, records []*record.Record) ([]store.Deletion, error) {
	options, err := p.resolveOptions(ctx)
	if err != nil {
		return nil, err
	}
	everywhere, err := p.relate(ctx, options, records)
	if err != nil {
		return nil, err
	}
	withSiblings := map[string][]*record.Record{}
	for _, r := range records {
		if slices.ContainsFunc(everywhere.othersOf(r.Ref()), func(ref record.Ref) bool { return ref.Source == r.Source }) {
			withSiblings[r.Source] = append(withSiblings[r.Source], r)
		}
	}
	inSource := map[string]related{}
	for source, some := range withSiblings {
		options.Source = source
		inSource[source], err = p.relate(ctx, options, some)
		if err != nil {
			return nil, err
		}
	}
	return stored.Each(records, func(r *record.Record) store.Deletion {
		ref := r.Ref()
		return store.Deletion{Ref: ref, Related: everywhere.othersOf(ref), RelatedInSource: inSource[r.Source].othersOf(ref)}
	}), nil
}
