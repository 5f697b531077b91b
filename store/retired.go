package store

import (
	"context"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
)

// A manifest keeps the store's retired secrets, sealed under the present one. The first gives the hashes that last.
// The others let a replica, or a rotation that was stopped, catch up with nothing but the present secret.

// ErrOpenedBeforeRotation is what a desk gets that stayed open while the secret was replaced.
var ErrOpenedBeforeRotation = fmt.Errorf(
	"%w since this desk opened it: start again with the new secret, from whoever ran `namesake secret rotate`", ErrRotated)

var errUnfinished = fmt.Errorf(
	"%w. If that was stopped, nothing is lost: run `namesake secret rotate` again to finish it", ErrRotating)

func checkOf(secret Secret, storeID string, isRotated bool) string {
	derived, _ := derive(secret, storeID, isRotated) // It fails only for a length that it is never asked for.
	return hex.EncodeToString(derived[80:96])
}

func (m *Manifest) hasSecret(secret Secret) bool {
	return checkOf(secret, m.ID, len(m.Retired) > 0) == m.Check
}

func (m *Manifest) hasRetired(secret Secret) bool {
	return slices.Contains(m.RetiredChecks, checkOf(secret, m.ID, false)) ||
		slices.Contains(m.RetiredChecks, checkOf(secret, m.ID, true))
}

// refuse says why a secret does not open the store.
func (m *Manifest) refuse(secret Secret, place SecretPlace) error {
	if m.hasRetired(secret) {
		return fmt.Errorf("%w, and %s holds a retired one: get the new secret from whoever ran `namesake secret rotate`",
			ErrRotated, place)
	}
	if retired, found := place.findRetired(m.hasSecret); found {
		return fmt.Errorf("%w: the store is sealed with the secret that %s held before it was rotated. "+
			"Open a backup with --key-file %s, or bring a replica up to date with `namesake sync`",
			ErrWrongSecret, place, retired)
	}
	return fmt.Errorf("%w: %s belongs to another store. Name the right file with --key-file", ErrWrongSecret, place)
}

func (m *Manifest) retiredKey(secret Secret) ([]byte, error) {
	return hkdf.Key(sha256.New, secret[:], []byte(m.ID), "namesake retired secrets", 32)
}

func (m *Manifest) openRetired(secret Secret) (retired []Secret, _ error) {
	if len(m.Retired) == 0 {
		return nil, nil
	}
	key, err := m.retiredKey(secret)
	if err != nil {
		return nil, err
	}
	aead, err := newAEAD(key)
	if err != nil {
		return nil, err
	}
	plain, opened := openWith(aead, nil, &Key{}, m.Retired)
	if !opened || len(plain) != len(m.RetiredChecks)*len(Secret{}) {
		return nil, fmt.Errorf("%w (its manifest has been altered)", ErrDamaged)
	}
	for one := range slices.Chunk(plain, len(Secret{})) {
		retired = append(retired, Secret(one))
	}
	return retired, nil
}

// rotated returns the manifest with which a store that has had some secrets starts its move to the next.
func (m Manifest) rotated(secrets []Secret, next Secret) (Manifest, error) {
	key, err := m.retiredKey(next)
	if err != nil {
		return m, err
	}
	aead, err := newAEAD(key)
	if err != nil {
		return m, err
	}
	var plain []byte
	for _, secret := range secrets {
		plain = append(plain, secret[:]...)
	}
	nonce := make([]byte, nonceSize)
	_, _ = rand.Read(nonce) // never fails
	m.Retired = aead.Seal(slices.Clone(nonce), nonce, plain, new(Key)[:])
	m.RetiredChecks = append(slices.Clone(m.RetiredChecks), m.Check)
	m.Leaving, m.Check = m.Check, checkOf(next, m.ID, true)
	return m, nil
}

// fenced is a back end that other processes share.
type fenced interface {
	// Fence has every request fail soon after admit first refuses the manifest, and before a Reseal changes anything.
	Fence(admit func(Manifest) error)
}

// fence stops this store from reading or writing once another process changes the secret.
func (s *Store) fence() {
	backend, isShared := s.backend.(fenced)
	if !isShared {
		return
	}
	opened := s.manifest
	backend.Fence(func(now Manifest) error {
		switch {
		case now.Check == opened.Check && now.Leaving == opened.Leaving:
			return nil
		case now.Leaving != "":
			return errUnfinished
		}
		return ErrOpenedBeforeRotation
	})
}

// CarryOver moves a copy of the store, such as a replica, from a retired secret to the present one.
// It leaves alone a copy that is under the present secret, or under none that the store has had.
func (s *Store) CarryOver(ctx context.Context, copied Backend, progress func(done float64)) error {
	for {
		manifest, version, err := ReadManifest(ctx, copied)
		if err != nil {
			return err
		}
		had := 1 + slices.Index(append(slices.Clone(s.manifest.RetiredChecks), s.manifest.Check), manifest.Check)
		if had == 0 || had == len(s.secrets) && manifest.Leaving == "" {
			return nil
		}
		behind := newStore(copied, Options{NoteKeys: s.noteKeys})
		behind.manifest = manifest
		if err := behind.useSecret(s.secrets[had-1]); err != nil {
			return err
		}
		switch {
		case manifest.Leaving != "":
			err = behind.finishRotation(ctx, progress)
		case !manifest.isCurrent():
			err = behind.upgrade(ctx, nil)
		default:
			behind.manifest = s.manifest
			behind.manifest.Leaving = manifest.Check
			err = behind.writeManifest(ctx, version)
		}
		if err != nil {
			return err
		}
	}
}
