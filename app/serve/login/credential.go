package login

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"namesake/app/serve/signon"
)

// ErrEnded says that the user must sign in again. The request that met it was not carried out.
var ErrEnded = errors.New("your sign-in has ended")

func ended(why string) error {
	return fmt.Errorf("%w, because %s. Sign in again with `namesake login`, and then try once more", ErrEnded, why)
}

// Credential is one person's sign-in to a service. It implements remote.Credential.
// It reads its file for each request, so that signing out or in elsewhere holds here too.
type Credential struct{ service, issuer, subject string }

// Remembered returns the sign-in to a service, or nil if there is none.
func Remembered(service string) (*Credential, error) {
	in, err := load(service)
	if err != nil || in.IDToken == "" {
		return nil, err
	}
	return &Credential{service: service, issuer: in.Issuer, subject: in.Subject}, nil
}

func (c *Credential) load() (signIn, error) {
	in, err := load(c.service)
	switch {
	case err != nil:
		return in, err
	case in.IDToken == "":
		return in, ended("you signed out")
	case in.Issuer != c.issuer || in.Subject != c.subject:
		return in, ended("someone else has signed in on this machine")
	}
	return in, nil
}

// Token returns an ID token, which it refreshes shortly before it expires.
func (c *Credential) Token(ctx context.Context) (string, error) {
	in, err := c.load()
	if err != nil || time.Now().Before(in.RefreshAt) {
		return in.IDToken, err
	}
	fresh, err := c.Renew(ctx, in.IDToken)
	// A token that has time left outlasts a short outage, or the lack of a refresh token.
	if err != nil && time.Now().Before(in.Expires) {
		return in.IDToken, nil
	}
	return fresh, err
}

// Renew returns a newer ID token than one that will no longer do.
func (c *Credential) Renew(ctx context.Context, stale string) (fresh string, _ error) {
	err := locked(ctx, c.service, func() error {
		in, err := c.load()
		if err == nil && in.IDToken == stale {
			// The provider may replace the refresh token, so its reply must be kept even if the caller has left.
			err = c.refresh(context.WithoutCancel(ctx), &in)
		}
		fresh = in.IDToken
		return err
	})
	return fresh, err
}

// Refused returns what to say when the service will not take even a renewed token.
func (*Credential) Refused(error) error { return ended("the service no longer accepts it") }

func (c *Credential) refresh(ctx context.Context, in *signIn) error {
	const pause = 30 * time.Second
	if in.RefreshToken == "" {
		return ended("the provider does not renew it")
	}
	config := configFor(in.ClientID, oauth2.Endpoint{TokenURL: in.TokenURL})
	asking := oidc.ClientContext(ctx, signon.HTTPClient())
	tokens, err := config.TokenSource(asking, &oauth2.Token{RefreshToken: in.RefreshToken}).Token()
	if err == nil {
		_, err = in.take(ctx, tokens)
	} else {
		err = providerFailure(err)
	}
	switch {
	case errors.Is(err, errRefused) || in.Subject != c.subject:
		return ended("the provider will not renew it")
	case err != nil:
		// Otherwise every request would wait for a provider that hangs.
		in.RefreshAt = time.Now().Add(min(pause, time.Until(in.Expires)))
	}
	return errors.Join(err, in.save(c.service))
}
