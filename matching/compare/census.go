package compare

import (
	"math/bits"
	"sync/atomic"

	"namesake/matching/keys"
	"namesake/matching/normalise"
)

// FewestNamesakes is the least that count. Fewer records under one name may well be one person's.
const FewestNamesakes = 8

// Census is what a search learned of how common values are in this store. Its counts move in
// coarse steps, so that stores which differ by a few records give the same answers.
type Census struct {
	// Records is the store's rough size.
	Records   int
	namesakes map[keys.Key]int
	crowds    map[keys.Key]int
	// edition changes with every count. It is zero while there is none.
	edition uint64
}

var lastEdition atomic.Uint64

// NewCensus starts the census of a store of so many records.
func NewCensus(records int) Census {
	// Keeping the top two bits gives steps of a third to a half.
	drop := max(bits.Len(uint(records))-2, 0)
	return Census{Records: max(records>>drop<<drop, 1)}
}

// CountNamesakes notes how many records are filed under a name, given each by its place, or nil where it is gone.
// One customer's many accounts do not make a name common, so only a few of each holder's are counted.
func (c *Census) CountNamesakes(name keys.Key, records int, identity func(int) *normalise.Identity) {
	if records < FewestNamesakes {
		return
	}
	held, count := make(map[holder]int, records), 0
	for i := range records {
		id := identity(i)
		if id == nil {
			continue
		}
		who := holderOf(id)
		held[who]++
		if who == (holder{}) || held[who] < FewestNamesakes {
			count++
		}
	}
	if count >= FewestNamesakes {
		c.note(&c.namesakes, name, count)
	}
}

// Namesakes returns what was counted under a name, which is zero for a rare one.
func (c *Census) Namesakes(name keys.Key) int { return c.namesakes[name] }

// NoteNamesakes takes over what another census counted under a name.
func (c *Census) NoteNamesakes(name keys.Key, count int) { c.note(&c.namesakes, name, count) }

// Include takes over the crowds that another census counted.
func (c *Census) Include(other *Census) {
	for value, people := range other.crowds {
		c.note(&c.crowds, value, people)
	}
}

// holder tells namesakes apart, by the first of these that a record gives.
type holder struct {
	born           normalise.Date
	taxID          string
	number, street string
}

func holderOf(id *normalise.Identity) holder {
	switch {
	case id.Born.Known():
		return holder{born: id.Born}
	case id.TaxID.Digits != "":
		return holder{taxID: id.TaxID.Digits}
	case len(id.Addresses) > 0:
		return holder{number: id.Addresses[0].Number, street: id.Addresses[0].Street}
	}
	return holder{}
}

// CountUnread notes a name or a shared value that has too many records to read.
func (c *Census) CountUnread(key keys.Key, records int) {
	if key.Kind == keys.Name {
		c.note(&c.namesakes, key, records)
	} else {
		c.note(&c.crowds, key, records)
	}
}

func (c *Census) note(counts *map[keys.Key]int, key keys.Key, n int) {
	c.edition = lastEdition.Add(1)
	if *counts == nil {
		*counts = map[keys.Key]int{}
	}
	(*counts)[key] = 1 << (bits.Len(uint(n)) - 1)
}

func (c *Census) share(count int) float32 { return min(float32(count)/float32(c.Records), 1) }

func (c *Census) namesakeShare(a, b keys.Key) float32 {
	return c.share(max(c.namesakes[a], c.namesakes[b]))
}
