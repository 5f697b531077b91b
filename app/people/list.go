package people

import (
	"context"
	"iter"
	"slices"

	"namesake/app/onfile/sources"
	"namesake/app/people/register"
	"namesake/app/people/resolve"
	"namesake/app/serve/access"
	"namesake/matching/record"
	"namesake/store"
)

// Query says whom to list.
type Query struct {
	// Source, if set, lists only its customers, and only its records of them.
	Source string `json:"source,omitempty"`
	// Duplicates lists only those with more than one record.
	Duplicates bool `json:"duplicates,omitempty"`
	// Afresh works the people out from the records alone, and so gives no IDs. With a Source, it sees no other's.
	Afresh bool `json:"afresh,omitempty"`
}

// List yields the people of a query.
func (p *People) List(ctx context.Context, query Query) iter.Seq2[*register.Person, error] {
	grant := access.From(ctx)
	if query.Source == "" && !grant.SeesAll() {
		query.Source = grant.Bank
	}
	if query.Source != "" || !grant.SeesAll() {
		source, err := sources.NewCatalog(p.Store).InUse(ctx, query.Source)
		if err != nil {
			return store.Fail[*register.Person](err)
		}
		query.Source = source.Name
	}
	if query.Afresh || !grant.SeesAll() {
		return store.Flatten(p.Afresh(ctx, query.Source), query.choose)
	}
	whole, err := p.Register().Whole(ctx)
	if err != nil {
		return store.Fail[*register.Person](err)
	}
	return store.Flatten(whole.All(ctx), query.choose)
}

func (q Query) choose(all []*register.Person) ([]*register.Person, error) {
	return slices.DeleteFunc(all, func(person *register.Person) bool {
		if q.Source != "" {
			person.Records = slices.DeleteFunc(person.Records, func(ref record.Ref) bool { return ref.Source != q.Source })
		}
		return len(person.Records) == 0 || q.Duplicates && len(person.Records) == 1
	}), nil
}

// Afresh yields the people whom the records of one source, or else of all, show, in the order of their first records.
func (p *People) Afresh(ctx context.Context, source string) iter.Seq2[[]*register.Person, error] {
	options, err := p.resolveOptions(ctx)
	if err != nil {
		return store.Fail[[]*register.Person](err)
	}
	options.Source = source
	options.Records, err = p.Store.Count(ctx)
	if err != nil {
		return store.Fail[[]*register.Person](err)
	}
	resolver := resolve.New(p.Store, options)
	if err := resolver.All(ctx); err != nil {
		return store.Fail[[]*register.Person](err)
	}
	var all []*register.Person
	for _, neighborhood := range resolver.Neighborhoods {
		for _, records := range neighborhood.People {
			all = append(all, &register.Person{Records: records})
		}
	}
	slices.SortFunc(all, func(a, b *register.Person) int { return a.Records[0].Compare(b.Records[0]) })
	return func(yield func([]*register.Person, error) bool) { yield(all, nil) }
}
