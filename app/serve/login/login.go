// Package login signs a user in to a service through their browser, remembers the sign-in, and keeps it fresh.
package login

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"namesake/app/serve/access"
	"namesake/app/serve/remote"
	"namesake/app/serve/signon"
)

// Timeout is how long a user has to sign in.
const Timeout = 5 * time.Minute

// ErrTimeout says that the browser never came back.
var ErrTimeout = errors.New("the sign-in was not finished in time")

// attempt is one sign-in, from the browser's leaving to its return.
type attempt struct {
	service   string
	client    signon.Client
	endpoints *signon.Endpoints
	config    oauth2.Config
	// These tie the provider's reply to this attempt.
	state, nonce, verifier string
}

// SignIn has the user sign in to a service, and remembers the sign-in if the service accepts it.
// It calls show with the address to open in a browser, and waits until the browser returns or the context ends.
func SignIn(ctx context.Context, service string, show func(address string)) (*access.Grant, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	a, err := begin(ctx, service)
	if err != nil {
		return nil, err
	}
	back, err := listen(a.client.Redirect, a.state)
	if err != nil {
		return nil, err
	}
	defer back.close()
	a.config.RedirectURL = back.address
	show(a.address())
	select {
	case reply := <-back.replies:
		grant, err := a.finish(ctx, reply)
		back.tell(grant, err)
		return grant, err
	case <-ctx.Done():
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, ErrTimeout
	}
	return nil, ctx.Err()
}

func begin(ctx context.Context, service string) (*attempt, error) {
	client, err := remote.SignOnOf(ctx, service)
	if err != nil {
		return nil, err
	}
	if err := client.Check(); err != nil {
		return nil, fmt.Errorf("the service's sign-on settings cannot be used: %w", err)
	}
	endpoints, err := signon.Discover(ctx, client.Issuer)
	if err != nil {
		return nil, err
	}
	// The system would open any kind of address, a program's too.
	if page, err := url.Parse(endpoints.Endpoint().AuthURL); err != nil || !signon.IsSafe(page) {
		return nil, errors.New("the provider's sign-in page must have an https:// address")
	}
	config := configFor(client.ClientID, endpoints.Endpoint())
	config.Scopes = append([]string{oidc.ScopeOpenID}, client.Scopes...)
	return &attempt{
		service: service, client: client, endpoints: endpoints, config: config,
		state: rand.Text(), nonce: rand.Text(), verifier: oauth2.GenerateVerifier(),
	}, nil
}

// configFor describes a public client, which has no secret to send.
func configFor(clientID string, endpoint oauth2.Endpoint) oauth2.Config {
	endpoint.AuthStyle = oauth2.AuthStyleInParams
	return oauth2.Config{ClientID: clientID, Endpoint: endpoint}
}

func (a *attempt) address() string {
	options := []oauth2.AuthCodeOption{oauth2.S256ChallengeOption(a.verifier), oidc.Nonce(a.nonce)}
	if last, _ := load(a.service); last.SignedOut { // A file that cannot be read is about to be replaced.
		// The browser still knows whoever signed out, and would let the next person in as them.
		options = append(options, oauth2.SetAuthURLParam("prompt", "login"))
	}
	return a.config.AuthCodeURL(a.state, options...)
}

func (a *attempt) finish(ctx context.Context, reply url.Values) (*access.Grant, error) {
	if reply.Has("error") {
		return nil, refusal(reply.Get("error"), reply.Get("error_description"))
	}
	if reply.Has("iss") && reply.Get("iss") != a.client.Issuer {
		return nil, errors.New("the reply came from another provider")
	}
	asking := oidc.ClientContext(ctx, signon.HTTPClient())
	tokens, err := a.config.Exchange(asking, reply.Get("code"), oauth2.VerifierOption(a.verifier))
	if err != nil {
		return nil, providerFailure(err)
	}
	in := signIn{
		Issuer: a.client.Issuer, ClientID: a.client.ClientID,
		TokenURL: a.config.Endpoint.TokenURL, RevocationURL: a.endpoints.Revocation,
	}
	token, err := in.take(ctx, tokens)
	if err != nil {
		return nil, err
	}
	if token.Nonce != a.nonce {
		return nil, errors.New("the provider's token is for another sign-in")
	}
	grant, err := grantOf(ctx, a.service, in.IDToken)
	if err != nil {
		return nil, err
	}
	return grant, locked(ctx, a.service, func() error { return in.save(a.service) })
}

func grantOf(ctx context.Context, service, token string) (*access.Grant, error) {
	desk, err := remote.Open(service, token)
	if err != nil {
		return nil, err
	}
	status, err := desk.Status(ctx)
	return status.Grant, errors.Join(err, desk.Close())
}

var errRefused = errors.New("the provider did not sign you in")

func refusal(code, description string) error {
	if description == "" {
		return fmt.Errorf("%w (%.60s)", errRefused, code)
	}
	return fmt.Errorf("%w: %.300s (%.60s)", errRefused, description, code)
}

// providerFailure tells the provider's refusal to give a token from its being down.
func providerFailure(err error) error {
	reply, replied := errors.AsType[*oauth2.RetrieveError](err)
	if replied && reply.ErrorCode != "" && slices.Contains(refusals, reply.Response.StatusCode) {
		return refusal(reply.ErrorCode, reply.ErrorDescription)
	}
	return signon.Unavailable(err)
}

var refusals = []int{http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden}
