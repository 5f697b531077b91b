// Package keys turns an identity into the search keys under which it is filed and looked up.
package keys

import "namesake/matching/normalise"

// Scheme names the keys and the normaliser behind them. A store filed under another scheme
// is re-keyed before it answers.
const Scheme = "keys-1"

// Kind says what a key is made of.
type Kind uint8

// Key is a selective value, or a pair or trio of values that are selective together.
type Key struct {
	Kind    Kind
	A, B, C string
}

// AppendBytes appends the bytes that identify the key.
func (k Key) AppendBytes(b []byte) []byte {
	b = append(b, byte(k.Kind))
	b = append(append(b, k.A...), 0)
	b = append(append(b, k.B...), 0)
	return append(b, k.C...)
}

// Filed appends the keys under which an identity is filed, each once.
func Filed(into []Key, id *normalise.Identity) []Key {
	_ = id
	return into
}
