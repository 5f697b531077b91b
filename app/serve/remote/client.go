// Package remote is a desk that asks a service, or the process that holds a local store.
package remote

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/pack"
	"namesake/app/serve/api"
)

// ErrNoAnswer says that a request may or may not have been carried out.
var ErrNoAnswer = errors.New("the service does not answer")

// ErrHolderSilent is ErrNoAnswer for the process that holds a local store.
var ErrHolderSilent = errors.New("the process that holds the store open does not answer")

// Desk implements app.Desk over HTTP.
type Desk struct {
	base, token string
	client      *http.Client
	// private says that the other end is the store's holder, who sets no limits and takes packed records.
	private bool
}

// Open returns a desk for the service at a URL. It sends nothing yet.
func Open(address, token string) (*Desk, error) {
	base, err := url.Parse(address)
	switch {
	case err != nil || base.Host == "" || base.User != nil || base.RawQuery != "" || base.Fragment != "":
		return nil, errors.New("a service's URL is like https://namesake.example:8742, with no user, token or query in it")
	case base.Scheme != "https" && !isLoopback(base.Hostname()):
		return nil, errors.New("a service on another machine needs an https:// URL, or the token would travel unencrypted")
	case strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, errors.New("a token is one word, as `namesake token add` printed it")
	}
	return newDesk(strings.TrimSuffix(base.String(), "/"), token, http.DefaultTransport.(*http.Transport).Clone()), nil
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// OpenPrivate returns a desk for the holder of a local store, whom dial reaches.
func OpenPrivate(dial func(context.Context) (net.Conn, error), token string) *Desk {
	d := newDesk("http://holder", token, &http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return dial(ctx) },
		// A connection costs microseconds, and a new one cannot have been closed by a holder who is leaving.
		DisableKeepAlives: true,
	})
	d.private = true
	return d
}

func newDesk(base, token string, transport *http.Transport) *Desk {
	transport.MaxIdleConnsPerHost = 16
	return &Desk{base: base, token: token, client: &http.Client{
		Transport: transport,
		// Applicants go to the address that the user named, and to no other.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Close implements app.Desk.
func (d *Desk) Close() error {
	d.client.CloseIdleConnections()
	return nil
}

func ask[In, Out any](ctx context.Context, d *Desk, op api.Operation[In, Out], in In) (Out, error) {
	return stream(ctx, d, op, in, nil)
}

func do[In any](ctx context.Context, d *Desk, op api.Operation[In, api.None], in In) error {
	_, err := ask(ctx, d, op, in)
	return err
}

// stream is ask for an operation that may also write a file.
func stream[In, Out any](ctx context.Context, d *Desk, op api.Operation[In, Out], in In, file io.Writer) (out Out, err error) {
	body, mediaType := []byte(nil), api.JSON
	if d.private && op.Route == api.Put.Route {
		body, mediaType = pack.Encode(&in), api.Packed
	} else if op.Method != http.MethodGet {
		if body, err = json.Marshal(in); err != nil {
			return out, err
		}
	}
	if !d.private && int64(len(body)) > op.Bytes {
		return out, api.Refuse(api.ErrTooLarge, "the service takes at most %d KiB in such a request", op.Bytes>>10)
	}
	for {
		wait, err := d.send(ctx, op.Route, body, mediaType, &out, file)
		if wait == 0 {
			return out, err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return out, ctx.Err()
		}
	}
}

// send makes one request. It returns how long to wait if the token is only asking too fast.
func (d *Desk) send(ctx context.Context, route *api.Route, body []byte, mediaType string, out any, file io.Writer) (time.Duration, error) {
	// The service's own time-out comes first, and says more.
	const slack = 15 * time.Second
	limited, cancel := context.WithTimeout(ctx, route.Time+slack)
	defer cancel()
	request, err := d.request(limited, route, body, mediaType)
	if err != nil {
		return 0, err
	}
	response, err := d.client.Do(request)
	if err != nil {
		return 0, d.silence(ctx, errors.Unwrap(err))
	}
	defer func() { _ = response.Body.Close() }() // It was only read.
	if response.StatusCode != http.StatusOK {
		return failure(response)
	}
	var result []byte
	if route.Streams {
		_, err = io.Copy(file, response.Body)
		result = []byte(response.Trailer.Get(api.ResultTrailer))
	} else if result, err = io.ReadAll(response.Body); err != nil {
		err = d.silence(ctx, err)
	}
	if err != nil {
		return 0, fmt.Errorf("the answer was cut short: %w", err)
	}
	if err := json.Unmarshal(result, out); err != nil {
		return 0, fmt.Errorf("%w as Namesake does: %w", ErrNoAnswer, err)
	}
	return 0, nil
}

func (d *Desk) request(ctx context.Context, route *api.Route, body []byte, mediaType string) (*http.Request, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, route.Method, d.base+route.Path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	claim := url.Values{"branch": {who.Branch}}
	if d.private {
		claim["user"], claim["bank"] = []string{who.User}, []string{who.Bank}
	} else if route.TakesTurns(int64(len(body))) {
		// A refusal then arrives before the body is sent, and is not lost in a broken pipe.
		request.Header.Set("Expect", "100-continue")
	}
	request.Header.Set("Authorization", "Bearer "+d.token)
	request.Header.Set("Content-Type", mediaType)
	request.Header.Set(api.CallerHeader, claim.Encode())
	return request, nil
}

func (d *Desk) silence(ctx context.Context, cause error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case d.private:
		return fmt.Errorf("%w: %w", ErrHolderSilent, cause)
	}
	return fmt.Errorf("%w at %s: %w", ErrNoAnswer, d.base, cause)
}

func failure(response *http.Response) (wait time.Duration, _ error) {
	const longestFailure, longestWait = 64 << 10, 60
	failed := new(api.Error)
	if json.NewDecoder(io.LimitReader(response.Body, longestFailure)).Decode(failed) != nil || failed.Code == "" {
		return 0, fmt.Errorf("%w as Namesake does: its HTTP status is %d", ErrNoAnswer, response.StatusCode)
	}
	if seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")); errors.Is(failed, api.ErrRate) && seconds <= longestWait {
		wait = time.Duration(max(seconds, 0)) * time.Second
	}
	return wait, failed
}
