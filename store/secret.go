package store

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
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

// defaultKeyFile is named after the store's ID, so that it is found for a moved folder, a backup or a replica.
func defaultKeyFile(storeID string) (string, error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("%w: name its file with --key-file (%w)", ErrNoSecret, err)
	}
	return filepath.Join(folder, "namesake", "keys", storeID+".key"), nil
}

func readSecret(path string) (Secret, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Secret{}, fmt.Errorf("%w: there is no %s. Copy it from the desk that made the store, "+
			"or from your backup, or name it with --key-file", ErrNoSecret, path)
	}
	if err != nil {
		return Secret{}, fmt.Errorf("reading the store's secret: %w", err)
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, 1024))
	if err != nil {
		return Secret{}, fmt.Errorf("reading the store's secret: %w", err)
	}
	secret, err := hex.DecodeString(strings.TrimSpace(string(text)))
	if err != nil || len(secret) != len(Secret{}) {
		return Secret{}, fmt.Errorf("%w: %s does not hold 64 hexadecimal digits", ErrWrongSecret, path)
	}
	return Secret(secret), nil
}

// SpareSecret returns an error if a file that is about to be overwritten holds any store's secret.
func SpareSecret(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if _, err := readSecret(path); err == nil {
			return fmt.Errorf("%s holds a store's secret, and is never overwritten: name another file", path)
		}
	}
	return nil
}

// makeSecret writes a new secret unless the file exists, and says whether it did.
// Linking a finished file into place means that a crash never leaves half a secret.
func makeSecret(path string) (made bool, err error) {
	if _, err := os.Stat(path); err == nil {
		return false, nil
	}
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return false, err
	}
	file, err := os.CreateTemp(folder, ".key-*") // mode 0600
	if err != nil {
		return false, err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = fmt.Fprintf(file, "%x\n", NewSecret())
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return false, err
	}
	if err := os.Link(file.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return false, err
	}
	return true, durable.SyncFolder(folder)
}
