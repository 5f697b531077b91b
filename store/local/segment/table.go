package segment

import (
	"encoding/binary"
	"io"
	"math"
	"math/bits"
	"slices"

	"namesake/store"
)

// A table maps 48-bit hashes to item numbers. Its entries are grouped into buckets by the first bits of
// their hash, and a directory says where each bucket ends. A bucket keeps the order of the items.
//
//	entry      up to 8 bytes, and usually 6: the hash's last bits, then an item number
//	directory  8 bytes a bucket: a checksum, then the number of entries up to the bucket's end
//
// An entry's bucket implies the bits that it leaves out. There are at least 256 buckets, and a hash's first 8 bits
// divide a table into parts small enough to be arranged inside the processor's cache.
// While that is done, an entry is wide: the hash's other 40 bits, then a 24-bit number.
const (
	numberBits = 24
	numberMask = 1<<numberBits - 1
	partBits   = 8
	parts      = 1 << partBits
	wideBytes  = 8
	spanBytes  = 8
)

var le = binary.LittleEndian

// table locates one in a segment's bytes. The directory follows the entries.
type table struct {
	Offset, Entries uint64
	BucketBits      uint8
	// SavedBytes and SavedNumberBits say how much narrower than a wide one an entry is, and its number.
	SavedBytes, SavedNumberBits uint8
	_                           [5]byte
}

// tableFor lays out a table of so many entries, as narrow as the number of items allows.
func tableFor(offset uint64, entries int, items uint64) table {
	bucketBits := bucketBitsFor(entries)
	hashBits := store.TermBits - int(bucketBits)
	width := (hashBits + bits.Len64(items) + 7) / 8
	return table{
		Offset: offset, Entries: uint64(entries), BucketBits: bucketBits, SavedBytes: uint8(wideBytes - width),
		SavedNumberBits: uint8(max(0, numberBits-(8*width-hashBits))),
	}
}

func (t *table) directory() uint64 { return t.Offset + t.Entries*t.format().bytes }
func (t *table) end() uint64       { return t.directory() + spanBytes<<t.BucketBits }

// entryFormat reads and makes a table's entries. Its shifts are masked only to spare the compiler's range check.
type entryFormat struct {
	bytes, mask            uint64
	numberBits, numberMask uint64
}

func (t *table) format() entryFormat {
	number := uint64(numberBits - t.SavedNumberBits)
	return entryFormat{
		bytes: uint64(wideBytes - t.SavedBytes), mask: math.MaxUint64 >> (8 * t.SavedBytes),
		numberBits: number, numberMask: 1<<number - 1,
	}
}

// at reads a whole word, so something must follow the entries.
func (f entryFormat) at(entries []byte, place uint32) uint64 {
	start := uint64(place) * f.bytes
	return le.Uint64(entries[start:start+wideBytes]) & f.mask
}

// under returns what the entries under a hash have in common.
func (f entryFormat) under(hash uint64) uint64 { return hash << (f.numberBits & 63) & f.mask }

func (f entryFormat) narrow(wide uint64) uint64 { return f.under(wide>>numberBits) | wide&numberMask }

// widen leaves out the bits that the entry's bucket implies.
func (f entryFormat) widen(entry uint64) uint64 {
	return entry>>(f.numberBits&63)<<numberBits | entry&f.numberMask
}

// bucketBitsFor gives 4 to 8 entries a bucket, which is about one cache line.
func bucketBitsFor(entries int) uint8 { return uint8(max(partBits, bits.Len(uint(entries/8)))) }

func pack(hash uint64, number int) (part int, wide uint64) {
	return int(hash >> (store.TermBits - partBits)), hash<<numberBits | uint64(number)
}

// checksum covers a bucket's place, size and entries, so that neither a changed nor a zeroed one passes.
func checksum(bucket, size, sum uint64) uint32 {
	high, low := bits.Mul64(sum^(bucket+1)*0xbf58476d1ce4e5b9+size, 0x9e3779b97f4a7c15)
	return uint32((high ^ low) >> 32)
}

// span is a bucket as its directory describes it.
type span struct {
	start, end, checksum uint32
}

func spanAt(directory []byte, bucket uint64) (s span) {
	if bucket > 0 {
		s.start = le.Uint32(directory[(bucket-1)*spanBytes:])
	}
	both := le.Uint64(directory[bucket*spanBytes:])
	s.end, s.checksum = uint32(both), uint32(both>>32)
	return s
}

// tableWriter writes a table one part at a time.
type tableWriter struct {
	*table
	out       io.Writer
	buckets   []byte
	next      []uint32
	sums      []uint64
	arranged  []uint64
	formatted []byte
}

func newTableWriter(out io.Writer, t *table) *tableWriter {
	perPart := 1 << (t.BucketBits - partBits)
	return &tableWriter{
		table: t, out: out, buckets: make([]byte, 0, spanBytes<<t.BucketBits),
		next: make([]uint32, perPart), sums: make([]uint64, perPart),
	}
}

// writePart arranges the next part's wide entries into buckets, by counting.
func (w *tableWriter) writePart(entries []uint64) error {
	shift, format := 64-(w.BucketBits-partBits), w.format()
	next, sums := w.next, w.sums
	clear(next)
	clear(sums)
	for _, wide := range entries {
		next[wide>>shift]++
		sums[wide>>shift] += format.narrow(wide)
	}
	var placed uint32
	for i, size := range next {
		next[i] = placed
		placed += size
		sum := checksum(uint64(len(w.buckets)/spanBytes), uint64(size), sums[i])
		w.buckets = le.AppendUint64(w.buckets, uint64(sum)<<32|(w.Entries+uint64(placed)))
	}
	arranged := slices.Grow(w.arranged[:0], len(entries))[:len(entries)]
	for _, wide := range entries {
		arranged[next[wide>>shift]] = wide
		next[wide>>shift]++
	}
	formatted := w.formatted[:0]
	for _, wide := range arranged {
		formatted = le.AppendUint64(formatted, format.narrow(wide))[:len(formatted)+int(format.bytes)]
	}
	w.arranged, w.formatted = arranged, formatted
	w.Entries += uint64(len(entries))
	_, err := w.out.Write(formatted)
	return err
}

// write writes the wide entries that part gives for each part in turn. It counts them, so Entries may be a guess.
func (t *table) write(out io.Writer, part func(int) ([]uint64, error)) error {
	t.Entries = 0
	w := newTableWriter(out, t)
	for p := range parts {
		entries, err := part(p)
		if err == nil {
			err = w.writePart(entries)
		}
		if err != nil {
			return err
		}
	}
	_, err := out.Write(w.buckets)
	return err
}

// partReader reads whole parts of tables, reusing its buffers.
type partReader struct{ directory, entries []byte }

// read appends a part's entries, made wide, having checked every bucket.
func (r *partReader) read(into []uint64, s *Segment, t *table, part int) (_ []uint64, err error) {
	perPart := uint64(1) << (t.BucketBits - partBits)
	first := uint64(part) * perPart
	lead := min(first, 1) // the bucket before says where this part starts
	r.directory, err = s.read(r.directory, t.directory()+(first-lead)*spanBytes, (perPart+lead)*spanBytes)
	if err != nil {
		return nil, err
	}
	start, end := spanAt(r.directory, lead).start, spanAt(r.directory, lead+perPart-1).end
	if start > end || uint64(end) > t.Entries {
		return nil, s.damaged()
	}
	shift, format := 64-(t.BucketBits-partBits), t.format()
	r.entries, err = s.read(r.entries, t.Offset+uint64(start)*format.bytes, uint64(end-start)*format.bytes+wideBytes)
	if err != nil {
		return nil, err
	}
	from := len(into)
	into = slices.Grow(into, int(end-start))[:from+int(end-start)]
	packed, entries := r.entries, into[from:]
	for i := range perPart {
		bucket := spanAt(r.directory, lead+i)
		if bucket.start > bucket.end || bucket.end > end {
			return nil, s.damaged()
		}
		var sum uint64
		implied := i << shift
		for place := bucket.start - start; place < bucket.end-start; place++ {
			entry := format.at(packed, place)
			sum += entry
			entries[place] = implied | format.widen(entry)
		}
		if checksum(first+i, uint64(bucket.end-bucket.start), sum) != bucket.checksum {
			return nil, s.damaged()
		}
	}
	return into, nil
}

// lookUp calls found with the place of each hash and the number of each item under it.
// When found returns false, it goes on to the next hash.
func (s *Segment) lookUp(t *table, hashes []store.Term, found func(place int, number uint32) bool) error {
	if s.broken != nil {
		return s.broken
	}
	entries, directory := s.data[t.Offset:t.end()], s.data[t.directory():t.end()]
	shift, format := store.TermBits-t.BucketBits, t.format()
	var spans [32]span
	for done := 0; done < len(hashes); done += len(spans) {
		group := hashes[done:min(done+len(spans), len(hashes))]
		// Nearly every read misses the cache. These two short loops let the misses overlap.
		for i, hash := range group {
			spans[i] = spanAt(directory, uint64(hash)>>shift)
		}
		var touched byte
		for _, bucket := range spans[:len(group)] {
			if bucket.start > bucket.end || uint64(bucket.end) > t.Entries {
				return s.damaged()
			}
			if bucket.start < bucket.end {
				touched += entries[uint64(bucket.start)*format.bytes] + entries[uint64(bucket.end)*format.bytes-1]
			}
		}
		keep(touched)
		for i, hash := range group {
			bucket := spans[i]
			sum, whole := format.scan(entries, bucket, hash, done+i, found)
			if whole && checksum(uint64(hash)>>shift, uint64(bucket.end-bucket.start), sum) != bucket.checksum {
				return s.damaged()
			}
		}
	}
	return nil
}

func (f entryFormat) scan(
	entries []byte, bucket span, hash store.Term, place int, found func(int, uint32) bool,
) (sum uint64, whole bool) {
	wanted := f.under(uint64(hash))
	for i := bucket.start; i < bucket.end; i++ {
		entry := f.at(entries, i)
		sum += entry
		if number := entry ^ wanted; number <= f.numberMask && !found(place, uint32(number)) {
			return 0, false
		}
	}
	return sum, true
}

// keep stops the compiler from dropping the reads behind a value.
//
//go:noinline
func keep(byte) {}
