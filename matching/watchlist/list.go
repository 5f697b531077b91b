package watchlist

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/keys"
)

// scheme names the index and the normaliser behind it. A list kept under another is prepared again when read.
const scheme = "watchlist-1/" + keys.Scheme

// Entries are compressed so many at a time: enough to shrink well, and few to expand for one hit.
const entriesPerBlock = 16

var errDamaged = errors.New("the stored watchlist cannot be read: load it again")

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
	// words or a birth date to names, and numbers from an ID number to entries.
	near, holders, numbers table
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

func (n indexedName) startsWithInitial() bool { return bytes.IndexByte(n[wordsOffset:], ' ') == 1 }

func (n indexedName) bag() bag {
	return bag{words: strings.Split(string(n[wordsOffset:]), " "), family: int(n[wordsOffset-2]), organisation: n.organisation()}
}

// Prepare indexes the entries of a list's edition of a day, written as 2021-07-23.
func Prepare(name, date string, entries []Entry) (*List, error) {
	if len(entries) == 0 {
		return nil, errors.New("the watchlist has no entries")
	}
	var index indexer
	for i := range entries {
		index.addEntry(i, &entries[i])
	}
	list := index.list()
	list.header = header{scheme, answer.Watchlist{Name: name, Date: date, Entries: len(entries)}}
	var err error
	list.blocks, err = compress(entries)
	return list, err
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

// Encode returns lists in the form that Decode reads. Under every scheme, each starts with its header and blocks.
func Encode(lists []*List) []byte {
	stored := make([]pack, len(lists))
	for i, l := range lists {
		header, _ := json.Marshal(l.header) // plain strings and a number
		stored[i] = packOf[[]byte](header, l.blocks, l.names, l.words, l.near, l.holders, l.numbers)
	}
	return packOf(stored...)
}

// Decode reads what Encode wrote. The lists keep the bytes.
func Decode(encoded []byte) ([]*List, error) {
	stored := pack(encoded)
	if !stored.isWhole() {
		return nil, errDamaged
	}
	lists := make([]*List, stored.len())
	for i := range lists {
		var err error
		if lists[i], err = decodeList(stored.at(i)); err != nil {
			return nil, err
		}
	}
	return lists, nil
}

func decodeList(parts pack) (*List, error) {
	var l List
	if !parts.isWhole() || parts.len() < 2 || json.Unmarshal(parts.at(0), &l.header) != nil {
		return nil, errDamaged
	}
	l.blocks = parts.at(1)
	if l.header.Scheme != scheme {
		return l.prepareAgain()
	}
	l.names, l.words, l.near, l.holders, l.numbers = parts.at(2), parts.at(3), parts.at(4), parts.at(5), parts.at(6)
	return &l, nil
}

func (l *List) prepareAgain() (*List, error) {
	var entries []Entry
	for i := range l.blocks.len() {
		some, err := l.block(i)
		if err != nil {
			return nil, errDamaged
		}
		entries = append(entries, some...)
	}
	return Prepare(l.header.Edition.Name, l.header.Edition.Date, entries)
}
