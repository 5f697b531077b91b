package segment

import (
	"hash/crc32"
	"math/bits"

	"namesake/store"
)

// A row is, at its widest:
//
//	key       16 bytes
//	place     8 bytes: a bit for a tombstone, then the offset of the sealed bytes, then their size in 23 bits
//	expiry    4 bytes
//	checksum  4 bytes
const (
	keyBytes      = 16
	placeBytes    = 8
	sizeBits      = 23
	expiryBytes   = 4
	checksumBytes = 4
)

// row is an item without its sealed bytes, and where those are.
type row struct {
	store.Item
	offset, size uint64
}

// rowFormat says how much narrower than the widest a segment's rows are.
type rowFormat struct {
	SavedPlaceBytes, SavedSizeBits, SavedExpiryBytes uint8
	_                                                byte
}

func rowFormatFor(sealedBytes, longest uint64, anyExpires bool) rowFormat {
	// A place is read as a whole word, which must end within its row.
	width := max(placeBytes-checksumBytes, (1+bits.Len64(sealedBytes)+bits.Len64(longest)+7)/8)
	f := rowFormat{SavedPlaceBytes: uint8(placeBytes - width), SavedSizeBits: uint8(sizeBits - bits.Len64(longest))}
	if !anyExpires {
		f.SavedExpiryBytes = expiryBytes
	}
	return f
}

func (f rowFormat) bytes() uint64 {
	return uint64(keyBytes + placeBytes + expiryBytes + checksumBytes - f.SavedPlaceBytes - f.SavedExpiryBytes)
}

func (f rowFormat) placeEnd() int        { return int(keyBytes + placeBytes - f.SavedPlaceBytes) }
func (f rowFormat) sizeBits() uint8      { return sizeBits - f.SavedSizeBits }
func (f rowFormat) tombstoneBit() uint64 { return 1 << 63 >> (8 * f.SavedPlaceBytes) }

func (f rowFormat) append(b []byte, r *row) []byte {
	start, place := len(b), r.offset<<f.sizeBits()|r.size
	if r.Tombstone {
		place |= f.tombstoneBit()
	}
	b = append(b, r.Key[:]...)
	b = le.AppendUint64(b, place)[:start+f.placeEnd()]
	if f.SavedExpiryBytes == 0 {
		b = le.AppendUint32(b, r.Expires)
	}
	return le.AppendUint32(b, crc32.Checksum(b[start:], castagnoli))
}

// parseRow reads the row that b starts with.
func (s *Segment) parseRow(b []byte) (r row, _ error) {
	f := s.Row
	place, checked := le.Uint64(b[keyBytes:]), f.bytes()-checksumBytes
	r.Key, r.Tombstone = store.Key(b), place&f.tombstoneBit() != 0
	r.offset, r.size = place&(f.tombstoneBit()-1)>>f.sizeBits(), place&(1<<f.sizeBits()-1)
	if f.SavedExpiryBytes == 0 {
		r.Expires = le.Uint32(b[f.placeEnd():])
	}
	if le.Uint32(b[checked:]) != crc32.Checksum(b[:checked], castagnoli) || r.offset+r.size > s.Rows {
		return row{}, s.damaged()
	}
	return r, nil
}

func (s *Segment) row(number uint32) (row, error) {
	if uint64(number) >= s.Items {
		return row{}, s.damaged()
	}
	return s.parseRow(s.data[s.rowAt(uint64(number)):])
}
