package register

import (
	"context"
	"encoding/binary"

	"namesake/store"
	"namesake/store/stored"
)

// rowsPerPart keeps a part to some 50 kB, so that changing one row writes little.
const rowsPerPart = 4096

// numbers is a table whose keys are keyed hashes. A key that it lacks has the value zero.
type numbers[Key ~uint64, Value ~uint32] struct{ parts[map[Key]Value] }

const (
	keyBytes = 8
	rowBytes = keyBytes + 4
)

func openNumbers[Key ~uint64, Value ~uint32](s *store.Store, kept []stored.RegisterPart) *numbers[Key, Value] {
	t := new(numbers[Key, Value])
	t.store, t.decode, t.encode = s, decodeNumbers[Key, Value], encodeNumbers[Key, Value]
	t.open(kept)
	return t
}

// newNumbers returns an empty table that suits about so many rows.
func newNumbers[Key ~uint64, Value ~uint32](s *store.Store, rows int) *numbers[Key, Value] {
	return openNumbers[Key, Value](s, make([]stored.RegisterPart, 1+rows/rowsPerPart))
}

func decodeNumbers[Key ~uint64, Value ~uint32](encoded []byte) (*map[Key]Value, error) {
	var kept stored.NumbersPart
	if len(encoded) > 0 {
		if err := stored.Decode(encoded, &kept); err != nil {
			return nil, err
		}
	}
	rows := make(map[Key]Value, len(kept.Rows)/rowBytes)
	for rest := kept.Rows; len(rest) >= rowBytes; rest = rest[rowBytes:] {
		rows[Key(binary.BigEndian.Uint64(rest))] = Value(binary.BigEndian.Uint32(rest[keyBytes:]))
	}
	return &rows, nil
}

func encodeNumbers[Key ~uint64, Value ~uint32](rows *map[Key]Value) []byte {
	packed := make([]byte, 0, len(*rows)*rowBytes)
	for key, value := range *rows {
		packed = binary.BigEndian.AppendUint64(packed, uint64(key))
		packed = binary.BigEndian.AppendUint32(packed, uint32(value))
	}
	return stored.Encode(&stored.NumbersPart{Rows: packed})
}

// placeOf leaves out a key's last byte, which may be its kind.
func (t *numbers[Key, Value]) placeOf(key Key) int {
	return int(uint64(key) >> 8 % uint64(len(t.list)))
}

func (t *numbers[Key, Value]) get(ctx context.Context, key Key) (Value, error) {
	rows, err := t.read(ctx, t.placeOf(key))
	if err != nil {
		return 0, err
	}
	return (*rows)[key], nil
}

func (t *numbers[Key, Value]) getAll(ctx context.Context, keys []Key) ([]Value, error) {
	if err := t.readSome(ctx, stored.Each(keys, t.placeOf)); err != nil {
		return nil, err
	}
	return stored.Each(keys, func(key Key) Value { return (*t.list[t.placeOf(key)].content)[key] }), nil
}

// set is not safe beside any other call.
func (t *numbers[Key, Value]) set(ctx context.Context, key Key, value Value) error {
	place := t.placeOf(key)
	rows, err := t.read(ctx, place)
	if err != nil || (*rows)[key] == value {
		return err
	}
	t.list[place].changed = true
	if value == 0 {
		delete(*rows, key)
	} else {
		(*rows)[key] = value
	}
	return nil
}
