package service

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"

	"namesake/app/serve/access"
	"namesake/app/serve/api"
)

const plainText = "text/plain; charset=utf-8"

// exchange is one request and its response.
type exchange struct {
	*http.Request
	w     http.ResponseWriter
	route *api.Route
	// grant has no role until the token is known.
	grant access.Grant
	// allowance is nil for the owner.
	allowance *allowance
	// status is zero until the response has begun.
	status int
}

// request reads and decodes the body, within the route's limits.
func (x *exchange) request() (any, error) {
	// A short value can take far more memory than text, so values are counted too.
	const bytesPerValue = 16
	limit, owner := x.route.Limits.Bytes, x.grant.Role == access.Owner
	if owner {
		limit = 1 << 30
	}
	tooLarge := func() error {
		const said = "this route takes a body of at most %d KiB and %d values"
		return api.Refuse(api.ErrTooLarge, said, limit>>10, limit/bytesPerValue)
	}
	if x.ContentLength > limit {
		return nil, tooLarge()
	}
	// Setting a deadline fails only on a closed connection, which the read reports.
	_ = http.NewResponseController(x.w).SetReadDeadline(time.Now().Add(transferTimeout))
	body := bytes.NewBuffer(make([]byte, 0, max(x.ContentLength, 0)+bytes.MinRead))
	_, err := body.ReadFrom(http.MaxBytesReader(x.w, x.Body, limit))
	switch {
	case errors.As(err, new(*http.MaxBytesError)) || int64(bytes.Count(body.Bytes(), []byte(","))) > limit/bytesPerValue:
		return nil, tooLarge()
	case err != nil:
		x.w.Header().Set("Connection", "close")
		return nil, api.Refuse(api.ErrRequest, "the body did not arrive whole within %v", transferTimeout)
	}
	_ = http.NewResponseController(x.w).SetReadDeadline(time.Time{})
	return x.route.Decode(body.Bytes(), owner && x.Header.Get("Content-Type") == api.Packed)
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (x *exchange) sendJSON(status int, value any) error {
	const largestKept = 64 << 10
	text := buffers.Get().(*bytes.Buffer)
	err := json.NewEncoder(text).Encode(value)
	if err == nil {
		err = x.send(status, api.JSON, text.Bytes())
	}
	text.Reset()
	if text.Cap() <= largestKept {
		buffers.Put(text)
	}
	return err
}

func (x *exchange) send(status int, mediaType string, body []byte) error {
	x.w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	x.begin(status, mediaType)
	_, err := x.Write(body)
	return err
}

func (x *exchange) begin(status int, mediaType string) {
	header := x.w.Header()
	header.Set("Content-Type", mediaType)
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	x.status = status
	x.w.WriteHeader(status)
}

// Write sends part of the body, which is a stream unless it has begun as something else.
func (x *exchange) Write(part []byte) (int, error) {
	if x.status == 0 {
		x.w.Header().Set("Trailer", api.ResultTrailer)
		x.begin(http.StatusOK, "application/octet-stream")
	}
	_ = http.NewResponseController(x.w).SetWriteDeadline(time.Now().Add(transferTimeout)) // As for reading.
	return x.w.Write(part)
}
