package webhooks

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	// usualPatience is how long a receiver has to answer, which is the least that the specification advises.
	usualPatience = 15 * time.Second
	// longestReply bounds a reply's headers, and its body, which is read only so that the connection can be used again.
	longestReply = 64 << 10
)

var client = &http.Client{
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	Transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, DisableCompression: true,
		DialContext:         (&net.Dialer{Timeout: usualPatience}).DialContext,
		TLSHandshakeTimeout: usualPatience, IdleConnTimeout: time.Minute, MaxResponseHeaderBytes: longestReply,
	},
}

// failure is why a message was not accepted.
type failure struct {
	// why is in our own words. Those of the HTTP client or the receiver could repeat the URL.
	why string
	// status is zero if there was no reply.
	status     int
	retryAfter time.Duration
}

// mayBeTheMessage reports whether the receiver might accept a different message.
func (f *failure) mayBeTheMessage() bool {
	switch f.status {
	case http.StatusBadRequest, http.StatusConflict, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity,
		http.StatusInternalServerError:
		return f.retryAfter == 0
	}
	return false
}

// post makes one attempt, and returns nil if the message was accepted.
func (h *registered) post(ctx context.Context, m message, patience time.Duration) *failure {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, h.URL, bytes.NewReader(m.body))
	if err != nil {
		return &failure{why: "the address cannot be used"}
	}
	request.Header, err = h.headersFor(m, time.Now())
	if err != nil {
		return &failure{why: "the secret cannot be used, so replace it"}
	}
	reply, err := client.Do(request)
	if err != nil {
		return &failure{why: whyUnanswered(err, patience)}
	}
	_, _ = io.CopyN(io.Discard, reply.Body, longestReply)
	_ = reply.Body.Close() // The status is the whole answer.
	if reply.StatusCode/100 == 2 {
		return nil
	}
	return &failure{why: whyRefused(reply.StatusCode), status: reply.StatusCode, retryAfter: retryAfter(reply.Header)}
}

func whyUnanswered(err error, patience time.Duration) string {
	switch {
	case errors.As(err, new(*net.DNSError)):
		return "the receiver's host name was not found"
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Sprintf("the receiver did not answer within %g seconds", patience.Seconds())
	case errors.Is(err, syscall.ECONNREFUSED):
		return "the receiver refused the connection"
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return "the receiver's certificate is not trusted, has expired or is for another host"
	case errors.Is(err, http.ErrSchemeMismatch):
		return "the receiver does not speak HTTPS"
	}
	return "the connection failed, or the reply could not be read"
}

func whyRefused(status int) string {
	why := strings.TrimSpace(fmt.Sprintf("the receiver answered %d %s", status, http.StatusText(status)))
	if status/100 == 3 {
		why += ", and redirects are not followed"
	}
	return why
}

// retryAfter is zero unless the receiver asks for a pause.
func retryAfter(headers http.Header) time.Duration {
	asked := headers.Get("Retry-After")
	if seconds, err := strconv.ParseUint(asked, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if until, err := http.ParseTime(asked); err == nil {
		return max(time.Until(until), 0)
	}
	return 0
}
