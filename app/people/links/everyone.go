package links

import (
	"cmp"
	"context"
	"hash/maphash"
	"iter"
	"strconv"

	"namesake/app/people/register"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/record"
	"namesake/store/parallel"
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
	sink   Sink
	reveal bool
	seed   maphash.Seed
	// ids are those of the people so far.
	ids []register.ID
	// values finds a value's place in holders by any of its keys.
	values  map[uint64]int32
	holders []holders
}

// holders are the places in ids of the first and the latest person to have a value.
type holders struct{ first, latest int32 }

// Everyone gives a sink some people, and each value that two or more of them share. It returns how many people.
func (f *Finder) Everyone(
	ctx context.Context, everyone iter.Seq2[[]*register.Person, error], sink Sink, reveal bool,
) (int, error) {
	g := &storeGraph{Finder: f, sink: sink, reveal: reveal, seed: maphash.MakeSeed(), values: map[uint64]int32{}}
	for some, err := range everyone {
		if err != nil {
			return 0, err
		}
		if err := g.addAll(ctx, some); err != nil {
			return 0, err
		}
	}
	return len(g.ids), nil
}

func (g *storeGraph) addAll(ctx context.Context, some []*register.Person) error {
	people := make([]*person, len(some))
	err := parallel.Each(ctx, len(some), func(ctx context.Context, i int) (err error) {
		people[i], err = g.read(ctx, some[i].Records)
		return err
	})
	if err != nil {
		return err
	}
	for i, p := range people {
		if len(p.readings) == 0 { // They have just been deleted.
			continue
		}
		if err := g.add(some[i].ID, p); err != nil {
			return err
		}
	}
	return nil
}

// read returns the person of some records, with the worst that checks of them find.
// A member bank is given no risk, since that may come from another bank's record.
func (g *storeGraph) read(ctx context.Context, refs []record.Ref) (*person, error) {
	records, err := g.Store.Get(ctx, refs)
	if err != nil {
		return nil, err
	}
	p, checked := &person{risk: answer.None}, map[record.Ref]bool{}
	for _, r := range records {
		if r == nil {
			continue
		}
		p.readings = append(p.readings, group.NewReading(r))
		if checked[r.Ref()] || !access.From(ctx).SeesAll() {
			continue
		}
		found, err := g.examineOne(ctx, entryOf(p.readings[len(p.readings)-1]))
		if err != nil {
			return nil, err
		}
		p.raise(found.risk, found.why)
		for _, ref := range found.refs() {
			checked[ref] = true
		}
	}
	return p, nil
}

// nodeID is the person's own ID, except for a member bank, or for someone who is new to a replica.
func (g *storeGraph) nodeID(place int32) string {
	return cmp.Or(g.ids[place].String(), "new"+strconv.Itoa(int(place)))
}

func (g *storeGraph) add(id register.ID, p *person) error {
	place := int32(len(g.ids))
	g.ids = append(g.ids, id)
	if err := g.sink.Node(p.node(g.nodeID(place))); err != nil {
		return err
	}
	for _, reading := range p.readings {
		for _, v := range valuesOf(reading) {
			if err := g.hold(place, v); err != nil {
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
		if err := g.sink.Link(g.nodeID(h.first), node); err != nil {
			return err
		}
	}
	h.latest = person
	return g.sink.Link(g.nodeID(person), node)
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
