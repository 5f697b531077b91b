// Package storedtest makes values with every field set, so that a test sees any field that is not stored.
package storedtest

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"time"
)

// Full returns a value in which no exported field is zero, but for those tagged `stored:"derived"`.
func Full[T any]() T { return Random[T](rand.New(rand.NewPCG(1, 1)), 0) }

// Random returns a value in which about a share of the fields are left zero.
func Random[T any](random *rand.Rand, emptyShare float64) (value T) {
	filler{random, emptyShare}.fill(reflect.ValueOf(&value).Elem())
	return value
}

type filler struct {
	*rand.Rand
	emptyShare float64
}

func (f filler) fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		// A text need not be UTF-8, and CBOR writes a length in several ways.
		lengths := [...]int{1, 5, 23, 24, 255, 256}
		v.SetString(strings.Repeat(string([]byte{byte(f.IntN(256))}), lengths[f.IntN(len(lengths))]))
	case reflect.Struct:
		f.fillStruct(v)
	case reflect.Slice:
		count := 1 + f.IntN(2)
		v.Set(reflect.MakeSlice(v.Type(), count, count))
		for i := range count {
			f.fill(v.Index(i))
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Float64:
		v.SetFloat(f.NormFloat64())
	default:
		v.Set(reflect.ValueOf(1 + f.IntN(100)).Convert(v.Type()))
	}
}

func (f filler) fillStruct(v reflect.Value) {
	if v.Type() == reflect.TypeFor[time.Time]() {
		v.Set(reflect.ValueOf(time.UnixMicro(1 + f.Int64N(1<<51))))
		return
	}
	for about, field := range v.Fields() {
		if field.CanSet() && about.Tag.Get("stored") != "derived" && f.Float64() >= f.emptyShare {
			f.fill(field)
		}
	}
}
