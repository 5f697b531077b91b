package register

import (
	"bytes"
	"context"
	"time"

	"namesake/store"
	"namesake/store/stored"
)

// peoplePerPart is fixed, since an ID says which part it is in.
const peoplePerPart = 4096

// people is the table of everyone who has been given an ID, in the order of their IDs.
type people struct{ parts[stored.PeoplePart] }

func openPeople(s *store.Store, kept []stored.RegisterPart) *people {
	t := &people{parts[stored.PeoplePart]{
		store: s, decode: decodePeople, encode: func(part *stored.PeoplePart) []byte { return stored.Encode(part) },
	}}
	t.open(kept)
	return t
}

func decodePeople(encoded []byte) (*stored.PeoplePart, error) {
	part := new(stored.PeoplePart)
	if len(encoded) == 0 {
		return part, nil
	}
	return part, stored.Decode(encoded, part)
}

func partOf(id ID) int { return int(id-1) / peoplePerPart }
func rowOf(id ID) int  { return int(id-1) % peoplePerPart }

func idAt(part, row int) ID { return ID(part*peoplePerPart + row + 1) }

func (t *people) get(ctx context.Context, id ID) (*stored.Person, error) {
	part, err := t.read(ctx, partOf(id))
	if err != nil {
		return nil, err
	}
	kept := new(stored.Person)
	return kept, stored.Decode(part.People[rowOf(id)], kept)
}

// visitPart decodes each person of a part.
func (t *people) visitPart(ctx context.Context, place int, visit func(ID, *stored.Person)) error {
	part, err := t.read(ctx, place)
	if err != nil {
		return err
	}
	for row, encoded := range part.People {
		kept := new(stored.Person)
		if err := stored.Decode(encoded, kept); err != nil {
			return err
		}
		visit(idAt(place, row), kept)
	}
	return nil
}

// growTo makes room for every ID up to one.
func (t *people) growTo(ctx context.Context, last ID) error {
	for place := max(len(t.list)-1, 0); last > 0 && place <= partOf(last); place++ {
		if place == len(t.list) {
			t.list = append(t.list, new(part[stored.PeoplePart]))
		}
		part, err := t.read(ctx, place)
		if err != nil {
			return err
		}
		rows := min(int(last)-place*peoplePerPart, peoplePerPart)
		part.People = append(part.People, make([][]byte, rows-len(part.People))...)
	}
	return nil
}

// set is safe beside calls for other IDs.
func (t *people) set(ctx context.Context, id ID, kept *stored.Person) error {
	part, err := t.read(ctx, partOf(id))
	if err != nil {
		return err
	}
	encoded := stored.Encode(kept)
	one := t.list[partOf(id)]
	one.mu.Lock()
	defer one.mu.Unlock()
	one.changed = one.changed || !bytes.Equal(part.People[rowOf(id)], encoded)
	part.People[rowOf(id)] = encoded
	one.Until = earlier(one.Until, kept.Until)
	return nil
}

// due returns the people whose Until has come, and leaves each part that had any with the Until of its others.
func (t *people) due(ctx context.Context, now time.Time) (ids []ID, _ error) {
	for place, one := range t.list {
		if !hasCome(one.Until, now) {
			continue
		}
		one.Until = 0
		err := t.visitPart(ctx, place, func(id ID, kept *stored.Person) {
			if hasCome(kept.Until, now) {
				ids = append(ids, id)
			} else {
				one.Until = earlier(one.Until, kept.Until)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return ids, nil
}

func hasCome(until stored.Time, now time.Time) bool { return until != 0 && until <= stored.TimeOf(now) }

// earlier takes zero for never.
func earlier(a, b stored.Time) stored.Time {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}
