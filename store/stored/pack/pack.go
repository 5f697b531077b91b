// Package pack encodes what every check leaves in a store, in far fewer bytes than compressed CBOR.
//
// Each entry is sealed alone, so a general compressor has too little to learn from. This one knows what to expect:
// the program's own codes and sentences, names and numbers that come again in another form, and decimals.
// Whatever it does not expect takes more room, and comes back exactly all the same.
//
// A message is a stream of bits. A struct is a bit for each field that is set, by its number, and then those fields.
// Every constant and table here is part of a store's format.
package pack

import (
	"bytes"
	"errors"
	"reflect"
	"sync"
)

var errUnreadable = errors.New("it is cut short, or a newer Namesake wrote it")

var writers = sync.Pool{New: func() any { return &writer{stock: stock()} }}

// Encode returns one message for some structs, or pointers to them, whose fields have numbers in their cbor tags.
func Encode(values ...any) []byte {
	w := writers.Get().(*writer)
	defer writers.Put(w)
	w.out = w.out[:0]
	for _, value := range values {
		v := reflect.Indirect(reflect.ValueOf(value))
		w.value(w.prepare(v.Type()), v)
	}
	w.align()
	w.forget()
	return bytes.Clone(w.out)
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// Decode fills zero structs from a message. Given fewer than were encoded, it reads only the first.
func Decode(encoded []byte, into ...any) error {
	r := readers.Get().(*reader)
	defer readers.Put(r)
	r.bitReader = bitReader{rest: encoded}
	for _, value := range into {
		v := reflect.ValueOf(value).Elem()
		r.value(r.prepare(v.Type()), v)
	}
	r.forget()
	if r.failed {
		return errUnreadable
	}
	return nil
}
