package pack

import (
	"bytes"
	"math"
	"reflect"
)

// reader has a method to undo each of writer's.
type reader struct {
	bitReader
	history
	spelled []byte
}

func (r *reader) value(s *shape, v reflect.Value) {
	switch s.kind {
	case reflect.String:
		v.SetString(r.text(s.slot))
	case reflect.Struct:
		r.fields(s, v)
	case reflect.Slice:
		r.list(s, v)
	case reflect.Pointer:
		if r.flag() {
			v.Set(reflect.New(v.Type().Elem()))
			r.value(s.item, v.Elem())
		}
	case reflect.Bool:
		v.SetBool(r.flag())
	case reflect.Float64:
		v.SetFloat(math.Float64frombits(r.number(r.float)))
	default:
		v.SetInt(int64(r.number(r.integer)))
	}
}

func (r *reader) fields(s *shape, v reflect.Value) {
	if !r.flag() {
		r.last[s.slot].set = r.sized(setWidth)
	}
	set := r.last[s.slot].set
	if set&^s.known != 0 {
		r.fail()
	}
	for _, f := range s.fields {
		if set&f.bit != 0 && !r.failed {
			r.value(f.shape, v.Field(f.index))
		}
	}
}

func (r *reader) list(s *shape, v reflect.Value) {
	if s.item == nil {
		v.SetBytes(bytes.Clone(r.bytes()))
		return
	}
	count := 1
	if !r.flag() {
		count = r.length(1)
	}
	v.Grow(count)
	v.SetLen(count)
	v.SetCap(count)
	for i := range count {
		r.value(s.item, v.Index(i))
	}
}

// pick returns the zero value, and fails, for a place that a list does not have.
func pick[T any](r *reader, list []T, place int) (none T) {
	if place >= len(list) {
		r.fail()
		return none
	}
	return list[place]
}

func earlier[T comparable](r *reader, w window[T]) T {
	return pick(r, w.latest(), int(r.bits(w.placeBits())))
}

func (r *reader) number(readNew func() uint64) uint64 {
	if r.flag() {
		return earlier(r, r.numbers)
	}
	number := readNew()
	r.numbers = append(r.numbers, number)
	return number
}

func (r *reader) integer() uint64 {
	n := r.sized(integerWidth)
	return n>>1 ^ -(n & 1)
}

func (r *reader) float() uint64 {
	scale := r.rank(len(scales) + 1)
	if scale == len(scales) {
		return r.bits(64)
	}
	sign := r.bits(1)
	return sign<<63 | math.Float64bits(float64(r.sized(decimalWidth))/scales[scale])
}
