package register

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"namesake/app/people/resolve"
	"namesake/matching/record"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// succession passes the IDs of some former people to the people who have been worked out in their place.
//
// Each ID, even one that was merged, goes to whoever now has most of the records that it last had. Of several that
// go to one person, the oldest that was in use stands, and the others lead to it.
type succession struct {
	*Edition
	former map[ID]*stored.Person
	// written holds the records that have just changed. Between two halves of a person, the ID stays with the other.
	written map[resolve.Number]bool
	heirs   []heir
	heirOf  map[resolve.Number]int32
}

// heir is a person as they are now.
type heir struct {
	records []record.Ref
	id      ID
	// inherited is in order, so its first is the one that stands.
	inherited []ID
}

// share returns those of some records that are the heir's. A merged ID keeps no others, or it could later follow them
// to someone else, though nothing of its own person had changed.
func (h *heir) share(records []stored.Ref) []stored.Ref {
	return slices.DeleteFunc(slices.Clone(records), func(ref stored.Ref) bool {
		_, found := slices.BinarySearchFunc(h.records, record.Ref(ref), record.Ref.Compare)
		return !found
	})
}

// succeed replaces former people with some neighborhoods. It returns the unwritten records whose ID has changed.
func (s *succession) succeed(ctx context.Context, found []resolve.Neighborhood) (regrouped []record.Ref, _ error) {
	s.listHeirs(found)
	formerIDs := slices.SortedFunc(maps.Keys(s.former), func(a, b ID) int {
		return cmp.Or(cmp.Compare(standing(s.former[a]), standing(s.former[b])), cmp.Compare(a, b))
	})
	var heirless []ID
	for _, id := range formerIDs {
		if place, found := s.heirTo(s.former[id]); found {
			s.heirs[place].inherited = append(s.heirs[place].inherited, id)
		} else {
			heirless = append(heirless, id)
		}
	}
	if err := s.giveIDs(ctx); err != nil {
		return nil, err
	}
	if err := s.people.growTo(ctx, ID(s.head.LastID)); err != nil {
		return nil, err
	}
	regrouped = s.regrouped(formerIDs)
	gone := s.retire(heirless)
	for id, kept := range gone {
		if err := s.people.set(ctx, id, kept); err != nil {
			return nil, err
		}
	}
	if err := s.writeHolders(ctx, gone); err != nil {
		return nil, err
	}
	return regrouped, s.writePeople(ctx, found)
}

// standing is lower for an ID that was in use than for one that led to another.
func standing(kept *stored.Person) int { return min(int(kept.MergedInto), 1) }

func (s *succession) listHeirs(found []resolve.Neighborhood) {
	for i := range found {
		for _, records := range found[i].People {
			s.heirs = append(s.heirs, heir{records: records})
		}
	}
	if len(s.former) == 0 {
		return
	}
	s.heirOf = make(map[resolve.Number]int32, len(s.heirs))
	for place := range s.heirs {
		for _, ref := range s.heirs[place].records {
			s.heirOf[s.numberOf(ref)] = int32(place)
		}
	}
}

func (s *succession) heirTo(kept *stored.Person) (best int32, found bool) {
	type share struct{ records, unwritten int }
	shares := map[int32]share{}
	for _, ref := range kept.Records {
		number := s.numberOf(record.Ref(ref))
		place, onFile := s.heirOf[number]
		if !onFile {
			continue
		}
		one := shares[place]
		one.records++
		if !s.written[number] {
			one.unwritten++
		}
		shares[place] = one
		most := shares[best]
		if !found || cmp.Or(cmp.Compare(one.records, most.records), cmp.Compare(one.unwritten, most.unwritten)) > 0 {
			best, found = place, true
		}
	}
	return best, found
}

// giveIDs numbers new people in the order of their records, so that stores of the same records agree.
func (s *succession) giveIDs(ctx context.Context) error {
	type newcomer struct {
		firstRecord string
		*heir
	}
	bySource := map[string][]newcomer{}
	for i := range s.heirs {
		h := &s.heirs[i]
		if len(h.inherited) > 0 {
			h.id = h.inherited[0]
			continue
		}
		first := h.records[0]
		bySource[first.Source] = append(bySource[first.Source], newcomer{first.ID, h})
	}
	sources := slices.Sorted(maps.Keys(bySource))
	err := parallel.Each(ctx, len(sources), func(_ context.Context, i int) error {
		slices.SortFunc(bySource[sources[i]], func(a, b newcomer) int { return cmp.Compare(a.firstRecord, b.firstRecord) })
		return nil
	})
	for _, source := range sources {
		for _, one := range bySource[source] {
			s.head.LastID++
			one.id = ID(s.head.LastID)
		}
	}
	return err
}

func (s *succession) regrouped(formerIDs []ID) (refs []record.Ref) {
	for _, id := range formerIDs {
		if !isOnFile(s.former[id]) {
			continue
		}
		for _, ref := range stored.ReadRefs(s.former[id].Records) {
			number := s.numberOf(ref)
			if place, onFile := s.heirOf[number]; onFile && s.heirs[place].id != id && !s.written[number] {
				refs = append(refs, ref)
			}
		}
	}
	return refs
}

// retire deals with the IDs none of whose records are here. One that was merged goes on leading where that one does.
// Any other is returned as gone. It keeps its records, and is theirs again if they come back.
func (s *succession) retire(heirless []ID) map[ID]*stored.Person {
	gone := map[ID]*stored.Person{}
	for _, id := range heirless {
		kept := s.former[id]
		if kept.MergedInto == 0 {
			gone[id] = &stored.Person{Records: kept.Records, Gone: true}
		} else if into := gone[ID(kept.MergedInto)]; into != nil {
			into.Merged = append(into.Merged, uint32(id))
		} else {
			place, _ := s.heirTo(s.former[ID(kept.MergedInto)])
			s.heirs[place].inherited = append(s.heirs[place].inherited, id)
		}
	}
	return gone
}

func (s *succession) writeHolders(ctx context.Context, gone map[ID]*stored.Person) error {
	for id, kept := range s.former {
		if kept.MergedInto != 0 {
			continue
		}
		holder := ID(0)
		if gone[id] != nil {
			holder = id
		}
		for _, ref := range kept.Records {
			number := s.numberOf(record.Ref(ref))
			if _, onFile := s.heirOf[number]; onFile {
				continue
			}
			if err := s.holders.set(ctx, number, holder); err != nil {
				return err
			}
		}
	}
	for i := range s.heirs {
		for _, ref := range s.heirs[i].records {
			if err := s.holders.set(ctx, s.numberOf(ref), s.heirs[i].id); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *succession) writePeople(ctx context.Context, found []resolve.Neighborhood) error {
	starts := make([]int, len(found)+1)
	for i := range found {
		starts[i+1] = starts[i] + len(found[i].People)
	}
	return parallel.Ranges(ctx, len(found), func(from, to int) error {
		for i := from; i < to; i++ {
			if err := s.writeNeighbors(ctx, &found[i], s.heirs[starts[i]:starts[i+1]]); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *succession) writeNeighbors(ctx context.Context, found *resolve.Neighborhood, heirs []heir) error {
	for i := range heirs {
		h := &heirs[i]
		kept := stored.Person{Records: stored.RefsOf(h.records)}
		if len(heirs) > 1 {
			kept.Neighbor = uint32(heirs[(i+1)%len(heirs)].id)
		}
		if i == 0 {
			kept.Common = stored.Each(found.Common, func(key resolve.Key) uint64 { return uint64(key) })
			kept.Until = stored.TimeOf(found.Until)
		}
		for _, id := range h.inherited {
			if id == h.id {
				continue
			}
			kept.Merged = append(kept.Merged, uint32(id))
			merged := stored.Person{Records: h.share(s.former[id].Records), MergedInto: uint32(h.id)}
			if err := s.people.set(ctx, id, &merged); err != nil {
				return err
			}
		}
		slices.Sort(kept.Merged)
		if err := s.people.set(ctx, h.id, &kept); err != nil {
			return err
		}
	}
	return nil
}
