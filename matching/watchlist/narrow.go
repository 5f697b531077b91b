package watchlist

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"namesake/matching/normalise"
)

// Only returns a list that finds just some of the entries, by their places, and is ready for many searches.
// Each is hit exactly as it is on the whole list, since words keep their weights.
func (l *List) Only(wanted func(place int) bool) *List {
	only := *l
	only.numbers, only.wholes = l.numbers.only(wanted), l.wholes.only(wanted)
	only.holders = l.holders.only(func(name int) bool { return wanted(indexedName(l.names.at(name)).entry()) })
	isHeld := make([]bool, l.words.len())
	for i := range isHeld {
		word := l.words.at(i)
		isHeld[i] = only.holders.rows(keyOf(spelt, word)) != nil || only.holders.rows(keyOf(afterInitial, word)) != nil
	}
	only.near = l.near.only(func(word int) bool { return isHeld[word] })
	only.born = make([][]Birth, l.edition.Entries)
	for place := range only.born {
		if wanted(place) {
			only.born[place] = l.entry(place).Born
		}
	}
	return &only
}

// rulesOut reports whether a birth date is known to clear any hit by name on an entry.
func (l *List) rulesOut(place int, born normalise.Date, yearsApart int) bool {
	if l.born == nil {
		return false
	}
	fit, _ := closestBirth(born, l.born[place], yearsApart)
	return fit == ruledOut
}

// filteredTable is a table, and a filter of its keys if it is searched often enough to be worth one.
type filteredTable struct {
	table
	filter keyFilter
}

func unfiltered(t table) filteredTable { return filteredTable{table: t} }

// only returns the rows that lead to some numbers.
func (t table) only(wanted func(number int) bool) filteredTable {
	var kept table
	for row := range slices.Chunk(t, rowSize) {
		if wanted(int(binary.BigEndian.Uint32(row[4:]))) {
			kept = append(kept, row...)
		}
	}
	return filteredTable{kept, filterOf(kept)}
}

// keyFilter rules out at a glance most keys that a table lacks. The nil filter rules out none.
type keyFilter []uint64

func filterOf(t table) keyFilter {
	const rowsPerWord = 4
	f := make(keyFilter, 1<<bits.Len(uint(t.len()/rowsPerWord)))
	for row := range t.len() {
		word, mask := f.place(uint32(t.keyAt(row)))
		f[word] |= mask
	}
	return f
}

func (f keyFilter) place(key uint32) (word int, mask uint64) {
	return int(key) & (len(f) - 1), 1<<(key>>26) | 1<<(key>>20&63)
}

func (f keyFilter) lacks(key uint32) bool {
	if f == nil {
		return false
	}
	word, mask := f.place(key)
	return f[word]&mask != mask
}
