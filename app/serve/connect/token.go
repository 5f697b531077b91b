package connect

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"namesake/app"
	"namesake/app/serve/remote"
)

// ErrNoToken says that a service was named without a token.
var ErrNoToken = errors.New(
	"a service needs a token: set NAMESAKE_TOKEN, give --token-file, or enter it on the Data screen")

func openService(options app.StoreOptions) (*app.Desk, error) {
	token, err := tokenFor(options)
	if err != nil {
		return nil, err
	}
	desk, err := remote.Open(options.Location, strings.TrimSpace(token))
	if err != nil || token == "" {
		return nil, cmp.Or(err, ErrNoToken)
	}
	return desk, nil
}

func tokenFor(options app.StoreOptions) (string, error) {
	if options.TokenFile != "" {
		token, err := os.ReadFile(options.TokenFile)
		return string(token), err
	}
	if options.Token != "" {
		return options.Token, nil
	}
	path, err := tokenFile(options.Location)
	if err != nil {
		return "", errors.Join(ErrNoToken, err)
	}
	token, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(token), err
}

// RememberToken keeps a service's token in a file that only the user can read, for whenever none is given.
func RememberToken(address, token string) error {
	path, err := tokenFile(address)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(token), 0o600)
}

// tokenFile is named after the service, so that its token is never sent to another.
func tokenFile(address string) (string, error) {
	folder, err := os.UserConfigDir()
	name := fmt.Sprintf("%.16x", sha256.Sum256([]byte(strings.TrimSuffix(address, "/"))))
	return filepath.Join(folder, "namesake", "tokens", name), err
}
