package remote

import (
	"context"
	"errors"
	"net/http"

	"namesake/app"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/app/serve/signon"
)

// Credential gives the token for each request.
type Credential interface {
	Token(ctx context.Context) (string, error)
	// Renew returns another token than the stale one, which the service has turned down, or else the same.
	Renew(ctx context.Context, stale string) (string, error)
	// Refused words the service's last refusal.
	Refused(cause error) error
}

// fixedToken is a Credential that never changes.
type fixedToken string

func (t fixedToken) Token(context.Context) (string, error)         { return string(t), nil }
func (t fixedToken) Renew(context.Context, string) (string, error) { return string(t), nil }
func (fixedToken) Refused(cause error) error                       { return cause }

// withToken sends a request, and once more if the service turns its token down and there is a newer one.
// The service looks at the token first, so nothing is done twice.
func (c *Client) withToken(ctx context.Context, send func(token string) error) error {
	token, err := c.credential.Token(ctx)
	if err != nil {
		return err
	}
	refusal := send(token)
	if !errors.Is(refusal, access.ErrToken) {
		return refusal
	}
	renewed, err := c.credential.Renew(ctx, token)
	if err != nil {
		return err
	}
	if renewed != token {
		refusal = send(renewed)
	}
	if errors.Is(refusal, access.ErrToken) {
		return c.credential.Refused(refusal)
	}
	return refusal
}

// SignOnOf asks a service where people sign in, which needs no token. It may fail with signon.ErrOff.
func SignOnOf(ctx context.Context, address string) (client signon.Client, _ error) {
	c, err := open(address, fixedToken(""))
	if err != nil {
		return client, err
	}
	defer c.http.CloseIdleConnections()
	useCase := &app.UseCase{Route: http.MethodGet + " " + api.SignOnPath, Limits: app.LightLimits}
	err = c.ask(ctx, app.Call{UseCase: useCase, Result: &client})
	if errors.Is(err, access.ErrToken) { // as from a release that has no such route
		return client, signon.ErrOff
	}
	return client, err
}
