package pack

import (
	"math/bits"
	"reflect"
)

// history is what a message has held so far. A writer and a reader build the same one.
type history struct {
	last     []latest
	texts    window[string]
	atoms    window[atom]
	numbers  window[uint64]
	lastCase letterCase
}

// latest is the last value of one slot.
type latest struct {
	text string
	set  uint64
}

// prepare returns a type's shape, and makes room for it.
func (h *history) prepare(t reflect.Type) *shape {
	root := rootOf(t)
	if lacking := root.slots - len(h.last); lacking > 0 {
		h.last = append(h.last, make([]latest, lacking)...)
	}
	return root.shape
}

func (h *history) forget() {
	clear(h.last)
	clear(h.texts)
	*h = history{last: h.last, texts: h.texts[:0], atoms: h.atoms[:0], numbers: h.numbers[:0]}
}

// window holds values of which the latest can be named by their place.
type window[T comparable] []T

// windowSize keeps a place short in a long message.
const windowSize = 256

func (w window[T]) latest() []T { return w[max(0, len(w)-windowSize):] }

// placeBits is how many bits a place takes.
func (w window[T]) placeBits() int { return bits.Len(uint(max(1, len(w.latest())) - 1)) }
