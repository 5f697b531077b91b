// Package segment is a file format for Bleve's scorch index, made for keys that are already hashes.
//
// Bleve's own format spends its time on what hashes cannot use: shared prefixes, order, frequencies.
// Here a look-up is two memory reads, and a merge is a copy. A segment is, in order:
//
//	sealed  the items' sealed bytes
//	rows    24 to 32 bytes an item: its key, where its sealed bytes are, its expiry, a checksum
//	keys    a table from keys to item numbers
//	terms   a table from terms to item numbers
//	footer  where those are, how wide their fields are, and a checksum
//
// The footer gives each width as what is saved on the widest, which is all that release 0.1.0 wrote.
// Every read is checked, so damage is an error and never a shorter answer.
package segment

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"sync/atomic"

	"github.com/blevesearch/mmap-go"

	"namesake/store"
)

// MaxItems is the most that one segment holds.
const MaxItems = 1<<numberBits - 1

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

type footer struct {
	Items, Rows uint64
	Keys, Terms table
	Tombstones  uint64
	// FirstExpiry is the earliest of any item, or zero.
	FirstExpiry uint32
	Row         rowFormat
}

var footerBytes = binary.Size(footer{}) + 4

// tally works out a footer, but for its tables, from the items of a new segment.
type tally struct {
	footer
	longest uint64
}

func (t *tally) count(item *store.Item, size uint64) {
	t.Items++
	t.Rows += size
	t.longest = max(t.longest, size)
	if item.Tombstone {
		t.Tombstones++
	}
	if item.Expires != 0 && (t.FirstExpiry == 0 || item.Expires < t.FirstExpiry) {
		t.FirstExpiry = item.Expires
	}
}

func (t *tally) finish() footer {
	t.Row = rowFormatFor(t.Rows, t.longest, t.FirstExpiry != 0)
	return t.footer
}

// rowAt returns where an item's row starts.
func (f *footer) rowAt(number uint64) uint64 { return f.Rows + number*f.Row.bytes() }

func (f *footer) write(out io.Writer) error {
	b, err := binary.Append(nil, le, f)
	if err == nil {
		_, err = out.Write(le.AppendUint32(b, crc32.Checksum(b, castagnoli)))
	}
	return err
}

// Segment is an unchanging set of items, in memory or in a file.
type Segment struct {
	unsearchable
	footer
	// data serves look-ups. Long reads go through source, so that they do not swell the process.
	data   []byte
	source io.ReaderAt
	path   string
	// broken is why the file could not be opened.
	broken error

	references atomic.Int64
	release    func() error
}

func open(path string) (*Segment, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	// An empty file cannot be mapped, and that must not pass for the system's refusal.
	if _, err := file.ReadAt(make([]byte, 1), 0); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	s := &Segment{data: data, source: file, path: path}
	s.release = func() error { return errors.Join(data.Unmap(), file.Close()) }
	if err := s.readFooter(); err != nil {
		return nil, errors.Join(err, s.release())
	}
	return s, nil
}

func (s *Segment) readFooter() error {
	if len(s.data) < footerBytes {
		return s.damaged()
	}
	start := len(s.data) - footerBytes
	b, sum := s.data[start:len(s.data)-4], le.Uint32(s.data[len(s.data)-4:])
	_, err := binary.Decode(b, le, &s.footer)
	if err != nil || sum != crc32.Checksum(b, castagnoli) || s.Terms.end() != uint64(start) {
		return s.damaged()
	}
	return nil
}

func (s *Segment) damaged() error {
	return fmt.Errorf("%w (in %s)", store.ErrDamaged, filepath.Base(s.path))
}

// explain tells a file that is missing or cut short, and so damaged, from one that the system would not read.
func (s *Segment) explain(err error) error {
	switch {
	case errors.Is(err, store.ErrDamaged):
		return err
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, io.EOF):
		return fmt.Errorf("%w: %w", s.damaged(), err)
	}
	return store.Inaccessible(s.path, err)
}

// Broken says why the segment's file could not be opened, if it could not. Such a segment fails every read.
func (s *Segment) Broken() error { return s.broken }

// read fills a buffer, growing it if need be.
func (s *Segment) read(buffer []byte, offset, size uint64) ([]byte, error) {
	buffer = slices.Grow(buffer[:0], int(size))[:size]
	if _, err := s.source.ReadAt(buffer, int64(offset)); err != nil && size > 0 {
		return nil, s.explain(err)
	}
	return buffer, nil
}

// Item returns an item whose sealed bytes are valid while the segment is open.
func (s *Segment) Item(number uint32) (store.Item, error) {
	r, err := s.row(number)
	r.Sealed = s.data[r.offset:][:r.size:r.size]
	return r.Item, err
}

// Holds says whether an item has these sealed bytes.
func (s *Segment) Holds(number uint32, sealed []byte) (bool, error) {
	r, err := s.row(number)
	if err != nil || r.size != uint64(len(sealed)) {
		return false, err
	}
	held, err := s.read(nil, r.offset, r.size)
	return bytes.Equal(held, sealed), err
}

// Find calls found with the place of each term and the number of each item under it.
// When found returns false, it goes on to the next term.
func (s *Segment) Find(terms []store.Term, found func(place int, number uint32) bool) error {
	return s.lookUp(&s.Terms, terms, found)
}

// Files says whether a term leads to an item. A bucket's entries are in the order of their items,
// so this is quick even for a term that thousands share. Unlike Find, it reads no checksum.
func (s *Segment) Files(number uint32, term store.Term) bool {
	t := &s.Terms
	bucket := spanAt(s.data[t.directory():t.end()], uint64(term)>>(store.TermBits-t.BucketBits))
	if bucket.start > bucket.end || uint64(bucket.end) > t.Entries {
		return false
	}
	size, format := int(bucket.end-bucket.start), t.format()
	entry := func(i int) uint64 { return format.at(s.data[t.Offset:], bucket.start+uint32(i)) }
	i := sort.Search(size, func(i int) bool { return uint32(entry(i)&format.numberMask) >= number })
	for ; i < size && uint32(entry(i)&format.numberMask) == number; i++ {
		if entry(i)&^format.numberMask == format.under(uint64(term)) {
			return true
		}
	}
	return false
}

func keyHash(key *store.Key) store.Term {
	return store.Term(binary.BigEndian.Uint64(key[:]) >> (64 - store.TermBits))
}

// Locate calls found with the place of each key that the segment holds, and its item's number.
func (s *Segment) Locate(keys []store.Key, found func(place int, number uint32)) error {
	hashes := make([]store.Term, len(keys))
	for i := range keys {
		hashes[i] = keyHash(&keys[i])
	}
	var failure error
	err := s.lookUp(&s.Keys, hashes, func(place int, number uint32) bool {
		if r, err := s.row(number); err != nil {
			failure = err
		} else if r.Key == keys[place] {
			found(place, number)
		}
		return true
	})
	return errors.Join(err, failure)
}

// Range returns copies of the items numbered from one number up to another.
// One whose row is damaged comes back as the zero Item, beside an error.
func (s *Segment) Range(from, to int) ([]store.Item, error) {
	if s.broken != nil {
		return nil, s.broken
	}
	packed, err := s.read(nil, s.rowAt(uint64(from)), uint64(to-from)*s.Row.bytes())
	if err != nil {
		return nil, err
	}
	rows, start, end := make([]row, to-from), s.Rows, uint64(0)
	var damage error
	for i := range rows {
		rows[i], err = s.parseRow(packed[uint64(i)*s.Row.bytes():])
		if err != nil {
			damage = err
			continue
		}
		start, end = min(start, rows[i].offset), max(end, rows[i].offset+rows[i].size)
	}
	sealed, err := s.read(nil, start, max(start, end)-start)
	if err != nil {
		return nil, err
	}
	items := make([]store.Item, len(rows))
	for i, r := range rows {
		items[i] = r.Item
		if r.size > 0 {
			items[i].Sealed = sealed[r.offset-start:][:r.size:r.size]
		}
	}
	return items, damage
}

// CountEntries checks both tables whole, and counts the terms of the items that include accepts.
func (s *Segment) CountEntries(include func(number uint32) bool) (terms int, err error) {
	var reader partReader
	var entries []uint64
	for part := range parts {
		entries, err = reader.read(entries[:0], s, &s.Keys, part)
		if err != nil {
			return 0, err
		}
		entries, err = reader.read(entries[:0], s, &s.Terms, part)
		if err != nil {
			return 0, err
		}
		for _, entry := range entries {
			if include(uint32(entry & numberMask)) {
				terms++
			}
		}
	}
	return terms, nil
}
