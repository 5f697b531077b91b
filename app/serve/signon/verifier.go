package signon

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"

	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/store"
)

// IsSigned tells a provider's token, which has three parts, from one that the store issued.
func IsSigned(token string) bool { return strings.Count(token, ".") == 2 }

// Verifier checks a provider's ID tokens, and remembers its keys. The zero Verifier is ready for concurrent use.
type Verifier struct {
	mu      sync.Mutex
	issuer  string
	keys    oidc.KeySet
	err     error
	staleAt time.Time
}

// Identify returns what a signed token grants. It reads the settings each time, so that a change holds at once.
// It fails with access.ErrToken, ErrRefused or ErrUnavailable, unless the store fails.
func (v *Verifier) Identify(ctx context.Context, s *store.Store, signed string) (*access.Grant, error) {
	settings, err := Read(ctx, s)
	if err != nil {
		return nil, err
	}
	if settings.Issuer == "" {
		return nil, fmt.Errorf("%w: this service has no single sign-on", access.ErrToken)
	}
	token, err := v.verify(ctx, settings.Client, signed)
	if err != nil {
		return nil, err
	}
	var claims map[string]any
	if err := token.Claims(&claims); err != nil {
		return nil, fmt.Errorf("%w: %w", access.ErrToken, err)
	}
	group, err := settings.groupOf(claims)
	if err != nil {
		return nil, err
	}
	who := account{Issuer: settings.Issuer, Subject: token.Subject}
	claimed, _ := claims[settings.UserClaim].(string)
	name, err := who.name(ctx, s, settings.UserClaim, claimed, group.Bank)
	if err != nil {
		return nil, err
	}
	return &access.Grant{
		ID: who.id(), Caller: caller.Caller{User: name, Bank: group.Bank}, Role: group.Role,
		Issued: token.IssuedAt, Expires: token.Expiry,
	}, nil
}

// Algorithms are those whose keys are public.
var Algorithms = []string{
	oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.PS384, oidc.PS512, oidc.ES256, oidc.ES384, oidc.ES512, oidc.EdDSA,
}

// verify checks a token's signature, issuer, audience and expiry. It fails with access.ErrToken or ErrUnavailable.
func (v *Verifier) verify(ctx context.Context, client Client, signed string) (*oidc.IDToken, error) {
	keys := &watchedKeys{verifier: v, issuer: client.Issuer}
	config := &oidc.Config{ClientID: client.ClientID, SupportedSigningAlgs: Algorithms}
	token, err := oidc.NewVerifier(client.Issuer, keys, config).Verify(ctx, signed)
	var party struct {
		Authorized string `json:"azp"`
	}
	if err == nil {
		err = token.Claims(&party)
	}
	switch {
	case keys.outage != nil:
		return nil, keys.outage
	case errors.As(err, new(*oidc.TokenExpiredError)):
		return nil, fmt.Errorf("%w: the sign-in has expired", access.ErrToken)
	case err != nil:
		return nil, fmt.Errorf("%w: %.300s", access.ErrToken, err.Error())
	case party.Authorized != "" && party.Authorized != client.ClientID:
		return nil, fmt.Errorf("%w: it was issued to another application", access.ErrToken)
	case token.Subject == "":
		return nil, fmt.Errorf("%w: it names nobody", access.ErrToken)
	}
	return token, nil
}

// keysOf returns an issuer's keys. They are forgotten after a time, so that one that was withdrawn stops working.
func (v *Verifier) keysOf(ctx context.Context, issuer string) (oidc.KeySet, error) {
	const keysLife, failureLife = time.Hour, 2 * time.Second
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.issuer == issuer && time.Now().Before(v.staleAt) {
		return v.keys, v.err
	}
	// Others share the outcome, so one caller's leaving must not decide it.
	endpoints, err := Discover(context.WithoutCancel(ctx), issuer)
	v.issuer, v.keys, v.err, v.staleAt = issuer, nil, err, time.Now().Add(failureLife)
	if err == nil {
		v.keys = oidc.NewRemoteKeySet(oidc.ClientContext(context.Background(), HTTPClient()), endpoints.Keys)
		v.staleAt = time.Now().Add(keysLife)
	}
	return v.keys, v.err
}

// watchedKeys notes a failure to fetch the keys, which the library would report as it does a bad signature.
type watchedKeys struct {
	verifier *Verifier
	issuer   string
	outage   error
}

// VerifySignature implements oidc.KeySet.
func (w *watchedKeys) VerifySignature(ctx context.Context, signed string) ([]byte, error) {
	keys, err := w.verifier.keysOf(ctx, w.issuer)
	if err != nil {
		w.outage = err
		return nil, err
	}
	payload, err := keys.VerifySignature(ctx, signed)
	if cause := errors.Unwrap(err); cause != nil { // Only a failed fetch has a cause.
		w.outage = Unavailable(cause)
	}
	return payload, err
}
