package stored

import (
	"bytes"
	"compress/flate"
	"io"
	"slices"

	"namesake/matching/normalise"
	"namesake/matching/watchlist"
)

// Catalog says which watchlists are in force.
type Catalog struct {
	Lists []CatalogLine `cbor:"1,keyasint,omitempty"`
}

// CatalogLine is one edition of a watchlist, whose encoded List is cut into parts that are values of their own.
type CatalogLine struct {
	Edition Edition `cbor:"1,keyasint,omitempty"`
	// File is the path that it was loaded from.
	File string `cbor:"2,keyasint,omitempty"`
	// ID names the parts, and Bytes is their size in all.
	ID    string `cbor:"3,keyasint,omitempty"`
	Bytes int    `cbor:"4,keyasint,omitempty"`
	// Whole stands in for the parts of a list that an upgrade has carried over.
	Whole *List `cbor:"5,keyasint,omitempty"`
	// Digest is a hash of the entries. An edition that an earlier release loaded has none.
	Digest string `cbor:"6,keyasint,omitempty"`
}

// Upload is written before a list's parts and removed after them, so that they are found without reading them.
type Upload struct {
	ID      string `cbor:"1,keyasint,omitempty"`
	Bytes   int    `cbor:"2,keyasint,omitempty"`
	Started Time   `cbor:"3,keyasint,omitempty"`
}

// List is a watchlist's entries and their index.
type List struct {
	// Blocks each hold EntriesPerBlock entries, compressed.
	Blocks [][]byte `cbor:"1,keyasint,omitempty"`
	// Index is searched in these very bytes, so that one check decodes next to nothing. Scheme is its version.
	Index  []byte `cbor:"2,keyasint,omitempty"`
	Scheme string `cbor:"3,keyasint,omitempty"`
}

// EntriesPerBlock is enough to shrink well, and few to expand for one hit.
const EntriesPerBlock = 16

// BlocksOf returns the stored form of a list's entries.
func BlocksOf(entries []watchlist.Entry) (blocks [][]byte) {
	compressor := must(flate.NewWriter(nil, flate.DefaultCompression))
	for some := range slices.Chunk(entries, EntriesPerBlock) {
		var block bytes.Buffer
		compressor.Reset(&block)
		must(compressor.Write(Encode(Each(some, listEntryOf))))
		_ = compressor.Close() // It writes only to memory.
		blocks = append(blocks, block.Bytes())
	}
	return blocks
}

// ReadBlock returns the entries in one of BlocksOf.
func ReadBlock(block []byte) ([]watchlist.Entry, error) {
	encoded, err := io.ReadAll(flate.NewReader(bytes.NewReader(block)))
	if err != nil {
		return nil, damaged(err)
	}
	var entries []ListEntry
	err = Decode(encoded, &entries)
	return Each(entries, ListEntry.read), err
}

// ListEntry is a watchlist.Entry.
type ListEntry struct {
	ID        string         `cbor:"1,keyasint,omitempty"`
	Names     []ListedName   `cbor:"2,keyasint,omitempty"`
	Programs  []string       `cbor:"3,keyasint,omitempty"`
	Born      []ListedBirth  `cbor:"4,keyasint,omitempty"`
	Numbers   []ListedNumber `cbor:"5,keyasint,omitempty"`
	Addresses []string       `cbor:"6,keyasint,omitempty"`
	Remarks   string         `cbor:"7,keyasint,omitempty"`
}

func listEntryOf(e watchlist.Entry) ListEntry {
	return ListEntry{
		ID: e.ID, Programs: e.Programmes, Born: Each(e.Born, listedBirthOf), Addresses: e.Addresses, Remarks: e.Remarks,
		Names:   Each(e.Names, func(n watchlist.Name) ListedName { return ListedName(n) }),
		Numbers: Each(e.Numbers, func(n watchlist.Number) ListedNumber { return ListedNumber(n) }),
	}
}

func (e ListEntry) read() watchlist.Entry {
	return watchlist.Entry{
		ID: e.ID, Programmes: e.Programs, Born: Each(e.Born, ListedBirth.read), Addresses: e.Addresses, Remarks: e.Remarks,
		Names:   Each(e.Names, func(n ListedName) watchlist.Name { return watchlist.Name(n) }),
		Numbers: Each(e.Numbers, func(n ListedNumber) watchlist.Number { return watchlist.Number(n) }),
	}
}

// ListedName is a watchlist.Name.
type ListedName struct {
	Text         string `cbor:"1,keyasint,omitempty"`
	Person       bool   `cbor:"2,keyasint,omitempty"`
	Organisation bool   `cbor:"3,keyasint,omitempty"`
	Weak         bool   `cbor:"4,keyasint,omitempty"`
}

// ListedNumber is a watchlist.Number.
type ListedNumber struct {
	Label string `cbor:"1,keyasint,omitempty"`
	Value string `cbor:"2,keyasint,omitempty"`
}

// ListedBirth is a watchlist.Birth.
type ListedBirth struct {
	Text      string `cbor:"1,keyasint,omitempty"`
	Day       Date   `cbor:"2,keyasint,omitempty"`
	FirstYear int    `cbor:"3,keyasint,omitempty"`
	LastYear  int    `cbor:"4,keyasint,omitempty"`
}

func listedBirthOf(b watchlist.Birth) ListedBirth {
	return ListedBirth{Text: b.Text, Day: Date(b.Day), FirstYear: b.FirstYear, LastYear: b.LastYear}
}

func (b ListedBirth) read() watchlist.Birth {
	return watchlist.Birth{Text: b.Text, Day: normalise.Date(b.Day), FirstYear: b.FirstYear, LastYear: b.LastYear}
}

// Date is a normalise.Date.
type Date struct {
	Year      int  `cbor:"1,keyasint,omitempty"`
	Month     int  `cbor:"2,keyasint,omitempty"`
	Day       int  `cbor:"3,keyasint,omitempty"`
	ShortYear bool `cbor:"4,keyasint,omitempty"`
}
