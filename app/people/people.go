// Package people lists everyone on file with their records, and tells other systems when that changes.
//
// A member bank sees only what its own records show, and no IDs. If a rival's record could join two of its own, or
// give one an older ID, it could load guesses at that record's values and see which were right.
package people

import (
	"context"
	"slices"

	"namesake/app/check"
	"namesake/app/people/register"
	"namesake/app/serve/access"
	"namesake/matching/record"
	"namesake/store"
)

// People answers for one store. It is safe for concurrent use.
type People struct {
	Store   *store.Store
	Checker *check.Checker
	// Register returns that of the store, or of its replica while that is answering.
	Register func() *register.Register
}

// Lookup names a person by an ID, or else by one of their records.
type Lookup struct {
	ID     register.ID `json:"person_id,omitzero"`
	Record record.Ref  `json:"record,omitzero"`
}

// Person returns whoever an ID or a record leads to, or register.ErrUnknown.
func (p *People) Person(ctx context.Context, lookup Lookup) (found *register.Person, _ error) {
	if !access.From(ctx).SeesAll() {
		return p.personWithinBank(ctx, lookup)
	}
	err := p.Register().Use(ctx, func(e *register.Edition) (err error) {
		if lookup.ID != 0 {
			found, err = e.Person(ctx, lookup.ID)
			return err
		}
		holders, err := e.PeopleOf(ctx, []record.Ref{lookup.Record})
		if err != nil {
			return err
		}
		found = holders[0]
		return nil
	})
	if err == nil && found == nil {
		err = register.ErrUnknown
	}
	return found, err
}

func (p *People) personWithinBank(ctx context.Context, lookup Lookup) (*register.Person, error) {
	if lookup.ID != 0 || !access.From(ctx).Reaches(lookup.Record.Source) {
		return nil, register.ErrUnknown
	}
	records, err := p.Store.Get(ctx, []record.Ref{lookup.Record})
	if err != nil {
		return nil, err
	}
	if records[0] == nil {
		return nil, register.ErrUnknown
	}
	options, err := p.resolveOptions(ctx)
	if err != nil {
		return nil, err
	}
	options.Source = lookup.Record.Source
	found, err := p.relate(ctx, options, records)
	if err != nil {
		return nil, err
	}
	refs := append(found.othersOf(lookup.Record), lookup.Record)
	slices.SortFunc(refs, record.Ref.Compare)
	return &register.Person{Records: refs}, nil
}
