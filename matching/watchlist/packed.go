package watchlist

import "encoding/binary"

// pack is byte strings laid end to end behind their offsets, so that one is read without decoding the rest.
type pack []byte

const offsetSize = 4

func packOf[T ~string | ~[]byte](items ...T) pack {
	end := (len(items) + 1) * offsetSize
	size := end
	for _, item := range items {
		size += len(item)
	}
	p := binary.BigEndian.AppendUint32(make([]byte, 0, size), uint32(end))
	for _, item := range items {
		end += len(item)
		p = binary.BigEndian.AppendUint32(p, uint32(end))
	}
	for _, item := range items {
		p = append(p, item...)
	}
	return p
}

func (p pack) offset(i int) int { return int(binary.BigEndian.Uint32(p[i*offsetSize:])) }

func (p pack) len() int { return p.offset(0)/offsetSize - 1 }

func (p pack) at(i int) []byte { return p[p.offset(i):p.offset(i+1)] }

// isWhole reports whether every item lies within the pack.
func (p pack) isWhole() bool {
	if len(p) < offsetSize || p.offset(0) < offsetSize || p.offset(0) > len(p) {
		return false
	}
	for i := range p.len() {
		if p.offset(i) > p.offset(i+1) {
			return false
		}
	}
	return p.offset(p.len()) == len(p)
}
