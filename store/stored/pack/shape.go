package pack

import (
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// shape is what is worked out once about a type, at one place in a struct.
type shape struct {
	kind reflect.Kind
	// slot is where a history keeps the last text of this place, or the fields last set in this struct.
	slot int
	// item is that of a list or a pointer. It is nil for a list of bytes.
	item   *shape
	fields []field
	// known has the bit of each field.
	known uint64
}

type field struct {
	*shape
	index int
	bit   uint64
}

// shapes makes them. A struct has one shape wherever it is, so its fields' histories are shared.
type shapes struct {
	structs map[reflect.Type]*shape
	slots   int
}

// root is a type that is encoded by itself, and how many slots a history needs for it.
type root struct {
	*shape
	slots int
}

var (
	roots     sync.Map
	allShapes = shapes{structs: map[reflect.Type]*shape{}}
	shaping   sync.Mutex
)

func rootOf(t reflect.Type) root {
	if known, found := roots.Load(t); found {
		return known.(root)
	}
	shaping.Lock()
	defer shaping.Unlock()
	made := root{shape: allShapes.of(t)}
	made.slots = allShapes.slots
	roots.Store(t, made)
	return made
}

func (all *shapes) of(t reflect.Type) *shape {
	if known := all.structs[t]; known != nil {
		return known
	}
	s := &shape{kind: t.Kind(), slot: all.slots}
	all.slots++
	switch s.kind {
	case reflect.Struct:
		all.structs[t] = s
		all.addFields(s, t)
	case reflect.Slice, reflect.Pointer:
		if t != reflect.TypeFor[[]byte]() {
			s.item = all.of(t.Elem())
		}
	case reflect.String, reflect.Bool, reflect.Float64, reflect.Int, reflect.Int64:
	default:
		panic("a " + t.String() + " cannot be packed")
	}
	return s
}

func (all *shapes) addFields(s *shape, t reflect.Type) {
	for f := range t.Fields() {
		digits, _, _ := strings.Cut(f.Tag.Get("cbor"), ",")
		number, _ := strconv.Atoi(digits)
		if number < 1 || number > 62 || s.known>>(number-1) != 0 {
			panic(t.String() + "." + f.Name + " needs a number above that of the field before, and below 63")
		}
		bit := uint64(1) << (number - 1)
		s.fields = append(s.fields, field{all.of(f.Type), f.Index[0], bit})
		s.known |= bit
	}
}
