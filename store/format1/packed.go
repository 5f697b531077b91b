package format1

import (
	"encoding/binary"
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"namesake/store/stored"
)

// unpack fills some types of package stored from the codec of logs and values.
//
// There a struct was a bit for each field that was set, and then those fields in order.
// A field's number in package stored is its place in that order, counted from 1.
func unpack(packed []byte, into ...any) error {
	u := unpacker{reader: reader{rest: packed}}
	for _, value := range into {
		u.value(reflect.ValueOf(value).Elem())
	}
	return u.err
}

// repack converts a body that is one such type.
func repack[T any](packed []byte) ([]byte, error) {
	var value T
	err := unpack(packed, &value)
	return stored.Encode(&value), err
}

type unpacker struct {
	reader
	// texts are those met so far, to which later ones may refer.
	texts []string
}

func (u *unpacker) signed() int64 {
	n := u.number()
	return int64(n>>1) ^ -int64(n&1)
}

func (u *unpacker) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(u.sharedText())
	case reflect.Struct:
		u.fields(v)
	case reflect.Slice:
		count := u.count()
		v.Set(reflect.MakeSlice(v.Type(), count, count))
		for i := range count {
			u.value(v.Index(i))
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		u.value(v.Elem())
	case reflect.Float64:
		v.SetFloat(u.float())
	case reflect.Uint8:
		v.SetUint(u.number())
	case reflect.Bool: // Being set said it all.
		v.SetBool(true)
	default:
		v.SetInt(u.signed())
	}
}

// float reads twice a number of millionths, or else 1 and then the number's bits.
func (u *unpacker) float() float64 {
	doubled := u.signed()
	if doubled == 1 {
		return math.Float64frombits(u.number())
	}
	return float64(doubled/2) / 1e6
}

func (u *unpacker) fields(v reflect.Value) {
	indexes, set := fieldIndexes(v.Type()), u.number()
	for place := 0; set>>place != 0; place++ {
		if set>>place&1 == 0 {
			continue
		}
		index, known := indexes[place+1]
		if !known {
			u.fail()
			return
		}
		u.value(v.Field(index))
	}
}

var fieldIndexesByType sync.Map

// fieldIndexes leads from the number of each of a type's fields to its index.
func fieldIndexes(kind reflect.Type) map[int]int {
	if known, found := fieldIndexesByType.Load(kind); found {
		return known.(map[int]int)
	}
	indexes := map[int]int{}
	for field := range kind.Fields() {
		digits, _, _ := strings.Cut(field.Tag.Get("cbor"), ",")
		number, _ := strconv.Atoi(digits) // Package stored tests that every field has one.
		indexes[number] = field.Index[0]
	}
	fieldIndexesByType.Store(kind, indexes)
	return indexes
}

// sharedText reads twice a length and then a text, or else an odd number that refers to an earlier text.
func (u *unpacker) sharedText() string {
	n := u.number()
	switch {
	case n == 0:
		return ""
	case n&1 == 0:
		text := string(u.take(n >> 1))
		u.texts = append(u.texts, text)
		return text
	case n>>1 >= uint64(len(u.texts)):
		u.fail()
		return ""
	}
	return u.texts[n>>1]
}

// reader yields zero values after a failure.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail() { r.rest, r.err = nil, stored.ErrDamaged }

func (r *reader) number() uint64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

// count cannot exceed the bytes that are left.
func (r *reader) count() int {
	n := r.number()
	if n > uint64(len(r.rest)) {
		r.fail()
		return 0
	}
	return int(n)
}

func (r *reader) take(length uint64) []byte {
	if length > uint64(len(r.rest)) {
		r.fail()
		return nil
	}
	taken := r.rest[:length]
	r.rest = r.rest[length:]
	return taken
}
