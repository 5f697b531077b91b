package connect

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"namesake/app"
	"namesake/app/serve/login"
	"namesake/app/serve/remote"
)

// ErrNoToken says that a service was named without a token or a sign-in.
var ErrNoToken = errors.New(
	"a service needs a token or a sign-in: run `namesake login`, set NAMESAKE_TOKEN, or give --token-file")

// signInOf returns the sign-in with which options open a service, or nil. A token that is given comes first.
func signInOf(options app.StoreOptions) (*login.Credential, error) {
	_, homeless := os.UserConfigDir()
	if options.Token != "" || options.TokenFile != "" || homeless != nil {
		return nil, nil //nolint:nilerr // without a folder, nothing can have been remembered
	}
	return login.Remembered(options.Location)
}

func openService(options app.StoreOptions) (*app.Desk, error) {
	signIn, err := signInOf(options)
	if err != nil {
		return nil, err
	}
	if signIn != nil {
		return remote.OpenWith(options.Location, signIn)
	}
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
// It takes the place of any sign-in.
func RememberToken(ctx context.Context, address, token string) error {
	path, err := tokenFile(address)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(path, []byte(token), 0o600); err != nil {
		return err
	}
	_, err = login.SignOut(ctx, address)
	return err
}

// SignOut forgets all that lets this user into a service: a sign-in, and a token that was remembered.
func SignOut(ctx context.Context, address string) (login.SignedOut, error) {
	out, err := login.SignOut(ctx, address)
	if err != nil {
		return out, err
	}
	path, err := tokenFile(address)
	if err != nil {
		return out, err
	}
	err = os.Remove(path)
	if errors.Is(err, fs.ErrNotExist) {
		return out, nil
	}
	out.Forgotten = true
	return out, err
}

func tokenFile(address string) (string, error) { return login.File("tokens", address) }
