package stored

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/s2"

	"namesake/store/stored/pack"
)

// ErrDamaged says that what a store holds cannot be read.
var ErrDamaged = errors.New("the store is damaged: run `namesake verify --repair`, or restore a backup")

var (
	encoding = must(cbor.EncOptions{Sort: cbor.SortBytewiseLexical, ShortestFloat: cbor.ShortestFloat16}.EncMode())
	decoding = must(cbor.DecOptions{
		// Text is kept exactly as it was written, and a store's own limits bound every list.
		UTF8:             cbor.UTF8DecodeInvalid,
		MaxArrayElements: math.MaxInt32,
	}.DecMode())
)

// must is for what can fail only through a mistake in this package, which its tests would show.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// packed types are those of which every check leaves one. Package pack encodes them, unless they are inside CBOR.
type packed interface{ isPacked() }

func (Note) isPacked()         {}
func (Application) isPacked()  {}
func (RecentChecks) isPacked() {}
func (Look) isPacked()         {}

// Encode returns the bytes of one of this package's types. Equal values have equal bytes.
func Encode(value any) []byte {
	if _, isPacked := value.(packed); isPacked {
		return pack.Encode(value)
	}
	return must(encoding.Marshal(value))
}

// Decode fills a zero value from what Encode wrote.
func Decode(encoded []byte, into any) error {
	if _, isPacked := into.(packed); isPacked {
		return damaged(pack.Decode(encoded, into))
	}
	return damaged(decoding.Unmarshal(encoded, into))
}

// Compressed holds something else that is encoded.
type Compressed struct {
	// S2 is a block of that format, which is quick to write and to read.
	S2 []byte `cbor:"1,keyasint,omitempty"`
}

// EncodeCompressed is Encode for what is large and repeats itself.
func EncodeCompressed(value any) []byte {
	return Encode(&Compressed{S2: s2.Encode(nil, Encode(value))})
}

// DecodeCompressed undoes EncodeCompressed.
func DecodeCompressed(encoded []byte, into any) error {
	var compressed Compressed
	if err := Decode(encoded, &compressed); err != nil {
		return err
	}
	expanded, err := s2.Decode(nil, compressed.S2)
	if err != nil {
		return damaged(err)
	}
	return Decode(expanded, into)
}

func damaged(err error) error {
	if err != nil {
		return fmt.Errorf("%w (something in it cannot be decoded: %w)", ErrDamaged, err)
	}
	return nil
}

// Time is a moment in Unix microseconds, or zero for none.
type Time int64

// TimeOf returns a moment to the microsecond.
func TimeOf(t time.Time) Time {
	switch {
	case t.IsZero():
		return 0
	case t.UnixMicro() == 0: // which would read as none
		return 1
	}
	return Time(t.UnixMicro())
}

// Read returns the moment in the local zone.
func (t Time) Read() time.Time {
	if t == 0 {
		return time.Time{}
	}
	return time.UnixMicro(int64(t))
}

// Each converts a list, to or from its stored form. An empty list becomes nil.
func Each[From, To any](list []From, convert func(From) To) []To {
	if len(list) == 0 {
		return nil
	}
	converted := make([]To, len(list))
	for i := range list {
		converted[i] = convert(list[i])
	}
	return converted
}

// Bytes is a string that is no text, such as a hash.
type Bytes = cbor.ByteString
