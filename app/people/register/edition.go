package register

import (
	"context"
	"iter"
	"math"

	"namesake/app/people/resolve"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

const headName = "people/register"

// Edition is the store's people at one moment. Once a Register has handed it out, it is safe for concurrent use.
type Edition struct {
	store *store.Store
	// head is as it was read, apart from its counts and its cursor, until the edition is saved.
	head    stored.Register
	version store.Version
	// lastSaved is the highest ID that will last.
	lastSaved ID

	people *people
	// holders leads from a record to its person, or to whoever last had it and is gone.
	holders *numbers[resolve.Number, ID]
	counts  *numbers[resolve.Key, resolve.Count]
}

func readEdition(ctx context.Context, s *store.Store) (*Edition, error) {
	head, version, err := store.Read[stored.Register](ctx, s, headName)
	return openEdition(s, &head, version), err
}

func openEdition(s *store.Store, head *stored.Register, version store.Version) *Edition {
	return &Edition{
		store: s, head: *head, version: version, lastSaved: math.MaxUint32, people: openPeople(s, head.People),
		holders: openNumbers[resolve.Number, ID](s, head.Holders),
		counts:  openNumbers[resolve.Key, resolve.Count](s, head.Counts),
	}
}

func (e *Edition) numberOf(ref record.Ref) resolve.Number {
	return resolve.NumberOf(e.store.RecordKey(ref))
}

// Person returns whoever an ID leads to, or ErrUnknown. Someone whose records have all gone has none.
func (e *Edition) Person(ctx context.Context, id ID) (*Person, error) {
	if id == 0 || id > min(ID(e.head.LastID), e.lastSaved) {
		return nil, ErrUnknown
	}
	kept, err := e.people.get(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case kept.MergedInto != 0:
		return e.Person(ctx, ID(kept.MergedInto))
	}
	p := e.shown(id, kept)
	if kept.Gone {
		p.Records = []record.Ref{}
	}
	return p, nil
}

// IDOf returns the ID of a record's person, or zero for a record that is not on file.
// A person's last record keeps the ID when it goes.
func (e *Edition) IDOf(ctx context.Context, ref record.Ref) (ID, error) {
	id, err := e.holders.get(ctx, e.numberOf(ref))
	if id > e.lastSaved {
		return 0, err
	}
	return id, err
}

// PeopleOf returns each record's person, or nil for a record that is not on file.
func (e *Edition) PeopleOf(ctx context.Context, refs []record.Ref) ([]*Person, error) {
	ids, err := e.holders.getAll(ctx, stored.Each(refs, e.numberOf))
	if err != nil {
		return nil, err
	}
	// A customer may have thousands of records.
	known, found := map[ID]*Person{0: nil}, make([]*Person, len(refs))
	for i, id := range ids {
		if _, read := known[id]; !read {
			kept, err := e.people.get(ctx, id)
			if err != nil {
				return nil, err
			}
			known[id] = nil
			if isOnFile(kept) {
				known[id] = e.shown(id, kept)
			}
		}
		found[i] = known[id]
	}
	return found, nil
}

// ReadWhole reads every part, after which nothing that another desk saves can make the edition fail.
func (e *Edition) ReadWhole(ctx context.Context) error {
	if err := e.people.readAll(ctx); err != nil {
		return err
	}
	return e.holders.readAll(ctx)
}

// All yields everyone on file in the order of their IDs, some thousands at a time.
func (e *Edition) All(ctx context.Context) iter.Seq2[[]*Person, error] {
	return func(yield func([]*Person, error) bool) {
		for place := range e.people.list {
			var some []*Person
			err := e.people.visitPart(ctx, place, func(id ID, kept *stored.Person) {
				if isOnFile(kept) {
					some = append(some, e.shown(id, kept))
				}
			})
			if !yield(some, err) || err != nil {
				return
			}
		}
	}
}
