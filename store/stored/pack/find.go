package pack

import "encoding/binary"

// A check's message has hundreds of texts and words to look up, which Go's maps made a third of its cost.
// These tables only speed up a writer, and are no part of the format.

const hashBits = 12

type hash uint16

func hashOf(n uint64) hash { return hash(n * 0x9e3779b97f4a7c15 >> (64 - hashBits)) }

// hashOfText reads only the ends of a long text.
func hashOfText(text string) hash {
	n := uint64(len(text))
	if len(text) >= 8 {
		first, last := []byte(text[:8]), []byte(text[len(text)-8:])
		return hashOf(n + 31*binary.LittleEndian.Uint64(first) + binary.BigEndian.Uint64(last))
	}
	for i := range len(text) {
		n = n<<8 | uint64(text[i])
	}
	return hashOf(n)
}

// table is a fixed list whose values can be found.
type table[T comparable] struct {
	values []T
	// places count from one.
	places [1 << hashBits]uint16
}

func (t *table[T]) add(value T, h hash) {
	for t.places[h] != 0 {
		h = (h + 1) % (1 << hashBits)
	}
	t.values = append(t.values, value)
	t.places[h] = uint16(len(t.values))
}

func (t *table[T]) find(value T, h hash) (place int, found bool) {
	for ; t.places[h] != 0; h = (h + 1) % (1 << hashBits) {
		if place := int(t.places[h] - 1); t.values[place] == value {
			return place, true
		}
	}
	return 0, false
}

// finder has, for each hash, where in a window a value with it was last added. What it says is checked, so it need
// never be cleared.
type finder[T comparable] [1 << hashBits]uint16

// findOrAdd returns the place of a value, and how many bits that takes, or else adds it to the window.
func (f *finder[T]) findOrAdd(w *window[T], value T, h hash) (place uint64, width int, found bool) {
	latest := w.latest()
	if place := int(f[h] - uint16(len(*w)-len(latest))); place < len(latest) && latest[place] == value {
		return uint64(place), w.placeBits(), true
	}
	f[h] = uint16(len(*w))
	*w = append(*w, value)
	return 0, 0, false
}
