package links

import (
	"context"
	"hash/maphash"
	"slices"
	"strconv"

	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/record"
)

// Sink takes a graph that is too large to hold. Both ends of a link come before it.
type Sink interface {
	Node(Node) error
	// Link says that a person has a value, by their IDs.
	Link(person string, value Node) error
}

// census is the whole store's graph being made. It keeps a few hashes of each person, and none of their records.
type census struct {
	*Finder
	sink    Sink
	reveal  bool
	seed    maphash.Seed
	claimed map[uint64]struct{}
	people  int
	// values finds a value's place in holders by any of its keys.
	values  map[uint64]int32
	holders []holders
}

// holders are the first and the latest person to have a value.
type holders struct{ first, latest int32 }

// Everyone gives a sink each person on file, and each value that two or more of them share. It returns how many people.
func (f *Finder) Everyone(ctx context.Context, sink Sink, reveal bool) (people int, _ error) {
	const examinedAtOnce = 256
	c := &census{Finder: f, sink: sink, reveal: reveal, seed: maphash.MakeSeed(), claimed: map[uint64]struct{}{}, values: map[uint64]int32{}}
	var waiting []*record.Record
	for r, err := range f.Store.All(ctx) {
		if err != nil {
			return 0, err
		}
		if c.isClaimed(r) {
			continue
		}
		waiting = append(waiting, r)
		if len(waiting) == examinedAtOnce {
			if err := c.addAll(ctx, waiting); err != nil {
				return 0, err
			}
			waiting = waiting[:0]
		}
	}
	err := c.addAll(ctx, waiting)
	return c.people, err
}

func (c *census) isClaimed(r *record.Record) bool {
	_, claimed := c.claimed[maphash.Comparable(c.seed, r.Ref())]
	return claimed
}

func (c *census) addAll(ctx context.Context, records []*record.Record) error {
	found, err := c.examine(ctx, records)
	for i := 0; i < len(records) && err == nil; i++ {
		p, r := found[i], records[i]
		if c.isClaimed(r) {
			continue
		}
		p.entries = slices.DeleteFunc(p.entries, func(e *group.Reading) bool { return c.isClaimed(e.Written) })
		err = c.add(p)
	}
	return err
}

func personID(number int32) string { return "p" + strconv.Itoa(int(number)) }

func (c *census) add(p *person) error {
	c.people++
	number := int32(c.people)
	if err := c.sink.Node(Node{ID: personID(number), Kind: Other, Label: p.name(), Risk: p.risk, Reason: p.why, Records: p.refs()}); err != nil {
		return err
	}
	for _, entry := range p.entries {
		c.claimed[maphash.Comparable(c.seed, entry.Written.Ref())] = struct{}{}
		for _, v := range valuesOf(entry) {
			if err := c.hold(number, v); err != nil {
				return err
			}
		}
	}
	return nil
}

// hold notes that a person has a value, which becomes a node when a second person has it.
func (c *census) hold(person int32, v *value) error {
	place := c.place(v, person)
	h := &c.holders[place]
	if h.latest == person {
		return nil
	}
	node := Node{ID: "v" + strconv.Itoa(int(place)+1), Kind: v.kind, Label: v.label}
	if v.kind == TaxID && c.reveal {
		node.Label = v.keys[0].A
	}
	if h.latest == h.first {
		if err := c.sink.Node(node); err != nil {
			return err
		}
		if err := c.sink.Link(personID(h.first), node); err != nil {
			return err
		}
	}
	h.latest = person
	return c.sink.Link(personID(person), node)
}

func (c *census) place(v *value, person int32) int32 {
	type door struct {
		key  keys.Key
		unit string
	}
	hashes, place := make([]uint64, len(v.keys)), int32(-1)
	for i, key := range v.keys {
		d := door{key: key}
		if v.address != nil {
			d.unit = v.address.Unit
		}
		// Towns of one name lie in many states.
		if v.address != nil && key.C == v.address.City {
			d.key.C += "," + v.address.State
		}
		hashes[i] = maphash.Comparable(c.seed, d)
		if known, found := c.values[hashes[i]]; found && place < 0 {
			place = known
		}
	}
	if place < 0 {
		place, c.holders = int32(len(c.holders)), append(c.holders, holders{person, person})
	}
	for _, hash := range hashes {
		c.values[hash] = place
	}
	return place
}
