package login

import (
	"cmp"
	"context"
	"crypto/subtle"
	_ "embed"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"namesake/app/serve/access"
	"namesake/matching/words"
)

// redirect is where the browser returns, on this machine alone.
type redirect struct {
	address string
	state   string
	server  *http.Server
	// The first reply with the right state goes to replies, and the browser is then shown what comes from outcomes.
	used     atomic.Bool
	replies  chan url.Values
	outcomes chan page
}

func listen(configured, state string) (*redirect, error) {
	const headerTimeout = 10 * time.Second
	address, err := url.Parse(configured)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", cmp.Or(address.Port(), "0")))
	if err != nil {
		return nil, fmt.Errorf("the browser would have nowhere to return to; another sign-in may be waiting: %w", err)
	}
	address.Host = fmt.Sprint(address.Hostname(), ":", listener.Addr().(*net.TCPAddr).Port)
	r := &redirect{address: address.String(), state: state}
	r.replies, r.outcomes = make(chan url.Values, 1), make(chan page, 1)
	r.server = &http.Server{Handler: r, ReadHeaderTimeout: headerTimeout}
	go func() { _ = r.server.Serve(listener) }() // It ends when it is closed.
	return r, nil
}

// ServeHTTP implements http.Handler. A stray request neither ends the sign-in nor learns anything of it.
func (r *redirect) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	reply := request.URL.Query()
	if subtle.ConstantTimeCompare([]byte(reply.Get("state")), []byte(r.state)) != 1 || r.used.Swap(true) {
		page{Title: "This page is out of date", Text: "It is not part of the sign-in that Namesake is waiting for."}.send(w)
		return
	}
	r.replies <- reply
	select {
	case outcome := <-r.outcomes:
		outcome.send(w)
	case <-request.Context().Done():
	}
}

// tell shows the waiting browser how the sign-in went.
func (r *redirect) tell(grant *access.Grant, err error) {
	if err != nil {
		r.outcomes <- page{Title: "You are not signed in", Text: words.Capital(strings.TrimSuffix(err.Error(), ".")) + "."}
		return
	}
	r.outcomes <- page{Done: true, Title: "You are signed in", Text: "Namesake knows you as " + grant.String() + "."}
}

// close lets the last page go out. It waits only briefly, since browsers open connections that they never use.
func (r *redirect) close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second/2)
	defer cancel()
	if r.server.Shutdown(ctx) != nil {
		_ = r.server.Close() // Nothing more is to be sent.
	}
}

// page is what the browser shows on its return.
type page struct {
	Done        bool
	Title, Text string
}

//go:embed page.html
var pageText string

func (p page) send(w http.ResponseWriter) {
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
	header.Set("Cache-Control", "no-store")
	header.Set("Referrer-Policy", "no-referrer")
	if !p.Done {
		w.WriteHeader(http.StatusBadRequest)
	}
	_ = template.Must(template.New("page").Parse(pageText)).Execute(w, p) // The browser has gone.
}
