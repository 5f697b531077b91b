package watchlist

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"namesake/matching/answer"
	"namesake/matching/keys"
)

// scheme names the index and the normaliser behind it. A list kept under another is prepared again when read.
const scheme = "watchlist-2/" + keys.Scheme

// Entries are compressed so many at a time: enough to shrink well, and few to expand for one hit.
const entriesPerBlock = 16

// MaxEntries bounds a list, which every desk holds in memory.
const MaxEntries = 2_000_000

// ErrTooLong refuses a list of more than MaxEntries.
var ErrTooLong = errors.New("the list has more than the limit of 2,000,000 entries")

// List is an edition of a watchlist, ready for screening. It is searched in the bytes that it is
// stored as, so a program that checks one applicant decodes next to nothing.
// It is never changed, so it is safe for concurrent use.
type List struct {
	header header
	// blocks hold the entries, which are read only for a name that comes close.
	blocks pack
	// names holds indexedNames, and words each word of them once.
	names, words pack
	// near leads from a word's sound or misspelling to words. holders leads from a word, a run of
	// words or a birth date to names. numbers and wholes lead from an ID number and a whole name to entries.
	near, holders, numbers, wholes table
	reindexed                      bool
}

type header struct {
	Scheme  string           `json:"scheme"`
	Edition answer.Watchlist `json:"edition"`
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
	return bag{words: strings.Split(string(n[wordsOffset:]), " "), family: int(n[wordsOffset-2]), organisation: n.organisation()}
}

// Prepare indexes the entries of an edition, and counts them.
func Prepare(edition answer.Watchlist, entries []Entry) (*List, error) {
	if len(entries) == 0 {
		return nil, errors.New("the watchlist has no entries")
	}
	if len(entries) > MaxEntries {
		return nil, ErrTooLong
	}
	var blocks pack
	var compressing errgroup.Group
	compressing.Go(func() (err error) {
		blocks, err = compress(entries)
		return err
	})
	index := indexer{words: map[string]bool{}}
	for i := range entries {
		index.addEntry(i, &entries[i])
	}
	list := index.list()
	if err := compressing.Wait(); err != nil {
		return nil, err
	}
	edition.Entries = len(entries)
	list.header, list.blocks = header{scheme, edition}, blocks
	return list, nil
}

func compress(entries []Entry) (pack, error) {
	var blocks [][]byte
	compressor, _ := flate.NewWriter(nil, flate.DefaultCompression) // fails only on an unknown level
	for some := range slices.Chunk(entries, entriesPerBlock) {
		var block bytes.Buffer
		compressor.Reset(&block)
		if err := errors.Join(json.NewEncoder(compressor).Encode(some), compressor.Close()); err != nil {
			return nil, err
		}
		blocks = append(blocks, block.Bytes())
	}
	return packOf(blocks...), nil
}

// Describe says which list of which date this is.
func (l *List) Describe() answer.Watchlist { return l.header.Edition }

func (l *List) block(i int) (entries []Entry, err error) {
	err = json.NewDecoder(flate.NewReader(bytes.NewReader(l.blocks.at(i)))).Decode(&entries)
	return entries, err
}

func (l *List) entry(i int) *Entry {
	entries, _ := l.block(i / entriesPerBlock) // Prepare wrote it, and the store's seal shows any damage
	return &entries[i%entriesPerBlock]
}

// MostlyIn reports whether at least half of the list's entries are on another list too, by a name or
// a number, as they are on its next edition. Of a long list it looks at an even sample.
func (l *List) MostlyIn(other *List) bool {
	const sampledBlocks = 64
	sampled, shared := 0, 0
	for i := 0; i < l.blocks.len(); i += max(1, l.blocks.len()/sampledBlocks) {
		entries, _ := l.block(i) // as in entry
		for j := range entries {
			sampled++
			if other.holds(&entries[j]) {
				shared++
			}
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
