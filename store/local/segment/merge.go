package segment

import (
	"cmp"
	"io"
	"math"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
	api "github.com/blevesearch/scorch_segment_api/v2"
)

// dropped is scorch's new number for an item that a merge leaves out.
const dropped = math.MaxUint64

// merger streams segments into one, holding only their new numbers and one part of a table.
type merger struct {
	inputs    []*Segment
	drops     []*roaring.Bitmap
	cancelled <-chan struct{}
	out       io.Writer

	footer
	numbers [][]uint64
	// first is each input's first new number.
	first  []uint64
	buffer []byte
}

func (m *merger) merge() error {
	var counted tally
	err := m.eachRun(func(s *Segment, run []row) error {
		for i := range run {
			counted.count(&run[i].Item, run[i].size)
		}
		return m.copySealed(s, run)
	})
	if err != nil {
		return err
	}
	m.footer = counted.finish()
	var offset uint64
	err = m.eachRun(func(_ *Segment, run []row) error {
		m.buffer = m.buffer[:0]
		for _, r := range run {
			r.offset = offset
			offset += r.size
			m.buffer = m.Row.append(m.buffer, &r)
		}
		_, err := m.out.Write(m.buffer)
		return err
	})
	if err != nil {
		return err
	}
	m.renumber()
	m.Keys, err = m.mergeTable(m.rowAt(m.Items), func(s *Segment) *table { return &s.Keys })
	if err != nil {
		return err
	}
	m.Terms, err = m.mergeTable(m.Keys.end(), func(s *Segment) *table { return &s.Terms })
	if err != nil {
		return err
	}
	return m.write(m.out)
}

func (m *merger) checkCancelled() error {
	select {
	case <-m.cancelled:
		return api.ErrClosed
	default:
		return nil
	}
}

func (m *merger) isDropped(input int, number uint64) bool {
	return m.drops[input] != nil && m.drops[input].Contains(uint32(number))
}

// eachRun visits the rows that are kept, in order, a short run at a time.
func (m *merger) eachRun(visit func(*Segment, []row) error) (err error) {
	const runLength = 1024
	var packed []byte
	var run []row
	for i, s := range m.inputs {
		for from := uint64(0); from < s.Items; from += runLength {
			size := min(runLength, s.Items-from)
			packed, err = s.read(packed, s.rowAt(from), size*s.Row.bytes())
			if err != nil {
				return err
			}
			run, err = m.keptRows(run[:0], i, from, packed)
			if err != nil {
				return err
			}
			if err := visit(s, run); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *merger) keptRows(run []row, input int, number uint64, packed []byte) ([]row, error) {
	rowBytes := m.inputs[input].Row.bytes()
	for ; len(packed) > 0; packed, number = packed[rowBytes:], number+1 {
		if m.isDropped(input, number) {
			continue
		}
		r, err := m.inputs[input].parseRow(packed)
		if err != nil {
			return nil, err
		}
		run = append(run, r)
	}
	return run, m.checkCancelled()
}

// copySealed copies each stretch of neighboring items at once.
func (m *merger) copySealed(s *Segment, run []row) (err error) {
	const longestStretch = 1 << 20
	for len(run) > 0 {
		start, size := run[0].offset, uint64(0)
		for ; len(run) > 0 && run[0].offset == start+size && size < longestStretch; run = run[1:] {
			size += run[0].size
		}
		m.buffer, err = s.read(m.buffer, start, size)
		if err != nil {
			return err
		}
		if _, err := m.out.Write(m.buffer); err != nil {
			return err
		}
	}
	return nil
}

func (m *merger) renumber() {
	var next uint64
	for i, s := range m.inputs {
		numbers := make([]uint64, s.Items)
		m.first = append(m.first, next)
		m.numbers = append(m.numbers, numbers)
		for old := range s.Items {
			numbers[old] = dropped
			if !m.isDropped(i, old) {
				numbers[old] = next
				next++
			}
		}
	}
}

func (m *merger) mergeTable(offset uint64, of func(*Segment) *table) (table, error) {
	var before, held uint64
	for _, s := range m.inputs {
		before += s.Items
		held += of(s).Entries
	}
	var reader partReader
	var entries []uint64
	merged := tableFor(offset, int(held*m.Items/max(before, 1)), m.Items)
	err := merged.write(m.out, func(part int) (_ []uint64, err error) {
		entries = entries[:0]
		for i, s := range m.inputs {
			from := len(entries)
			entries, err = reader.read(entries, s, of(s), part)
			if err != nil {
				return nil, err
			}
			entries = entries[:from+m.renumberEntries(i, entries[from:])]
			// A table that shrinks joins buckets, and each must still keep the order of the items.
			if of(s).BucketBits > merged.BucketBits {
				slices.SortFunc(entries[from:], func(a, b uint64) int { return cmp.Compare(a&numberMask, b&numberMask) })
			}
		}
		return entries, m.checkCancelled()
	})
	return merged, err
}

// renumberEntries moves the entries that are kept to the front, and counts them.
func (m *merger) renumberEntries(input int, entries []uint64) (kept int) {
	if m.drops[input] == nil {
		for i := range entries {
			entries[i] += m.first[input]
		}
		return len(entries)
	}
	for _, entry := range entries {
		if number := m.numbers[input][entry&numberMask]; number != dropped {
			entries[kept] = entry&^numberMask | number
			kept++
		}
	}
	return kept
}
