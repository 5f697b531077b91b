package store

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/zalando/go-keyring"
)

// Keyring starts a SecretPlace that is in the system keyring. By itself it means the store's own entry.
const Keyring = "keyring:"

// ErrKeyring says that the keyring could not be asked. It may well hold the secret.
var ErrKeyring = errors.New("the system keyring is locked or not running")

const (
	keyringService = "namesake"
	// keyringPatience leaves time to type the keyring's password, and ends a wait for a prompt that nobody sees.
	keyringPatience = 2 * time.Minute
	// pointerSuffix names a file that stands in for a key file, and says which entry of the keyring has the secret.
	// So the keyring is asked only for a secret that is known to be there.
	pointerSuffix = ".in-keyring"
)

// InKeyring says whether the place is an entry of the system keyring.
func (p SecretPlace) InKeyring() bool { return strings.HasPrefix(string(p), Keyring) }

func (p SecretPlace) account() string { return "secret of " + strings.TrimPrefix(string(p), Keyring) }

// Followed returns the keyring's entry for a file whose secret was moved there, and otherwise the place itself.
func (p SecretPlace) Followed() SecretPlace {
	if _, err := os.Stat(string(p)); p == "" || p.InKeyring() || !errors.Is(err, fs.ErrNotExist) {
		return p
	}
	text, _ := (p + pointerSuffix).readFile() // Without it, the file is reported as missing.
	if entry := SecretPlace(strings.TrimSpace(text)); entry.InKeyring() {
		return entry
	}
	return p
}

// leadTo makes a file's path stand for an entry, once the file itself is gone.
func (p SecretPlace) leadTo(entry SecretPlace) error {
	pointer := p + pointerSuffix
	if _, err := createFile(string(pointer), string(entry)+"\n"); err != nil {
		return err
	}
	text, err := pointer.readFile()
	if err == nil && SecretPlace(strings.TrimSpace(text)) != entry {
		return fmt.Errorf("%s names another entry of the keyring: move it away first", pointer)
	}
	return err
}

func askKeyring(ask func() (string, error)) (string, error) {
	type answer struct {
		text string
		err  error
	}
	answered := make(chan answer, 1)
	go func() {
		text, err := ask()
		answered <- answer{text, err}
	}()
	got := answer{err: errors.New("it did not answer")}
	select {
	case got = <-answered:
	case <-time.After(keyringPatience):
	}
	if got.err == nil || errors.Is(got.err, keyring.ErrNotFound) {
		return got.text, got.err
	}
	return "", fmt.Errorf("%w (%w). Unlock it in a desktop session, or name a copy of the secret with --key-file",
		ErrKeyring, got.err)
}

func (p SecretPlace) readEntry() (string, error) {
	text, err := askKeyring(func() (string, error) { return keyring.Get(keyringService, p.account()) })
	if errors.Is(err, keyring.ErrNotFound) {
		return "", fmt.Errorf("%w: this user's keyring has no entry %q. Name a copy of the secret with --key-file",
			ErrNoSecret, p.account())
	}
	return text, err
}

// writeEntry replaces what the entry holds, and reads it back.
func (p SecretPlace) writeEntry(secret Secret) error {
	text := hex.EncodeToString(secret[:])
	_, err := askKeyring(func() (string, error) { return "", keyring.Set(keyringService, p.account(), text) })
	if err != nil {
		return err
	}
	held, err := p.readEntry()
	if err == nil && held != text {
		return errors.New("the system keyring did not keep the secret")
	}
	return err
}

func (p SecretPlace) removeEntry() error {
	_, err := askKeyring(func() (string, error) { return "", keyring.Delete(keyringService, p.account()) })
	if errors.Is(err, keyring.ErrNotFound) {
		return nil
	}
	return err
}

// secretFile returns the file that holds the secret, or that would if it were not in the keyring.
func (s *Store) secretFile() (SecretPlace, error) {
	if s.place.InKeyring() {
		return placeOf("", s.manifest.ID)
	}
	return s.place, nil
}

// MoveSecretToKeyring removes the secret's file once the keyring has given the secret back.
func (s *Store) MoveSecretToKeyring() error {
	if s.place.Followed().InKeyring() {
		return nil
	}
	entry := SecretPlace(Keyring + s.manifest.ID)
	keep := entry.Keep
	if held, err := entry.Read(); err == nil && s.manifest.hasRetired(held) { // Another desk rotated the secret.
		keep = entry.writeEntry
	} else if errors.Is(err, ErrKeyring) {
		return err
	}
	if err := keep(s.secrets[len(s.secrets)-1]); err != nil {
		return err
	}
	if err := s.place.leadTo(entry); err != nil {
		return err
	}
	return errors.Join(s.place.resolved().remove(), s.place.remove())
}

// MoveSecretToFile undoes MoveSecretToKeyring.
func (s *Store) MoveSecretToFile() error {
	entry := s.place.Followed()
	if !entry.InKeyring() {
		return nil
	}
	file, err := s.secretFile()
	if err != nil {
		return err
	}
	if err := file.Keep(s.secrets[len(s.secrets)-1]); err != nil {
		return err
	}
	s.place = file
	return errors.Join(entry.remove(), (file + pointerSuffix).remove())
}
