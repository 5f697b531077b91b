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
func makeSecret(path string) (made bool, err error) {
	if _, err := os.Stat(path); err == nil {
		return false, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return false, err
	}
	return durable.CreateOnce(path, func(draft string) error {
		return durable.WriteFile(draft, func(out io.Writer) error {
			_, err := fmt.Fprintf(out, "%x\n", NewSecret())
			return err
		})
	})
}
