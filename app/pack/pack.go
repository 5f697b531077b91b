// Package pack encodes what the desk logs: an inquiry takes under a third of its size as JSON, and keeps
// its reasons as codes.
//
// A struct is a bit for each field that is set, then those fields in order. So a new field goes at
// the end of its struct, where older entries simply lack it. Text that came before is a reference back.
package pack

import (
	"encoding/binary"
	"math"
	"reflect"
	"sync"
	"time"
)

// Weights and scores are rounded to millionths at most, which fit in two or three bytes.
const millionths = 1e6

var timeType = reflect.TypeFor[time.Time]()

type encoder struct {
	out []byte
	// seen is a cache of earlier texts, and texts counts all that were written out.
	seen  [256]seenText
	texts uint64
}

type seenText struct {
	text   string
	number uint64
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// Encode returns the values that are pointed to, one after another. They may hold structs of up to
// 64 exported fields, slices, pointers, text, integers, floats, booleans and times.
func Encode(values ...any) []byte {
	e := encoders.Get().(*encoder)
	for _, value := range values {
		e.value(reflect.ValueOf(value).Elem())
	}
	packed := append([]byte(nil), e.out...)
	*e = encoder{out: e.out[:0]}
	encoders.Put(e)
	return packed
}

func (e *encoder) number(n uint64) { e.out = binary.AppendUvarint(e.out, n) }

func (e *encoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		e.text(v.String())
	case reflect.Struct:
		e.fields(v)
	case reflect.Slice:
		e.number(uint64(v.Len()))
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	case reflect.Pointer:
		e.value(v.Elem())
	case reflect.Float64:
		e.float(v.Float())
	case reflect.Uint8:
		e.number(v.Uint())
	case reflect.Bool: // being set says it all
	default:
		e.out = binary.AppendVarint(e.out, v.Int())
	}
}

func (e *encoder) fields(v reflect.Value) {
	if v.Type() == timeType {
		e.out = binary.AppendVarint(e.out, v.Addr().Interface().(*time.Time).UnixMicro())
		return
	}
	var set uint64
	for i := range v.NumField() {
		if !v.Field(i).IsZero() {
			set |= 1 << i
		}
	}
	e.number(set)
	for i := 0; set>>i != 0; i++ {
		if set>>i&1 != 0 {
			e.value(v.Field(i))
		}
	}
}

func (e *encoder) text(text string) {
	if text == "" {
		e.number(0)
		return
	}
	slot := &e.seen[byte(len(text))*31+text[0]*7+text[len(text)/2]*3+text[len(text)-1]]
	if slot.text == text {
		e.number(slot.number<<1 | 1)
		return
	}
	*slot = seenText{text, e.texts}
	e.texts++
	e.number(uint64(len(text)) << 1)
	e.out = append(e.out, text...)
}

func (e *encoder) float(f float64) {
	if scaled := math.Round(f * millionths); math.Abs(scaled) < 1<<53 && scaled/millionths == f {
		e.out = binary.AppendVarint(e.out, 2*int64(scaled))
		return
	}
	e.out = binary.AppendVarint(e.out, 1)
	e.number(math.Float64bits(f))
}
