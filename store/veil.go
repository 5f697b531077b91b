package store

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"encoding/hex"
	"iter"
	"slices"
	"strings"

	"github.com/dchest/siphash"

	"namesake/store/stored"
)

// veil stands between the hashes that features keep, which come from a store's first secret and never change, and
// those that a back end sees, which must say nothing to whoever has a retired secret. It enciphers keys and the IDs
// in values' names, and hashes terms again, under the present secret. A nil veil changes nothing.
type veil struct {
	block cipher.Block
	terms hashKey
}

func newVeil(key []byte, terms hashKey) (*veil, error) {
	block, err := aes.NewCipher(key)
	return &veil{block, terms}, err
}

func (v *veil) hide(key Key) Key {
	if v == nil {
		return key
	}
	return permuted(key, v.block.Encrypt)
}

func (v *veil) show(key Key) Key {
	if v == nil {
		return key
	}
	return permuted(key, v.block.Decrypt)
}

// permuted is apart from its callers so that only a store with a veil pays for moving the key to the heap.
//
//go:noinline
func permuted(key Key, crypt func(into, from []byte)) Key {
	crypt(key[:], key[:])
	return key
}

func (v *veil) hideTerm(term Term) Term {
	if v == nil {
		return term
	}
	var b [8]byte
	binary.LittleEndian.PutUint64(b[:], uint64(term))
	return Term(siphash.Hash(v.terms.k0, v.terms.k1, b[:]) >> (64 - TermBits))
}

func (v *veil) hideTerms(terms []Term) []Term {
	if v == nil {
		return terms
	}
	return stored.Each(terms, v.hideTerm)
}

// hideDistinct is hideTerms for an Item's, which must stay distinct.
func (v *veil) hideDistinct(terms []Term) []Term {
	if v == nil {
		return terms
	}
	hidden := v.hideTerms(terms)
	slices.Sort(hidden)
	return slices.Compact(hidden)
}

func (v *veil) hideName(name string) string {
	if v == nil {
		return name
	}
	return changeIDs(name, v.hide)
}

func (v *veil) showName(name string) string {
	if v == nil {
		return name
	}
	return changeIDs(name, v.show)
}

const hexDigits = "0123456789abcdef"

// changeIDs replaces each run of exactly as many hexadecimal digits as an ID has.
func changeIDs(name string, change func(Key) Key) string {
	changed := []byte(name)
	for rest := changed; len(rest) > 0; {
		run := rest[:len(rest)-len(bytes.TrimLeft(rest, hexDigits))]
		if len(run) == hex.EncodedLen(len(ID{})) {
			var id Key
			_, _ = hex.Decode(id[:], run) // It is all digits.
			id = change(id)
			hex.Encode(run, id[:])
		}
		rest = rest[max(1, len(run)):]
	}
	return string(changed)
}

func holdsID(name string) (holds bool) {
	changeIDs(name, func(id Key) Key {
		holds = true
		return id
	})
	return holds
}

// moveChange returns the body of an entry of one of ChangeLogs as it is behind another veil.
func moveChange(log Log, body []byte, from, to *veil) ([]byte, error) {
	if from == to {
		return body, nil
	}
	if log == ValueChanges {
		names, err := UnpackNames(body)
		return PackNames(stored.Each(names, func(name string) string { return to.hideName(from.showName(name)) })), err
	}
	moved := slices.Clone(body) // with any mark that follows the keys
	for i, key := range UnpackKeys(body) {
		key = to.hide(from.show(key))
		copy(moved[i*len(key):], key[:])
	}
	return moved, nil
}

// sealedValues is Backend.Values under the names that features use, and in their order.
func (s *Store) sealedValues(ctx context.Context, prefix string) iter.Seq2[Value, error] {
	veil := s.sealer.veil
	if veil == nil {
		return s.backend.Values(ctx, prefix)
	}
	return func(yield func(Value, error) bool) {
		values, err := s.gatherValues(ctx, prefix)
		if err != nil {
			yield(Value{}, err)
			return
		}
		for _, value := range values {
			if name := value.Name; value.Body == nil {
				value, err = s.backend.Value(ctx, veil.hideName(name))
				value.Name = name
			}
			if err == nil && value.Version == Absent {
				continue
			}
			if !yield(value, err) || err != nil {
				return
			}
		}
	}
}

// gatherValues sorts what a veil has shuffled. It leaves out the bodies that would take too much memory.
func (s *Store) gatherValues(ctx context.Context, prefix string) (values []Value, _ error) {
	room := 32 << 20
	wholeIDs := strings.TrimRight(prefix, hexDigits)
	for value, err := range s.backend.Values(ctx, s.sealer.veil.hideName(wholeIDs)) {
		if err != nil {
			return nil, err
		}
		value.Name = s.sealer.veil.showName(value.Name)
		if !strings.HasPrefix(value.Name, prefix) {
			continue
		}
		room -= len(value.Body)
		if room < 0 {
			value.Body = nil
		}
		values = append(values, value)
	}
	slices.SortFunc(values, func(a, b Value) int { return strings.Compare(a.Name, b.Name) })
	return values, nil
}
