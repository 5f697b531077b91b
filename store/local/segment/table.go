package segment

import (
	"encoding/binary"
	"io"
	"math/bits"
	"slices"

	"namesake/store"
)

// A table maps 48-bit hashes to item numbers. Its entries are grouped into buckets by the first bits of
// their hash, and a directory says where each bucket ends. A bucket keeps the order of the items.
//
//	entry      8 bytes: the hash's low 40 bits, then a 24-bit item number
//	directory  8 bytes a bucket: a checksum, then the number of entries up to the bucket's end
//
// There are at least 256 buckets, so an entry's place implies the 8 bits that it leaves out. Those 8 bits
// also divide a table into parts small enough to be arranged inside the processor's cache.
const (
	numberBits = 24
	numberMask = 1<<numberBits - 1
	partBits   = 8
	parts      = 1 << partBits
	entryBytes = 8
)

var le = binary.LittleEndian

// table locates one in a segment's bytes. The directory follows the entries.
type table struct {
	Offset, Entries, BucketBits uint64
}

func (t *table) directory() uint64 { return t.Offset + t.Entries*entryBytes }
func (t *table) end() uint64       { return t.directory() + entryBytes<<t.BucketBits }

// bucketBitsFor gives 4 to 8 entries a bucket, which is about one cache line.
func bucketBitsFor(entries int) uint64 { return uint64(max(partBits, bits.Len(uint(entries/8)))) }

func pack(hash uint64, number int) (part int, entry uint64) {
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
		s.start = le.Uint32(directory[(bucket-1)*entryBytes:])
	}
	both := le.Uint64(directory[bucket*entryBytes:])
	s.end, s.checksum = uint32(both), uint32(both>>32)
	return s
}

// tableWriter writes a table one part at a time.
type tableWriter struct {
	table
	out       io.Writer
	buckets   []byte
	next      []uint32
	sums      []uint64
	formatted []byte
}

func newTableWriter(out io.Writer, offset uint64, entries int) *tableWriter {
	t := table{Offset: offset, BucketBits: bucketBitsFor(entries)}
	perPart := 1 << (t.BucketBits - partBits)
	return &tableWriter{
		table: t, out: out, buckets: make([]byte, 0, entryBytes<<t.BucketBits),
		next: make([]uint32, perPart), sums: make([]uint64, perPart),
	}
}

// writePart arranges the next part's entries into buckets, by counting.
func (w *tableWriter) writePart(entries []uint64) error {
	shift := 64 - (w.BucketBits - partBits)
	next, sums := w.next, w.sums
	clear(next)
	clear(sums)
	for _, entry := range entries {
		next[entry>>shift]++
		sums[entry>>shift] += entry
	}
	var placed uint32
	for i, size := range next {
		next[i] = placed
		placed += size
		sum := checksum(uint64(len(w.buckets)/entryBytes), uint64(size), sums[i])
		w.buckets = le.AppendUint64(w.buckets, uint64(sum)<<32|(w.Entries+uint64(placed)))
	}
	formatted := slices.Grow(w.formatted[:0], len(entries)*entryBytes)[:len(entries)*entryBytes]
	for _, entry := range entries {
		le.PutUint64(formatted[int(next[entry>>shift])*entryBytes:], entry)
		next[entry>>shift]++
	}
	w.formatted = formatted
	w.Entries += uint64(len(entries))
	_, err := w.out.Write(formatted)
	return err
}

// writeTable writes the entries that part gives for each part in turn. Their number need only be a guess.
func writeTable(out io.Writer, offset uint64, entries int, part func(int) ([]uint64, error)) (table, error) {
	w := newTableWriter(out, offset, entries)
	for p := range parts {
		entries, err := part(p)
		if err == nil {
			err = w.writePart(entries)
		}
		if err != nil {
			return table{}, err
		}
	}
	_, err := out.Write(w.buckets)
	return w.table, err
}

// partReader reads whole parts of tables, reusing its buffers.
type partReader struct{ directory, entries []byte }

// read appends a part's entries, having checked every bucket.
func (r *partReader) read(into []uint64, s *Segment, t *table, part int) (_ []uint64, err error) {
	perPart := uint64(1) << (t.BucketBits - partBits)
	first := uint64(part) * perPart
	lead := min(first, 1) // the bucket before says where this part starts
	r.directory, err = s.read(r.directory, t.directory()+(first-lead)*entryBytes, (perPart+lead)*entryBytes)
	if err != nil {
		return nil, err
	}
	start, end := spanAt(r.directory, lead).start, spanAt(r.directory, lead+perPart-1).end
	if start > end || uint64(end) > t.Entries {
		return nil, s.damaged()
	}
	r.entries, err = s.read(r.entries, t.Offset+uint64(start)*entryBytes, uint64(end-start)*entryBytes)
	if err != nil {
		return nil, err
	}
	from := len(into)
	into = slices.Grow(into, int(end-start))[:from+int(end-start)]
	entries := into[from:]
	for i := range entries {
		entries[i] = le.Uint64(r.entries[i*entryBytes:])
	}
	for i := range perPart {
		bucket := spanAt(r.directory, lead+i)
		if bucket.start > bucket.end || bucket.end > end {
			return nil, s.damaged()
		}
		var sum uint64
		for _, entry := range entries[bucket.start-start : bucket.end-start] {
			sum += entry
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
	entries, directory := s.data[t.Offset:t.directory()], s.data[t.directory():t.end()]
	shift := store.TermBits - t.BucketBits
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
				touched += entries[int(bucket.start)*entryBytes] + entries[int(bucket.end)*entryBytes-1]
			}
		}
		keep(touched)
		for i, hash := range group {
			bucket := entries[int(spans[i].start)*entryBytes : int(spans[i].end)*entryBytes]
			sum, whole := scan(bucket, uint64(hash)<<numberBits, done+i, found)
			if whole && checksum(uint64(hash)>>shift, uint64(len(bucket)/entryBytes), sum) != spans[i].checksum {
				return s.damaged()
			}
		}
	}
	return nil
}

func scan(bucket []byte, wanted uint64, place int, found func(int, uint32) bool) (sum uint64, whole bool) {
	for ; len(bucket) >= entryBytes; bucket = bucket[entryBytes:] {
		entry := le.Uint64(bucket)
		sum += entry
		if entry&^numberMask == wanted && !found(place, uint32(entry&numberMask)) {
			return 0, false
		}
	}
	return sum, true
}

// keep stops the compiler from dropping the reads behind a value.
//
//go:noinline
func keep(byte) {}
