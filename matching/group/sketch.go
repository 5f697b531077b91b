package group

import (
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/normalise"
)

// sketch is a Bloom filter of a group's values. Two groups whose sketches do not meet have no value in
// common, so cannot be one person, and most pairs of namesakes need never be compared.
type sketch [16]uint64

func (input *Input) sketchOf(id *normalise.Identity, census *compare.Census) sketch {
	var m sketch
	// These are no applicant's namesakes, but were brought together for having something in common.
	if input.Applicant == nil {
		m.set(0)
		return m
	}
	for value := range keys.SharedValues(id) {
		if !census.Crowded(value) {
			m.set(hash(hash(0, value.A), value.B))
		}
	}
	if digits := id.TaxID.Digits; digits != "" {
		m.set(hash(0, digits[len(digits)-4:]))
	}
	// A birth date or a ZIP code is how many strangers were found, so each is marked only with a name.
	born := id.Born
	birth := uint32(born.Year%100<<10 | min(born.Month, born.Day)<<5 | max(born.Month, born.Day))
	for i := range id.Names {
		name := &id.Names[i]
		if len(name.Family) == 0 {
			continue
		}
		if born.Known() {
			m.set(hash(birth, name.Family[0]))
		}
		for j := range id.Addresses {
			if zip := id.Addresses[j].ZIP; zip != "" {
				m.set(hash(hash(hash(0, zip), name.Given), name.Family[0]))
			}
		}
	}
	return m
}

// spread is 2^32 over the golden ratio, which carries every bit of a value into the top ones.
const spread = 2654435761

// hash has no seed, so that every process groups alike.
func hash(h uint32, text string) uint32 {
	for i := range len(text) {
		h = ((h ^ h>>15) + uint32(text[i])) * spread
	}
	return h
}

func (m *sketch) set(hash uint32) { m[hash>>28] |= 1 << (hash >> 22 & 63) }

func (m *sketch) meet(other *sketch) bool {
	for i := range m {
		if m[i]&other[i] != 0 {
			return true
		}
	}
	return false
}

func (m *sketch) with(other *sketch) sketch {
	both := *m
	for i := range both {
		both[i] |= other[i]
	}
	return both
}
