package download

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const mostRedirects = 10

// ErrNotFound says that the server has no such file.
var ErrNotFound = errors.New("the server has no such file (HTTP 404)")

// Limits bound one download. Its context bounds the time that it takes in all.
type Limits struct {
	Bytes int64
	// Silence is how long the server may send nothing.
	Silence time.Duration
}

// client follows HTTPS_PROXY, and trusts the system's certificate authorities.
var client = &http.Client{CheckRedirect: checkRedirect}

// Get copies a whole file, or fails. It returns the address that the redirects led to.
func (a Address) Get(ctx context.Context, to io.Writer, limits Limits) (Address, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(limits.Silence, func() {
		cancel(fmt.Errorf("the server sent nothing for %g seconds", limits.Silence.Seconds()))
	})
	defer silence.Stop()
	final, err := a.get(ctx, watchedWriter{to, func() { silence.Reset(limits.Silence) }}, limits.Bytes)
	if err == nil {
		return final, nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return Address{}, fmt.Errorf("%s: %w", a, err)
}

func (a Address) get(ctx context.Context, to io.Writer, mostBytes int64) (Address, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.url.String(), nil)
	if err != nil {
		return Address{}, a.withoutURL(err)
	}
	request.Header.Set("User-Agent", "Namesake")
	// A proxy's old copy would pass for a list that has not changed.
	request.Header.Set("Cache-Control", "no-cache")
	response, err := client.Do(request)
	if err != nil {
		return Address{}, a.withoutURL(err)
	}
	defer func() { _ = response.Body.Close() }() // It is only read.
	tooLarge := fmt.Errorf("the file is larger than the limit of %d MB", mostBytes>>20)
	switch status := response.StatusCode; {
	case status == http.StatusNotFound:
		return Address{}, ErrNotFound
	case status != http.StatusOK:
		return Address{}, fmt.Errorf("the server answered HTTP %d %s", status, http.StatusText(status))
	case response.ContentLength > mostBytes:
		return Address{}, tooLarge
	}
	size, err := io.Copy(to, io.LimitReader(response.Body, mostBytes+1))
	switch {
	case err != nil:
		return Address{}, fmt.Errorf("the download was cut short: %w", a.withoutURL(err))
	case size > mostBytes:
		return Address{}, tooLarge
	}
	return Address{response.Request.URL}, nil
}

// withoutURL returns only the words of an error, since those of package http quote the URL.
func (a Address) withoutURL(err error) error {
	if wrapper, isWrapped := errors.AsType[*url.Error](err); isWrapped {
		err = wrapper.Err
	}
	if strings.Contains(err.Error(), "Location header") {
		return errors.New("the server redirects to a URL that cannot be read")
	}
	return errors.New(a.Conceal(err.Error()))
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	from, to := earlier[len(earlier)-1].URL, next.URL
	_, err := Parse(to.String())
	switch {
	case len(earlier) > mostRedirects:
		return errors.New("the server redirects too many times")
	case err != nil, from.Scheme == "https" && to.Scheme != "https":
		return errors.New("the server redirects to a URL that is not HTTPS")
	case IsLoopback(to.Hostname()) && !IsLoopback(from.Hostname()):
		return errors.New("the server redirects to this machine")
	}
	// Credentials go only to the server that they were given for, and a Referer would hold the query.
	next.Header.Del("Referer")
	if first := earlier[0].URL; to.User == nil && to.Scheme == first.Scheme && to.Host == first.Host {
		to.User = first.User
	}
	return nil
}

// watchedWriter reports each write.
type watchedWriter struct {
	to      io.Writer
	onWrite func()
}

func (w watchedWriter) Write(data []byte) (int, error) {
	w.onWrite()
	return w.to.Write(data)
}
