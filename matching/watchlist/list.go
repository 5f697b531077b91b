package watchlist

import (
	"encoding/binary"
	"errors"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/keys"
)

// IndexScheme names the layout of an index and the normalizer behind it. One kept under another must be made again.
const IndexScheme = "watchlist-3/" + keys.Scheme

// MaxEntries bounds a list, which every desk holds in memory.
const MaxEntries = 2_000_000

// ErrTooLong refuses a list of more than MaxEntries.
var ErrTooLong = errors.New("the list has more than the limit of 2,000,000 entries")

// List is an edition of a watchlist, ready for screening. Its index is searched in the bytes that it is
// stored as, so a program that checks one applicant decodes next to nothing.
// It is never changed, so it is safe for concurrent use.
type List struct {
	edition answer.Watchlist
	// entry is called only for a name that comes close.
	entry func(place int) *Entry
	// names holds indexedNames, and words each word of them once.
	names, words pack
	// near leads from a word's sound or misspelling to words. holders leads from a word, a run of
	// words or a birth date to names. numbers and wholes lead from an ID number and a whole name to entries.
	near, holders, numbers, wholes filteredTable
	// born holds each entry's birth dates, on a list that is ready for many searches.
	born [][]Birth
	// everyHolder is holders as it is for all entries, where only some are sought. Words are weighed by it.
	everyHolder table
}

// indexedName is a bag, and which name of which entry it is.
type indexedName []byte

const wordsOffset = 10

func newIndexedName(entry, name int, b bag) indexedName {
	n := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(entry)), uint32(name))
	n = append(n, byte(b.family), 0)
	if b.organisation {
		n[wordsOffset-1] = 1
	}
	return append(n, strings.Join(b.words, " ")...)
}

func (n indexedName) entry() int         { return int(binary.BigEndian.Uint32(n)) }
func (n indexedName) name() int          { return int(binary.BigEndian.Uint32(n[4:])) }
func (n indexedName) organisation() bool { return n[wordsOffset-1] == 1 }

func (n indexedName) bag() bag {
	words := strings.Split(string(n[wordsOffset:]), " ")
	return bag{words: words, family: int(n[wordsOffset-2]), organisation: n.organisation()}
}

// Prepare indexes the entries of an edition, and counts them.
func Prepare(edition answer.Watchlist, entries []Entry) (*List, error) {
	if len(entries) == 0 {
		return nil, errors.New("the watchlist has no entries")
	}
	if len(entries) > MaxEntries {
		return nil, ErrTooLong
	}
	index := indexer{words: map[string]bool{}}
	for i := range entries {
		index.addEntry(i, &entries[i])
	}
	list := index.list()
	list.everyHolder = list.holders.table
	edition.Entries = len(entries)
	list.edition, list.entry = edition, func(place int) *Entry { return &entries[place] }
	return list, nil
}

// Index returns the list's index, for Restore.
func (l *List) Index() []byte {
	return packOf[[]byte](l.names, l.words, l.near.table, l.holders.table, l.numbers.table, l.wholes.table)
}

// Restore returns a list from its Index under the present IndexScheme, whose bytes it keeps, and its entries.
func Restore(edition answer.Watchlist, index []byte, entry func(place int) *Entry) (*List, error) {
	const tables = 6
	parts := pack(index)
	if !parts.isWhole() || parts.len() != tables {
		return nil, errors.New("the watchlist's index cannot be read")
	}
	return &List{
		edition: edition, entry: entry, names: parts.at(0), words: parts.at(1),
		near: unfiltered(parts.at(2)), holders: unfiltered(parts.at(3)), everyHolder: parts.at(3),
		numbers: unfiltered(parts.at(4)), wholes: unfiltered(parts.at(5)),
	}, nil
}

// Describe says which list of which date this is.
func (l *List) Describe() answer.Watchlist { return l.edition }

// Entry returns the entry at a place, from zero up to the number that Describe gives. Reading in order is quickest.
func (l *List) Entry(place int) *Entry { return l.entry(place) }

// EntryID returns the ID by which hits and decisions name one of the list's entries.
func (l *List) EntryID(entry *Entry) string { return l.edition.Name + "/" + entry.ID }

// MostlyIn reports whether at least half of the list's entries are on another list too, by a name or
// a number, as they are on its next edition. Of a long list it looks at an even sample.
func (l *List) MostlyIn(other *List) bool {
	const sampleSize = 1000
	sampled, shared := 0, 0
	for i := 0; i < l.edition.Entries; i += max(1, l.edition.Entries/sampleSize) {
		sampled++
		if other.holds(l.entry(i)) {
			shared++
		}
	}
	return 2*shared >= sampled
}

func (l *List) holds(entry *Entry) bool {
	for _, name := range entry.Names {
		if l.wholes.rows(wholeKey(allWords(name.Text))) != nil {
			return true
		}
	}
	for _, number := range entry.Numbers {
		for _, spelling := range number.spellings() {
			if l.numbers.rows(keyOf(spelt, spelling)) != nil {
				return true
			}
		}
	}
	return false
}
