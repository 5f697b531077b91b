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
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/files/download"
	"namesake/app/logs/caller"
	"namesake/app/onfile"
	"namesake/app/serve/api"
)

// ErrNoAnswer says that a request may or may not have been carried out.
var ErrNoAnswer = errors.New("the service does not answer")

// ErrHolderSilent is ErrNoAnswer for the process that holds a local store.
var ErrHolderSilent = errors.New("the process that holds the store open does not answer")

// Client implements app.Handler over HTTP.
type Client struct {
	base       string
	credential Credential
	http       *http.Client
	// private says that the other end is the store's holder, who sets no limits and takes packed records.
	private bool
}

// Open returns a desk for the service at a URL. It sends nothing yet.
func Open(address, token string) (*app.Desk, error) {
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("a token is one word, as `namesake token add` printed it")
	}
	return OpenWith(address, fixedToken(token))
}

// OpenWith is Open for a token that changes.
func OpenWith(address string, credential Credential) (*app.Desk, error) {
	client, err := open(address, credential)
	if err != nil {
		return nil, err
	}
	return &app.Desk{Handler: client}, nil
}

func open(address string, credential Credential) (*Client, error) {
	base, err := url.Parse(address)
	switch {
	case err != nil || base.Host == "" || base.User != nil || base.RawQuery != "" || base.Fragment != "":
		return nil, errors.New("a service's URL is like https://namesake.example:8742, with no user, token or query in it")
	case base.Scheme != "https" && !download.IsLoopback(base.Hostname()):
		return nil, errors.New("a service on another machine needs an https:// URL, or the token would travel unencrypted")
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	return newClient(strings.TrimSuffix(base.String(), "/"), credential, transport), nil
}

// OpenPrivate returns a client of the holder of a local store, whom dial reaches.
func OpenPrivate(dial func(context.Context) (net.Conn, error), token string) *Client {
	c := newClient("http://holder", fixedToken(token), &http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return dial(ctx) },
		// A connection costs microseconds, and a new one cannot have been closed by a holder who is leaving.
		DisableKeepAlives: true,
	})
	c.private = true
	return c
}

func newClient(base string, credential Credential, transport *http.Transport) *Client {
	transport.MaxIdleConnsPerHost = 16
	return &Client{base: base, credential: credential, http: &http.Client{
		Transport: transport,
		// Applicants go to the address that the user named, and to no other.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Close implements app.Handler.
func (c *Client) Close() error {
	c.http.CloseIdleConnections()
	return nil
}

// Handle implements app.Handler.
func (c *Client) Handle(ctx context.Context, call app.Call) error {
	switch result := call.Result.(type) {
	case *check.Answers:
		return c.checkInParts(ctx, call.Request.(*check.Request), result)
	case *onfile.PutResult:
		return c.putInParts(ctx, call.UseCase, call.Request.(*onfile.PutRequest), result)
	case *onfile.Deleted:
		return c.deleteInParts(ctx, call.Request.(*onfile.DeleteRequest), result)
	case *app.Status:
		return c.status(ctx, call, result)
	}
	if backup, isBackup := call.Request.(*app.BackupRequest); isBackup {
		return c.backup(ctx, call, backup)
	}
	return c.ask(ctx, call)
}

func (c *Client) status(ctx context.Context, call app.Call, status *app.Status) error {
	if err := c.ask(ctx, call); err != nil || c.private {
		return err
	}
	if status.Grant == nil {
		*status = app.Status{}
		return fmt.Errorf("%w as Namesake does: it did not say what your token may do, so check the address", ErrNoAnswer)
	}
	status.Location = c.base
	return nil
}

func (c *Client) backup(ctx context.Context, call app.Call, request *app.BackupRequest) (err error) {
	if !c.private {
		return errors.New(
			"a backup needs the store itself: run it on the service's machine, with the store's folder as --store")
	}
	// The holder has a working folder of its own.
	request.Folder, err = filepath.Abs(request.Folder)
	if err != nil {
		return err
	}
	return c.ask(ctx, call)
}

func (c *Client) encode(call app.Call) (body []byte, mediaType string, err error) {
	if put, isPut := call.Request.(*onfile.PutRequest); isPut && c.private {
		return api.PackRecords(put), api.Packed, nil
	}
	if !strings.HasPrefix(call.Route, http.MethodGet) {
		body, err = json.Marshal(call.Request)
	}
	return body, api.JSON, err
}

// ask sends a call whole, and again for as long as the token is only asking too fast.
func (c *Client) ask(ctx context.Context, call app.Call) error {
	body, mediaType, err := c.encode(call)
	if err != nil {
		return err
	}
	if most := call.Limits.Bytes; !c.private && int64(len(body)) > most {
		return api.Refuse(api.ErrTooLarge, "the service takes at most %d KiB in such a request", most>>10)
	}
	for {
		var wait time.Duration
		err := c.withToken(ctx, func(token string) (err error) {
			wait, err = c.send(ctx, call, token, body, mediaType)
			return err
		})
		if wait == 0 {
			return err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// send makes one request. It returns how long to wait if the token is only asking too fast.
func (c *Client) send(
	ctx context.Context, call app.Call, token string, body []byte, mediaType string,
) (time.Duration, error) {
	// The service's own time-out comes first, and says more.
	const slack = 15 * time.Second
	limited, cancel := context.WithTimeout(ctx, call.Limits.Time+slack)
	defer cancel()
	request, err := c.request(limited, call.UseCase, body, mediaType)
	if err != nil {
		return 0, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := c.http.Do(request)
	if err != nil {
		return 0, c.silence(ctx, errors.Unwrap(err))
	}
	defer func() { _ = response.Body.Close() }() // It was only read.
	if response.StatusCode != http.StatusOK {
		return failure(response)
	}
	result, err := c.readResult(ctx, call, response)
	if err != nil {
		return 0, fmt.Errorf("the answer was cut short: %w", err)
	}
	if err := json.Unmarshal(result, call.Result); err != nil {
		return 0, fmt.Errorf("%w as Namesake does: %w", ErrNoAnswer, err)
	}
	return 0, nil
}

// readResult returns the JSON of a result, after copying any stream to the call's file.
func (c *Client) readResult(ctx context.Context, call app.Call, response *http.Response) ([]byte, error) {
	if call.Streams {
		_, err := io.Copy(call.File, response.Body)
		return []byte(response.Trailer.Get(api.ResultTrailer)), err
	}
	result, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, c.silence(ctx, err)
	}
	return result, nil
}

func (c *Client) request(
	ctx context.Context, useCase *app.UseCase, body []byte, mediaType string,
) (*http.Request, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return nil, err
	}
	method, path, _ := strings.Cut(useCase.Route, " ")
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	claim := url.Values{"branch": {who.Branch}}
	if c.private {
		claim["user"], claim["bank"] = []string{who.User}, []string{who.Bank}
	} else if useCase.Limits.TakesTurns(int64(len(body))) {
		// A refusal then arrives before the body is sent, and is not lost in a broken pipe.
		request.Header.Set("Expect", "100-continue")
	}
	request.Header.Set("Content-Type", mediaType)
	request.Header.Set(api.CallerHeader, claim.Encode())
	return request, nil
}

func (c *Client) silence(ctx context.Context, cause error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case c.private:
		return fmt.Errorf("%w: %w", ErrHolderSilent, cause)
	}
	return fmt.Errorf("%w at %s: %w", ErrNoAnswer, c.base, cause)
}

func failure(response *http.Response) (wait time.Duration, _ error) {
	const longestFailure, longestWait = 64 << 10, 60
	failed := new(api.Error)
	err := json.NewDecoder(io.LimitReader(response.Body, longestFailure)).Decode(failed)
	if err != nil || failed.Code == "" {
		return 0, fmt.Errorf("%w as Namesake does: its HTTP status is %d", ErrNoAnswer, response.StatusCode)
	}
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
	if errors.Is(failed, api.ErrRate) && seconds <= longestWait {
		wait = time.Duration(max(seconds, 0)) * time.Second
	}
	return wait, failed
}
