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

// storeGraph is the whole store's graph being made. It keeps a few hashes of each person, and none of their records.
type storeGraph struct {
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
	g := &storeGraph{
		Finder: f, sink: sink, reveal: reveal, seed: maphash.MakeSeed(),
		claimed: map[uint64]struct{}{}, values: map[uint64]int32{},
	}
	var waiting []entry
	for r, err := range f.Store.All(ctx) {
		if err != nil {
			return 0, err
		}
		if g.isClaimed(r) {
			continue
		}
		waiting = append(waiting, entryOf(group.NewReading(r)))
		if len(waiting) == examinedAtOnce {
			if err := g.addAll(ctx, waiting); err != nil {
				return 0, err
			}
			waiting = waiting[:0]
		}
	}
	err := g.addAll(ctx, waiting)
	return g.people, err
}

func (g *storeGraph) isClaimed(r *record.Record) bool {
	_, claimed := g.claimed[maphash.Comparable(g.seed, r.Ref())]
	return claimed
}

func (g *storeGraph) addAll(ctx context.Context, records []entry) error {
	found, err := g.examine(ctx, records)
	if err != nil {
		return err
	}
	for i, p := range found {
		if g.isClaimed(records[i].Written) {
			continue
		}
		p.readings = slices.DeleteFunc(p.readings, func(r *group.Reading) bool { return g.isClaimed(r.Written) })
		if err := g.add(p); err != nil {
			return err
		}
	}
	return nil
}

func personID(number int32) string { return "p" + strconv.Itoa(int(number)) }

func (g *storeGraph) add(p *person) error {
	g.people++
	number := int32(g.people)
	if err := g.sink.Node(p.node(personID(number))); err != nil {
		return err
	}
	for _, reading := range p.readings {
		g.claimed[maphash.Comparable(g.seed, reading.Written.Ref())] = struct{}{}
		for _, v := range valuesOf(reading) {
			if err := g.hold(number, v); err != nil {
				return err
			}
		}
	}
	return nil
}

// hold notes that a person has a value, which becomes a node when a second person has it.
func (g *storeGraph) hold(person int32, v *value) error {
	place := g.place(v, person)
	h := &g.holders[place]
	if h.latest == person {
		return nil
	}
	node := Node{ID: "v" + strconv.Itoa(int(place)+1), Kind: v.kind, Label: v.label}
	if v.kind == TaxID && g.reveal {
		node.Label = v.keys[0].A
	}
	if h.latest == h.first {
		if err := g.sink.Node(node); err != nil {
			return err
		}
		if err := g.sink.Link(personID(h.first), node); err != nil {
			return err
		}
	}
	h.latest = person
	return g.sink.Link(personID(person), node)
}

func (g *storeGraph) place(v *value, person int32) int32 {
	type keyAndUnit struct {
		key  keys.Key
		unit string
	}
	hashes, place := make([]uint64, len(v.keys)), int32(-1)
	for i, key := range v.keys {
		exact := keyAndUnit{key: key}
		if v.address != nil {
			exact.unit = v.address.Unit
		}
		// Towns of one name lie in many states.
		if v.address != nil && key.C == v.address.City {
			exact.key.C += "," + v.address.State
		}
		hashes[i] = maphash.Comparable(g.seed, exact)
		if known, found := g.values[hashes[i]]; found && place < 0 {
			place = known
		}
	}
	if place < 0 {
		place = int32(len(g.holders))
		g.holders = append(g.holders, holders{person, person})
	}
	for _, hash := range hashes {
		g.values[hash] = place
	}
	return place
}
