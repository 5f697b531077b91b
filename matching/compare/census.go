package compare

import (
	"math/bits"

	"namesake/matching/keys"
)

// Fewer records than this under one name may well be one person's.
const fewestNamesakes = 8

// Census is what a search learnt of how common values are in this store. Its counts move in
// coarse steps, so that stores which differ by a few records give the same answers.
type Census struct {
	// Records is the store's rough size.
	Records   int
	namesakes map[keys.Key]int
	crowds    map[keys.Key]int
}

// NewCensus starts the census of a store of so many records.
func NewCensus(records int) Census {
	// Keeping the top two bits gives steps of a third to a half.
	drop := max(bits.Len(uint(records))-2, 0)
	return Census{Records: max(records>>drop<<drop, 1)}
}

// CountNamesakes notes how many records are filed under a name.
func (c *Census) CountNamesakes(name keys.Key, records int) {
	if records >= fewestNamesakes {
		note(&c.namesakes, name, records)
	}
}

func note(counts *map[keys.Key]int, key keys.Key, n int) {
	if *counts == nil {
		*counts = map[keys.Key]int{}
	}
	(*counts)[key] = 1 << (bits.Len(uint(n)) - 1)
}

func (c *Census) share(count int) float32 { return min(float32(count)/float32(c.Records), 1) }

func (c *Census) namesakeShare(a, b keys.Key) float32 {
	return c.share(max(c.namesakes[a], c.namesakes[b]))
}
