package pack_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/app/check/guess"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/pack"
	"namesake/store"
)

var stored = []any{
	inquiry.Inquiry{}, queue.Case{}, decision.Decision{}, recall.Application{}, audit.Event{},
	guess.Try{}, guess.Hold{},
}

// fill sets most fields, at any depth, so a field of a kind that cannot be packed fails the test.
func fill(r *rand.Rand, v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[time.Time]() {
			v.Set(reflect.ValueOf(time.UnixMicro(r.Int64N(1 << 52))))
			return
		}
		for _, field := range v.Fields() {
			if r.IntN(5) > 0 {
				fill(r, field)
			}
		}
	case reflect.Slice:
		n := r.IntN(3)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			fill(r, v.Index(i))
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(r, v.Elem())
	case reflect.String:
		v.SetString([]string{"", "é", strconv.Itoa(r.IntN(300))}[r.IntN(3)])
	case reflect.Float64:
		v.SetFloat([]float64{r.NormFloat64(), math.Round(r.NormFloat64()*1e5) / 1e4, math.Inf(-1), 1e300}[r.IntN(4)])
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.SetInt(r.Int64() - 1<<62)
	}
}

func TestWhateverIsLoggedComesBackAndDamageIsAnError(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, kind := range stored {
		fresh := func() any { return reflect.New(reflect.TypeOf(kind)).Interface() }
		for range 200 {
			written, read := fresh(), fresh()
			fill(r, reflect.ValueOf(written).Elem())
			packed := pack.Encode(written)
			if err := pack.Decode(packed, read); err != nil || !reflect.DeepEqual(written, read) {
				t.Fatalf("%v\nwrote %+v\nread  %+v", err, written, read)
			}
			if err := pack.Decode(packed[:r.IntN(len(packed))], fresh()); !errors.Is(err, store.ErrDamaged) {
				t.Fatalf("a %T that was cut short gave %v", kind, err)
			}
		}
	}
}

func TestAFieldAddedAtTheEnd(t *testing.T) {
	type older struct{ A string }
	type newer struct{ A, B string }
	var read newer
	if err := pack.Decode(pack.Encode(&older{"a"}), &read); err != nil || read != (newer{"a", ""}) {
		t.Errorf("an older entry read as %+v, %v", read, err)
	}
	if err := pack.Decode(pack.Encode(&newer{"a", "b"}), new(older)); !errors.Is(err, store.ErrNewerFormat) {
		t.Errorf("a newer entry gave %v", err)
	}
}
