package signon

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/time/rate"
)

// ErrUnavailable says that the provider could not be asked, which is no fault of the user's.
var ErrUnavailable = errors.New("the sign-on provider is unavailable just now")

// Endpoints are what a provider says of itself.
type Endpoints struct {
	*oidc.Provider `json:"-"`
	Keys           string `json:"jwks_uri"`
	// Revocation is empty if the provider cannot end a sign-in on request.
	Revocation string `json:"revocation_endpoint"`
}

// Discover asks an issuer for its endpoints, or fails with ErrUnavailable.
func Discover(ctx context.Context, issuer string) (*Endpoints, error) {
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, HTTPClient()), issuer)
	if err != nil {
		return nil, Unavailable(err)
	}
	endpoints := &Endpoints{Provider: provider}
	if err := provider.Claims(endpoints); err != nil {
		return nil, Unavailable(err)
	}
	return endpoints, nil
}

// Unavailable returns an ErrUnavailable with the start of its cause, which may quote a whole web page.
func Unavailable(cause error) error { return fmt.Errorf("%w: %.300s", ErrUnavailable, cause.Error()) }

// HTTPClient returns a client that is fit to ask a provider.
func HTTPClient() *http.Client {
	const timeout, burst = 10 * time.Second, 5
	return &http.Client{Timeout: timeout, Transport: transport{rate.NewLimiter(1, burst)}}
}

// transport refuses addresses that are not safe, and answers that are too large. It also paces its requests,
// since anyone can have the service fetch the provider's keys again by showing a forged token.
type transport struct{ pace *rate.Limiter }

// RoundTrip implements http.RoundTripper.
func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	const largest = 1 << 20
	if !IsSafe(request.URL) {
		return nil, errors.New("the provider's addresses must use https://")
	}
	if err := t.pace.Wait(request.Context()); err != nil {
		return nil, err
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, largest)
	}
	return response, err
}
