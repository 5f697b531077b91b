package load

import (
	"cmp"
	"hash/maphash"

	"namesake/matching/record"
)

// mostSlots caps an idSet at 128 MB, which remembers over twelve million IDs.
const mostSlots = 1 << 24

// idSet remembers record IDs by their 64-bit hashes, in an open-addressed table at half a map's memory.
type idSet struct {
	seed  maphash.Seed
	slots []uint64
	count int
	// slotLimit is a power of two, or 0 for mostSlots.
	slotLimit int
}

type sighting uint8

const (
	fresh sighting = iota
	repeated
	// lastToFit is fresh, and fills the set: later IDs are looked for but not remembered.
	lastToFit
)

func (s *idSet) add(ref record.Ref) sighting {
	if s.slots == nil {
		s.seed = maphash.MakeSeed()
		s.slots = make([]uint64, 16)
	}
	hash := s.hash(ref)
	slot := s.find(hash)
	switch {
	case *slot == hash:
		return repeated
	case s.isFull():
		return fresh
	}
	*slot = hash
	s.count++
	switch {
	case !s.isFull():
	case len(s.slots) >= cmp.Or(s.slotLimit, mostSlots):
		return lastToFit
	default:
		s.grow()
	}
	return fresh
}

func (s *idSet) has(ref record.Ref) bool {
	return s.slots != nil && *s.find(s.hash(ref)) != 0
}

func (s *idSet) hash(ref record.Ref) uint64 { return max(maphash.Comparable(s.seed, ref), 1) }

func (s *idSet) isFull() bool { return s.count > 0 && s.count >= len(s.slots)/4*3 }

// find returns the slot that holds a hash, or the empty one where it belongs.
func (s *idSet) find(hash uint64) *uint64 {
	mask := uint64(len(s.slots) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		if s.slots[i] == hash || s.slots[i] == 0 {
			return &s.slots[i]
		}
	}
}

func (s *idSet) grow() {
	old := s.slots
	s.slots = make([]uint64, 2*len(old))
	for _, hash := range old {
		if hash != 0 {
			*s.find(hash) = hash
		}
	}
}
