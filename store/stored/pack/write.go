package pack

import (
	"math"
	"reflect"
)

type writer struct {
	bitWriter
	history
	stock        *tables
	textFinder   finder[string]
	atomFinder   finder[atom]
	numberFinder finder[uint64]
}

// The bits that say how wide a set of fields, an integer and a decimal's digits are.
const setWidth, integerWidth, decimalWidth = 6, 7, 5

// scales are those of the decimals that answers hold: similarities, weights, scores and timings.
var scales = [...]float64{1e4, 1e1, 1e6, 1e3}

func (w *writer) value(s *shape, v reflect.Value) {
	switch s.kind {
	case reflect.String:
		w.text(s.slot, v.String())
	case reflect.Struct:
		w.fields(s, v)
	case reflect.Slice:
		w.list(s, v)
	case reflect.Pointer:
		if w.flag(!v.IsNil()) {
			w.value(s.item, v.Elem())
		}
	case reflect.Bool:
		w.flag(v.Bool())
	case reflect.Float64:
		if f := v.Float(); !w.repeats(math.Float64bits(f)) {
			w.float(f)
		}
	default:
		if n := v.Int(); !w.repeats(uint64(n)) {
			w.sized(uint64(n<<1^n>>63), integerWidth)
		}
	}
}

func isSet(s *shape, v reflect.Value) bool {
	switch s.kind {
	case reflect.String:
		return v.String() != ""
	case reflect.Slice:
		return v.Len() > 0
	case reflect.Struct:
		return true
	case reflect.Float64:
		return math.Float64bits(v.Float()) != 0
	}
	return !v.IsZero()
}

func (w *writer) fields(s *shape, v reflect.Value) {
	var set uint64
	for _, f := range s.fields {
		if isSet(f.shape, v.Field(f.index)) {
			set |= f.bit
		}
	}
	if last := &w.last[s.slot].set; !w.flag(set == *last) {
		w.sized(set, setWidth)
		*last = set
	}
	for _, f := range s.fields {
		if set&f.bit != 0 {
			w.value(f.shape, v.Field(f.index))
		}
	}
}

func (w *writer) list(s *shape, v reflect.Value) {
	if s.item == nil {
		w.bytes(v.Bytes())
		return
	}
	if !w.flag(v.Len() == 1) {
		w.small(v.Len())
	}
	for i := range v.Len() {
		w.value(s.item, v.Index(i))
	}
}

// repeats writes whether a number has come before, and if so where.
func (w *writer) repeats(number uint64) bool {
	place, width, found := w.numberFinder.findOrAdd(&w.numbers, number, hashOf(number))
	if w.flag(found) {
		w.bits(place, width)
	}
	return found
}

func (w *writer) float(f float64) {
	size, best, fewest := math.Abs(f), len(scales), float64(1<<31)
	for i, scale := range scales {
		if digits := math.Round(size * scale); digits < fewest && digits/scale == size {
			best, fewest = i, digits
		}
	}
	w.rank(best)
	if best == len(scales) {
		w.bits(math.Float64bits(f), 64)
		return
	}
	w.flag(math.Signbit(f))
	w.sized(uint64(fewest), decimalWidth)
}
