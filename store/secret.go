package store

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"namesake/store/durable"
)

// Secret is what a store's keys are derived from.
type Secret [32]byte

// NewSecret returns a random secret.
func NewSecret() (secret Secret) {
	_, _ = rand.Read(secret[:]) // never fails
	return secret
}

// SecretPlace is where a secret is kept: the path of a file, or Keyring and then the name of an entry there.
type SecretPlace string

// placeOf reads what a user gave for a key file. The default is named after the store's ID, so that it is found
// for a moved folder, a backup or a replica.
func placeOf(keyFile, storeID string) (SecretPlace, error) {
	switch keyFile {
	case Keyring:
		return SecretPlace(Keyring + storeID), nil
	case "":
		folder, err := os.UserConfigDir()
		if err != nil {
			return "", fmt.Errorf("%w: name its file with --key-file (%w)", ErrNoSecret, err)
		}
		return SecretPlace(filepath.Join(folder, "namesake", "keys", storeID+".key")), nil
	}
	return SecretPlace(keyFile), nil
}

// Read returns the secret, or ErrNoSecret if the place is empty.
func (p SecretPlace) Read() (Secret, error) {
	p = p.Followed()
	read := p.readFile
	if p.InKeyring() {
		read = p.readEntry
	}
	text, err := read()
	if err != nil {
		return Secret{}, err
	}
	secret, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(secret) != len(Secret{}) {
		return Secret{}, fmt.Errorf("%w: %s does not hold 64 hexadecimal digits", ErrWrongSecret, p)
	}
	return Secret(secret), nil
}

func (p SecretPlace) readFile() (string, error) {
	file, err := os.Open(string(p))
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%w: there is no %s. Copy it from the desk that made the store, "+
			"or from your backup, or name it with --key-file", ErrNoSecret, p)
	}
	if err != nil {
		return "", fmt.Errorf("reading the store's secret: %w", err)
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, 1024))
	if err != nil {
		return "", fmt.Errorf("reading the store's secret: %w", err)
	}
	return string(text), nil
}

// SpareSecret returns an error if a file that is about to be overwritten holds any store's secret.
func SpareSecret(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if absolute, _ := filepath.Abs(path); SecretPlace(absolute).holdsSecret() {
			return fmt.Errorf("%s holds a store's secret, and is never overwritten: name another file", path)
		}
	}
	return nil
}

func (p SecretPlace) holdsSecret() bool {
	_, err := p.Read()
	return err == nil
}

// makeSecret keeps a new secret for a store unless there is one in its place, and says whether it did.
func makeSecret(keyFile, storeID string) (made bool, _ error) {
	place, err := placeOf(keyFile, storeID)
	if err != nil {
		return false, err
	}
	made, err = place.Followed().create(NewSecret())
	if err != nil || !place.InKeyring() {
		return made, err
	}
	usual, err := placeOf("", storeID)
	if err != nil {
		return made, err
	}
	return made, usual.leadTo(place)
}

// create keeps a secret unless the place holds something, and says whether it did.
func (p SecretPlace) create(secret Secret) (made bool, _ error) {
	if p.InKeyring() {
		if _, err := p.readEntry(); !errors.Is(err, ErrNoSecret) {
			return false, err
		}
		return true, p.writeEntry(secret)
	}
	return createFile(string(p), fmt.Sprintf("%x\n", secret))
}

func createFile(path, text string) (made bool, _ error) {
	if _, err := os.Stat(path); err == nil {
		return false, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return false, err
	}
	return durable.CreateOnce(path, func(draft string) error {
		return durable.WriteFile(draft, func(out io.Writer) error {
			_, err := io.WriteString(out, text)
			return err
		})
	})
}

// Keep puts a secret in a place that is empty or holds it already, and reads it back.
func (p SecretPlace) Keep(secret Secret) error {
	if _, err := p.create(secret); err != nil {
		return err
	}
	held, err := p.Read()
	if errors.Is(err, ErrWrongSecret) || err == nil && held != secret {
		return fmt.Errorf("%s holds something else, and is never overwritten", p)
	}
	return err
}

func (p SecretPlace) remove() error {
	if p.InKeyring() {
		return p.removeEntry()
	}
	if err := os.Remove(string(p)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return durable.SyncFolder(filepath.Dir(string(p)))
}

// resolved is Followed, and also follows a symbolic link, so that a secret stays on the disk that was chosen for it.
func (p SecretPlace) resolved() SecretPlace {
	p = p.Followed()
	if info, err := os.Lstat(string(p)); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return p
	}
	target, _ := filepath.EvalSymlinks(string(p)) // A broken link is reported when it is read.
	return cmp.Or(SecretPlace(target), p)
}

// next is where a rotation keeps the new secret until the manifest names it.
func (p SecretPlace) next() SecretPlace { return p + ".next" }

func (p SecretPlace) retired(number int) SecretPlace {
	return SecretPlace(fmt.Sprintf("%s.retired-%d", p, number))
}

// findRetired returns the place of a wanted secret that this place held before, or else the first that is unused.
func (p SecretPlace) findRetired(isWanted func(Secret) bool) (_ SecretPlace, found bool) {
	// An operator may have moved some away, to where the backups are.
	const longestGap = 20
	var unused SecretPlace
	for number, gap := 1, 0; gap < longestGap; number++ {
		secret, err := p.retired(number).Read()
		switch {
		case err != nil:
			gap++
			if gap == 1 {
				unused = p.retired(number)
			}
		case isWanted(secret):
			return p.retired(number), true
		default:
			gap = 0
		}
	}
	return unused, false
}

// prepareRotation keeps a copy of the last of a store's secrets, and returns the next, which it has also kept.
func (p SecretPlace) prepareRotation(secrets []Secret) (Secret, error) {
	present := secrets[len(secrets)-1]
	retired, _ := p.findRetired(func(secret Secret) bool { return secret == present })
	if err := retired.Keep(present); err != nil {
		return Secret{}, err
	}
	// Any other that a stopped rotation left is used, since a store that shares this place may be waiting for it.
	if left, err := p.next().Read(); err == nil && slices.Contains(secrets, left) {
		if err := p.next().remove(); err != nil {
			return Secret{}, err
		}
	}
	if _, err := p.next().create(NewSecret()); err != nil {
		return Secret{}, err
	}
	if !p.InKeyring() {
		err := errors.Join(durable.KeepOwner(string(retired), string(p)), durable.KeepOwner(string(p.next()), string(p)))
		if err != nil {
			return Secret{}, err
		}
	}
	return p.next().Read()
}

// promote moves the next secret into this place.
func (p SecretPlace) promote(next Secret) error {
	if p.InKeyring() {
		if err := p.writeEntry(next); err != nil {
			return err
		}
		return p.next().remove()
	}
	if err := os.Rename(string(p.next()), string(p)); err != nil {
		return err
	}
	return durable.SyncFolder(filepath.Dir(string(p)))
}
