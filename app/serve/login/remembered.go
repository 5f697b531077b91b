package login

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/gofrs/flock"
	"golang.org/x/oauth2"

	"namesake/app/serve/signon"
	"namesake/app/settings"
)

// signIn is what is remembered for one service. The ID token goes only to that service, and the refresh token only
// to the provider that gave it, whatever the service may say later.
type signIn struct {
	Issuer        string `json:"issuer,omitempty"`
	ClientID      string `json:"client_id,omitempty"`
	TokenURL      string `json:"token_url,omitempty"`
	RevocationURL string `json:"revocation_url,omitempty"`
	Subject       string `json:"subject,omitempty"`
	IDToken       string `json:"id_token,omitempty"`
	RefreshToken  string `json:"refresh_token,omitempty"`
	// These are by this machine's clock, which may differ from the provider's.
	RefreshAt time.Time `json:"refresh_at,omitzero"`
	Expires   time.Time `json:"expires,omitzero"`
	// SignedOut is all that is left after signing out.
	SignedOut bool `json:"signed_out,omitempty"`
}

// take keeps what the provider has just sent. That came straight from it, and the service checks the signature.
func (in *signIn) take(ctx context.Context, tokens *oauth2.Token) (*oidc.IDToken, error) {
	signed, _ := tokens.Extra("id_token").(string)
	if signed == "" {
		return nil, fmt.Errorf("%w: it sent no ID token", errRefused)
	}
	config := &oidc.Config{
		ClientID: in.ClientID, SupportedSigningAlgs: signon.Algorithms,
		InsecureSkipSignatureCheck: true, SkipExpiryCheck: true,
	}
	token, err := oidc.NewVerifier(in.Issuer, nil, config).Verify(ctx, signed)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errRefused, err)
	}
	now, life := time.Now(), token.Expiry.Sub(token.IssuedAt)
	in.Subject, in.IDToken, in.RefreshToken = token.Subject, signed, tokens.RefreshToken
	in.RefreshAt, in.Expires = now.Add(life/4*3), now.Add(life)
	return token, nil
}

// File returns the path of something that is remembered for one service, and so is never sent to another.
func File(kind, service string) (string, error) {
	folder, err := os.UserConfigDir()
	name := fmt.Sprintf("%.16x", sha256.Sum256([]byte(strings.TrimSuffix(service, "/"))))
	return filepath.Join(folder, "namesake", kind, name), err
}

const signIns = "sign-ins"

// load returns the zero signIn if there is none.
func load(service string) (in signIn, _ error) {
	path, err := File(signIns, service)
	if err != nil {
		return in, err
	}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return in, nil
	}
	if err == nil && json.Unmarshal(text, &in) != nil {
		return signIn{}, ended("its file is damaged")
	}
	return in, err
}

func (in *signIn) save(service string) error {
	path, err := File(signIns, service)
	if err != nil {
		return err
	}
	return settings.WritePrivate(path, in)
}

// locked keeps the window and commands from changing a sign-in at once.
// A provider that is shown one refresh token twice takes it for stolen, and ends the sign-in.
func locked(ctx context.Context, service string, work func() error) error {
	const retry = 20 * time.Millisecond
	path, err := File(signIns, service)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, retry); err != nil {
		return err
	}
	err = work()
	return errors.Join(err, lock.Unlock())
}

// SignedOut is what signing out did.
type SignedOut struct {
	// Forgotten is false if nobody was signed in.
	Forgotten bool `json:"forgotten"`
	// Warning says why the provider may still honor the sign-in.
	Warning string `json:"warning,omitempty"`
}

// SignOut forgets the sign-in to a service, and asks the provider to end it.
func SignOut(ctx context.Context, service string) (out SignedOut, _ error) {
	var last signIn
	err := locked(ctx, service, func() (err error) {
		last, err = load(service)
		if err == nil && last.IDToken == "" {
			return nil
		}
		out.Forgotten = true
		return (&signIn{SignedOut: true}).save(service)
	})
	if err != nil {
		return SignedOut{}, err
	}
	if err := last.revoke(ctx); err != nil {
		out.Warning = "This machine has forgotten the sign-in, but the provider did not end it: " + err.Error()
	}
	return out, nil
}

func (in *signIn) revoke(ctx context.Context) error {
	if in.RevocationURL == "" || in.RefreshToken == "" {
		return nil
	}
	form := url.Values{"token": {in.RefreshToken}, "token_type_hint": {"refresh_token"}, "client_id": {in.ClientID}}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, in.RevocationURL, strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := signon.HTTPClient().Do(request)
	if err != nil {
		return err
	}
	_ = response.Body.Close() // Only the status matters.
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("its HTTP status was %d", response.StatusCode)
	}
	return nil
}
