package store

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"

	"github.com/dchest/siphash"
)

const (
	nonceSize    = 12
	sealOverhead = nonceSize + 16
)

// sealer holds the keys derived from a store's secret, one for each purpose.
type sealer struct {
	// aead is the present format's, and format1 opens what that format sealed.
	aead, format1 cipher.AEAD
	nonces        hashKey
	// keys and terms come from the store's first secret. What they give reaches a back end only through the veil.
	keys, terms hashKey
	// check is public, and tells a wrong secret from a damaged store.
	check string
	// veil is nil under a store's first secret.
	veil *veil
}

type hashKey struct{ k0, k1 uint64 }

func (k hashKey) sum(b []byte) (sum [16]byte) {
	low, high := siphash.Hash128(k.k0, k.k1, b)
	binary.LittleEndian.PutUint64(sum[:], low)
	binary.LittleEndian.PutUint64(sum[8:], high)
	return sum
}

// newSealer takes every secret that a store has had, oldest first, and seals under the last.
func newSealer(secrets []Secret, storeID string) (*sealer, error) {
	first, err := derive(secrets[0], storeID, false)
	if err != nil {
		return nil, err
	}
	isRotated := len(secrets) > 1
	derived, err := derive(secrets[len(secrets)-1], storeID, isRotated)
	if err != nil {
		return nil, err
	}
	s := &sealer{
		keys: hashKeyOf(first[32:]), terms: hashKeyOf(first[48:]), nonces: hashKeyOf(derived[64:]),
		check: hex.EncodeToString(derived[80:96]),
	}
	if isRotated {
		s.veil, err = newVeil(derived[32:48], hashKeyOf(derived[48:]))
		if err != nil {
			return nil, err
		}
	}
	s.format1, err = newAEAD(derived[:32])
	if err != nil {
		return nil, err
	}
	s.aead, err = newAEAD(derived[96:128])
	return s, err
}

// derive gives a later secret other keys than it would have as a first, so that a store whose manifest has lost
// its retired secrets is refused, and is not searched under the wrong hashes.
func derive(secret Secret, storeID string, isRotated bool) ([]byte, error) {
	purpose := "namesake store"
	if isRotated {
		purpose = "namesake rotated store"
	}
	return hkdf.Key(sha256.New, secret[:], []byte(storeID), purpose, 128)
}

func hashKeyOf(b []byte) hashKey {
	return hashKey{binary.LittleEndian.Uint64(b), binary.LittleEndian.Uint64(b[8:])}
}

func newAEAD(key []byte) (cipher.AEAD, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCM(block)
}

// key hashes parts, the first of which says what kind of thing they name.
func (s *sealer) key(parts ...string) Key {
	return s.keys.sum(appendTexts(make([]byte, 0, 128), parts...))
}

func (s *sealer) term(b []byte) Term {
	return Term(siphash.Hash(s.terms.k0, s.terms.k1, b) >> (64 - TermBits))
}

// seal appends the ciphertext of plain, which will open only under the same key.
//
// The nonce is a keyed hash of the key and the text. It repeats only when both do, so it is as safe as a
// random one, and a record loaded twice gives the same bytes, which a back end can skip.
func (s *sealer) seal(into []byte, key *Key, plain []byte) []byte {
	ofText := s.nonces.sum(plain)
	var both [32]byte
	copy(both[:], key[:])
	copy(both[16:], ofText[:])
	nonce := s.nonces.sum(both[:])
	into = append(into, nonce[:nonceSize]...)
	return s.aead.Seal(into, into[len(into)-nonceSize:], plain, key[:])
}

// open appends the text that was sealed under key.
func (s *sealer) open(into []byte, key *Key, sealed []byte) ([]byte, error) {
	if plain, opened := openWith(s.aead, into, key, sealed); opened {
		return plain, nil
	}
	if _, isOld := openWith(s.format1, nil, key, sealed); isOld {
		return nil, errLeftover
	}
	return nil, fmt.Errorf("%w (a seal is broken)", ErrDamaged)
}

func openWith(aead cipher.AEAD, into []byte, key *Key, sealed []byte) (plain []byte, opened bool) {
	if len(sealed) < sealOverhead {
		return nil, false
	}
	plain, err := aead.Open(into, sealed[:nonceSize], sealed[nonceSize:], key[:])
	return plain, err == nil
}
