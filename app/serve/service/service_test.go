package service

import (
	"bufio"
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"namesake/app"
	"namesake/app/files/export"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/app/serve/remote"
)

func TestARevokedTokenStopsAtOnce(t *testing.T) {
	p := newPool(t)
	token := p.token(access.Officer)
	p.ask(token, "POST /v1/match", bob).is(http.StatusOK)
	p.ask(token+"A", "POST /v1/match", bob).is(http.StatusUnauthorized)
	ok(t, p.desk.RevokeToken(p.as("root", ""), access.IDOf(token)))
	r := p.ask(token, "POST /v1/match", bob).is(http.StatusUnauthorized, "bad_token")
	if r.header.Get("WWW-Authenticate") != "Bearer" {
		t.Errorf("no challenge in %v", r.header)
	}
}

func TestARepeatedRequestIsOneInquiry(t *testing.T) {
	p := newPool(t)
	token := p.token(access.Officer)
	checks := func() int {
		page, err := p.desk.AuditTrail(p.as("root", ""), audit.Query{Actions: []audit.Action{audit.Check}})
		ok(t, err)
		return len(page.Events)
	}
	before := checks()
	var racing sync.WaitGroup
	replies := make([]reply, 8)
	for i := range replies {
		racing.Go(func() { replies[i] = p.ask(token, "POST /v1/match", bob, api.KeyHeader, "one") })
	}
	racing.Wait()
	for _, r := range replies {
		r.is(http.StatusOK, replies[0].body)
		if leaks(r.body) != nil {
			t.Errorf("an answer from the log shows %q", leaks(r.body))
		}
	}
	batch := `{"applicants": [` + bob + `, {"applicant_id": "Q2"}, {"name": "Mei Zhao"}]}`
	first := p.ask(token, "POST /v1/match/batch", batch, api.KeyHeader, "two").
		is(http.StatusOK, `"applicant_id":"Q2","error"`)
	p.ask(token, "POST /v1/match/batch", batch, api.KeyHeader, "two").is(http.StatusOK, first.body)
	p.ask(token, "POST /v1/match", `{"name": "Mei Zhao"}`, api.KeyHeader, "one").is(http.StatusConflict, "key_reused")
	if made := checks() - before; made != 3 {
		t.Errorf("%d inquiries, want 3", made)
	}
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	p := newPool(t)
	token := p.token(access.Operator)
	list := func(key string, n int) string { return `{"` + key + `": [` + strings.Repeat("{},", n) + `{}]}` }
	for _, c := range []struct {
		path, body string
		status     int
		says       string
	}{
		{"/v1/match", `{"name": `, 400, "not valid JSON"},
		{"/v1/match", `[]`, 400, "not a JSON object"},
		{"/v1/match", ``, 400, "no name"},
		{"/v1/match", `{"name": "Bob Smith", "practice": "yes"}`, 400, "true or false"},
		{"/v1/match", `{"name": ` + strings.Repeat("[", 5000) + `}`, 400, "nested"},
		{"/v1/match?practice=true", bob, 400, "query"},
		{"/v1/match", `{"name": "` + strings.Repeat("a", int(app.LightLimits.Bytes)) + `"}`, 413, "256 KiB"},
		{"/v1/checks", `{"applicants": [` + bob + `]}`, 400, "unknown field"},
		{"/v1/checks", `{"applicants": {}}`, 400, "not a list"},
		{"/v1/checks", `{} {}`, 400, "more after"},
		{"/v1/checks", `{"rules": "name = 3"}`, 400, "rule set"},
		{"/v1/checks", `{"keys": ["a"]}`, 400, "a key for each"},
		{"/v1/checks", list("applicants", api.MostApplicants), 413, "1000 applicants"},
		{"/v1/records/put", list("records", api.MostRecords), 413, "25000 records"},
		{"/v1/cases/list", `{"states": [` + strings.Repeat("0,", 20_000) + `0]}`, 413, "values"},
		{"/v1/cases/list", `{"order": "best"}`, 422, "worst, newest, oldest or due"},
		{"/v1/changes", `{"since": "yesterday"}`, 400, "bad_cursor"},
		{"/v1/exports", `{"what": "all"}`, 400, "bad_export"},
		{"/v1/tokens", `{"user": "me", "role": "owner"}`, 400, "the roles are"},
	} {
		p.ask(token, "POST "+c.path, c.body).is(c.status, c.says)
	}
	p.ask(token, "POST /v1/records/put", "\x01\x7f", "Content-Type", api.Packed).is(http.StatusBadRequest)
}

func TestARefusalDoesNotWaitForTheBody(t *testing.T) {
	p := newPool(t)
	for token, want := range map[string]int{"none": 401, p.token(access.Loader): 403, p.token(access.Officer): 413} {
		conn, err := net.Dial("tcp", strings.TrimPrefix(p.url, "http://"))
		ok(t, err)
		fmt.Fprintf(conn, "POST /v1/match HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\n"+
			"Content-Length: 1000000000\r\n\r\n", token)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		ok(t, err)
		if response.StatusCode != want {
			t.Errorf("status %d, want %d", response.StatusCode, want)
		}
		ok(t, errors.Join(response.Body.Close(), conn.Close()))
	}
}

func TestEachTokenHasItsOwnRateInWhichABatchCountsInFull(t *testing.T) {
	p := newPool(t)
	slow := p.issue(access.Grant{Caller: caller.Caller{User: "slow", Bank: "HOME"}, Role: access.Officer, Rate: 1}).Token
	batch := func(n int) string { return `{"applicants": [` + strings.Repeat("{},", n-1) + `{}]}` }
	p.ask(slow, "POST /v1/match/batch", batch(1000)).is(http.StatusRequestEntityTooLarge, "at most 20 applicants")
	p.ask(slow, "POST /v1/match/batch", batch(18)).is(http.StatusOK)
	refused := p.ask(slow, "POST /v1/match/batch", batch(20)).is(http.StatusTooManyRequests)
	if wait := refused.header.Get("Retry-After"); wait == "" {
		t.Error("the refusal does not say when to try again")
	}
	p.ask(p.token(access.Officer), "POST /v1/match", bob).is(http.StatusOK)
}

// faulty is a handler whose checks and exports do as they are told.
type faulty struct {
	app.Handler
	before func() error
}

func (f faulty) Handle(ctx context.Context, call app.Call) error {
	if call.Streams {
		_, err := call.File.Write(make([]byte, 1<<20))
		return errors.Join(err, f.before())
	}
	if call.UseCase == app.Check.UseCase {
		if err := f.before(); err != nil {
			return err
		}
	}
	return f.Handler.Handle(ctx, call)
}

func TestAFailureIsNeverAnAnswer(t *testing.T) {
	desk := app.OpenMemory()
	p := poolOn(t, desk, &app.Desk{Handler: faulty{desk, func() error { return errors.New("cannot read RIVAL/rival-1") }}})
	r := p.ask(p.token(access.Officer), "POST /v1/match", bob).is(http.StatusServiceUnavailable)
	if leaks(r.body) != nil || strings.Contains(r.body, "verdict") {
		t.Errorf("an officer is told %s", r.body)
	}
	p.ask(p.token(access.Investigator), "POST /v1/match", bob).is(http.StatusServiceUnavailable, "rival-1")
	client, err := remote.Open(p.url, p.token(access.Investigator))
	ok(t, err)
	if _, err := client.Export(p.as("me", ""), export.Request{}, io.Discard); err == nil {
		t.Error("half an export passed for whole")
	}
}

func TestAStoreThatIsDownGives503AndNothingPersonalIsLogged(t *testing.T) {
	p := poolOn(t, localDesk(t), nil)
	token := p.token(access.Officer)
	p.ask(token, "POST /v1/match", bob).is(http.StatusOK)
	metrics := p.ask(token, "GET /metrics", "").is(http.StatusOK,
		`namesake_requests_total{route="POST /v1/match",status="200"} 1`,
		`namesake_checks_total{verdict="match"} 1`, "namesake_request_seconds_bucket")
	ok(t, p.desk.Close())
	p.ask(token, "POST /v1/match", bob).is(http.StatusServiceUnavailable)
	p.ask("", "GET /readyz", "").is(http.StatusServiceUnavailable)
	p.ask("", "GET /healthz", "").is(http.StatusOK)
	told := p.log.String() + metrics.body
	for _, personal := range []string{"Quillfeather", "531-27", "HOME", token} {
		if strings.Contains(told, personal) || p.log.Len() == 0 {
			t.Errorf("%q is in the log or the metrics, or the failure is not:\n%s", personal, &p.log)
		}
	}
}

func TestStoppingFinishesTheRequestsInHand(t *testing.T) {
	p := newPool(t)
	listener, url, err := Listen("127.0.0.1:0", "", "")
	ok(t, err)
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	stopMidway := faulty{p.desk, func() error {
		stop()
		for {
			conn, err := net.Dial("tcp", listener.Addr().String())
			if err != nil {
				return nil //nolint:nilerr // it has stopped listening, which is what was awaited
			}
			_ = conn.Close()
		}
	}}
	go func() { served <- Serve(ctx, listener, &app.Desk{Handler: stopMidway}, Options{}) }()
	p.url = url
	p.ask(p.token(access.Officer), "POST /v1/match", bob).is(http.StatusOK, `"verdict":"match"`)
	ok(t, <-served)
}

func TestOnlyLoopbackGoesWithoutTLS(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		if _, _, err := Listen(address, "", ""); !errors.Is(err, ErrNeedsTLS) {
			t.Errorf("%s: %v", address, err)
		}
	}
	lender := httptest.NewTLSServer(nil) // of a certificate, and of a client that trusts it
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	ok(t, err)
	file := filepath.Join(t.TempDir(), "both.pem")
	ok(t, os.WriteFile(file, append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))
	listener, url, err := Listen("127.0.0.1:0", file, file)
	ok(t, err)
	go func() { _ = Serve(t.Context(), listener, app.OpenMemory(), Options{}) }()
	response, err := lender.Client().Get(url + api.ReadyPath)
	ok(t, err)
	ok(t, response.Body.Close())
	if response.StatusCode != http.StatusOK || response.TLS == nil {
		t.Errorf("%s answered %s", url, response.Status)
	}
	stranger, err := remote.Open(url, "token")
	ok(t, err)
	anonymous := caller.With(t.Context(), caller.Caller{})
	if _, err := stranger.Status(anonymous); !errors.As(err, new(x509.UnknownAuthorityError)) {
		t.Errorf("an unknown certificate gave %v", err)
	}
}
