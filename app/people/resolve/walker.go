package resolve

import (
	"context"
	"slices"

	"namesake/app/casework/decision"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/record"
	"namesake/store"
)

// walker goes from records to their neighbors. It serves one goroutine.
type walker struct {
	*Resolver
	search store.Search
	// takesAll has it place the records that it has compared and left, while they are still at hand.
	takesAll bool
	// comparer has an empty census, so that who is whose neighbor depends on nothing but the two.
	comparer compare.Comparer

	nodes  map[Number]*node
	hits   map[store.Handle]*hit
	blocks map[Key]*block

	// members are the neighborhood that is being gathered, which is the walk'th, and left were compared with them.
	members, left []*node
	walk          int
	// step counts the members whose neighbors have been sought.
	step int
}

// node is a record that a walker has read.
type node struct {
	number  Number
	written *record.Record
	// reading is nil until the record is compared, and the rest until it is a member.
	reading *group.Reading
	plain   []keys.Key
	blocks  []*block
	ruled   []decision.Pair
	// memberIn is the walk that took it in, and comparedIn the last step that compared it.
	memberIn, comparedIn int
	placed               bool
}

// hit is a record under a key, which is read once it shares enough.
type hit struct {
	handle store.Handle
	// node is nil for one that is not seen.
	node   *node
	isRead bool
	// weight is that of the keys that it shares with the member of one step.
	weight, step int
}

// block is a key's records.
type block struct {
	key  Key
	hits []*hit
	// common stands in for the hits of a large key.
	common *commonKey
	// outside holds, for a naming key of a large one, the records that the walk outsideIn has not taken in.
	outside   map[Key][]*node
	outsideIn int
	countedIn int
}

func newWalker(r *Resolver, search store.Search, takesAll bool) *walker {
	return &walker{
		Resolver: r, search: search, takesAll: takesAll,
		comparer: compare.Comparer{Names: r.Matcher.Names(), Census: compare.NewCensus(r.Records)},
		nodes:    map[Number]*node{}, hits: map[store.Handle]*hit{}, blocks: map[Key]*block{},
	}
}

func (w *walker) placeAll(ctx context.Context, records []*record.Record) error {
	// Relatives are seldom more than this, and in a large store acquaintances never end.
	const mostKept = 2000
	for _, written := range records {
		if !w.sees(written) {
			continue
		}
		w.left = append(w.left[:0], w.nodeOf(written))
		for i := 0; i < len(w.left) && (i == 0 || w.takesAll && len(w.hits) < mostKept); i++ {
			if err := w.place(ctx, w.left[i]); err != nil {
				return err
			}
		}
		clear(w.nodes)
		clear(w.hits)
		clear(w.blocks)
	}
	return ctx.Err()
}

func (w *walker) nodeOf(written *record.Record) *node {
	number := NumberOf(w.store.RecordKey(written.Ref()))
	n := w.nodes[number]
	if n == nil {
		n = &node{number: number, written: written}
		w.nodes[number] = n
	}
	return n
}

func (w *walker) isPlaced(n *node) bool {
	n.placed = n.placed || w.IsPlaced(n.number)
	return n.placed
}

func (w *walker) readingOf(n *node) *group.Reading {
	if n.reading == nil {
		n.reading = w.read(n.written)
	}
	return n.reading
}

// place puts a record in its neighborhood, unless it has one. It must try again only if records change meanwhile.
func (w *walker) place(ctx context.Context, first *node) error {
	for !w.isPlaced(first) {
		w.walk++
		w.members = w.members[:0]
		w.takeIn(first)
		for i := 0; i < len(w.members) && (i == 0 || !w.isPlaced(first)); i++ {
			if err := w.takeInNeighbors(ctx, w.members[i]); err != nil {
				return err
			}
		}
		if w.claim(w.members) {
			w.keep(w.groupMembers())
		}
	}
	return nil
}

func (w *walker) takeIn(n *node) {
	n.memberIn = w.walk
	w.members = append(w.members, n)
}

func (w *walker) takeInNeighbors(ctx context.Context, member *node) error {
	w.step++
	if err := w.findBlocks(ctx, member); err != nil {
		return err
	}
	sharers := w.sharersWith(member)
	if err := w.readHits(ctx, sharers); err != nil {
		return err
	}
	for _, sharer := range sharers {
		w.takeInIfAlike(member, sharer.node, sharer.weight)
	}
	for _, b := range member.blocks {
		if err := w.takeInNamed(ctx, member, b); err != nil {
			return err
		}
	}
	return w.takeInRuled(ctx, member)
}

// sharersWith returns the records whose keys in common with a member weigh enough.
func (w *walker) sharersWith(member *node) []*hit {
	sharers := make([]*hit, 0, len(member.blocks))
	for _, b := range member.blocks {
		weight := weights[b.key.kind()]
		for _, h := range b.hits {
			if h.step != w.step {
				h.step, h.weight = w.step, 0
			}
			if h.weight < enoughWeight && h.weight+weight >= enoughWeight {
				sharers = append(sharers, h)
			}
			h.weight += weight
		}
	}
	return sharers
}

func (w *walker) takeInIfAlike(member, other *node, shared int) {
	if other == nil || other.memberIn == w.walk || other.comparedIn == w.step || w.isPlaced(other) {
		return
	}
	if shared >= ampleWeight {
		w.takeIn(other)
		return
	}
	if other.comparedIn == 0 {
		w.left = append(w.left, other)
	}
	other.comparedIn = w.step
	low, high := member, other
	if low.number > high.number {
		low, high = high, low
	}
	c := w.comparer.Identities(&w.readingOf(low).Read, &w.readingOf(high).Read)
	if w.Matcher.CouldBeOne(&c, w.comparer.Census.Records) {
		w.takeIn(other)
	}
}

// takeInNamed compares a member with those records of a large key that share its name, or part of it and a birth date.
func (w *walker) takeInNamed(ctx context.Context, member *node, b *block) error {
	if b.common == nil || b.common.named == nil {
		return nil
	}
	if b.outsideIn != w.walk {
		b.outside, b.outsideIn = map[Key][]*node{}, w.walk
	}
	for _, naming := range member.blocks {
		outside, known := b.outside[naming.key]
		if !known {
			var err error
			outside, err = w.fetch(ctx, b.common.named[naming.key])
			if err != nil {
				return err
			}
		}
		for _, other := range outside {
			w.takeInIfAlike(member, other, enoughWeight)
		}
		// Each of one customer's thousands of accounts would otherwise pass over all the others.
		b.outside[naming.key] = slices.DeleteFunc(outside, func(n *node) bool { return n.memberIn == w.walk })
	}
	return nil
}

func (w *walker) takeInRuled(ctx context.Context, member *node) (err error) {
	ref := member.written.Ref()
	member.ruled, err = w.Decisions.PairsWith(ctx, ref)
	if err != nil {
		return err
	}
	var same []record.Ref
	for i := range member.ruled {
		if pair := &member.ruled[i]; pair.Ruling == answer.RuledSame {
			same = append(same, pair.Beside(ref))
		}
	}
	others, err := w.fetch(ctx, same)
	for _, other := range others {
		if other.memberIn != w.walk && !w.isPlaced(other) {
			w.takeIn(other)
		}
	}
	return err
}
