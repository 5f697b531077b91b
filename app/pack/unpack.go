package pack

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"time"

	"namesake/store"
)

var errDamaged = fmt.Errorf("%w (an entry cannot be decoded)", store.ErrDamaged)

// Decode fills zero values from what Encode wrote. It may be given only the first few, and reads no further.
func Decode(packed []byte, into ...any) error {
	d := decoder{rest: packed, texts: make([]string, 0, 16)}
	for _, value := range into {
		d.value(reflect.ValueOf(value).Elem())
	}
	return d.err
}

// decoder yields zeros after a failure.
type decoder struct {
	rest  []byte
	texts []string
	err   error
}

func (d *decoder) fail(err error) {
	if d.rest = nil; d.err == nil {
		d.err = err
	}
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.rest)
	if size <= 0 {
		d.fail(errDamaged)
		return 0
	}
	d.rest = d.rest[size:]
	return n
}

func (d *decoder) signed() int64 {
	n := d.number()
	return int64(n>>1) ^ -int64(n&1)
}

// within returns a length, which cannot exceed the bytes that are left.
func (d *decoder) within(n uint64) int {
	if n > uint64(len(d.rest)) {
		d.fail(errDamaged)
		return 0
	}
	return int(n)
}

func (d *decoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(d.text())
	case reflect.Struct:
		d.fields(v)
	case reflect.Slice:
		n := d.within(d.number())
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			d.value(v.Index(i))
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.value(v.Elem())
	case reflect.Float64:
		if n := d.signed(); n == 1 {
			v.SetFloat(math.Float64frombits(d.number()))
		} else {
			v.SetFloat(float64(n/2) / millionths)
		}
	case reflect.Uint8:
		v.SetUint(d.number())
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.SetInt(d.signed())
	}
}

func (d *decoder) fields(v reflect.Value) {
	if v.Type() == timeType {
		*v.Addr().Interface().(*time.Time) = time.UnixMicro(d.signed())
		return
	}
	set := d.number()
	if set>>v.NumField() != 0 {
		d.fail(store.ErrNewerFormat)
		return
	}
	for i := 0; set>>i != 0; i++ {
		if set>>i&1 != 0 {
			d.value(v.Field(i))
		}
	}
}

func (d *decoder) text() string {
	n := d.number()
	switch {
	case n == 0:
		return ""
	case n&1 == 0:
		size := d.within(n >> 1)
		d.texts, d.rest = append(d.texts, string(d.rest[:size])), d.rest[size:]
		return d.texts[len(d.texts)-1]
	case n>>1 >= uint64(len(d.texts)):
		d.fail(errDamaged)
		return ""
	}
	return d.texts[n>>1]
}
