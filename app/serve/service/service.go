// Package service serves a desk over HTTP, as package api describes it.
package service

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"namesake/app"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
)

// Options say how a desk is served. The zero value takes the store's tokens at the usual rate, and logs nothing.
type Options struct {
	// Rate is how many checks or other requests a second a token may make, unless it has a rate of its own.
	Rate int
	// Identify, if set, stands in for the desk's.
	Identify func(ctx context.Context, token string) (*access.Grant, error)
	// Log is told of the store's failures, and never of what was asked.
	Log *slog.Logger
}

type service struct {
	Options
	desk      *app.Desk
	limits    limits
	meters    *meters
	readiness readiness
}

// Handler returns the handler of every route.
func Handler(desk *app.Desk, options Options) http.Handler {
	s := &service{Options: options, desk: desk, meters: newMeters()}
	s.Rate = cmp.Or(s.Rate, UsualRate)
	s.Log = cmp.Or(s.Log, slog.New(slog.DiscardHandler))
	if s.Identify == nil {
		s.Identify = desk.Identify
	}
	mux := http.NewServeMux()
	handle := func(pattern string, route *api.Route, answer func(*exchange) error) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			s.exchange(&exchange{w: w, Request: r, route: route}, answer)
		})
	}
	for _, route := range api.Routes {
		handle(route.Route, route, s.withToken(s.operate))
	}
	handle("GET "+api.HealthPath, nil, func(x *exchange) error { return x.send(http.StatusOK, plainText, []byte("ok\n")) })
	handle("GET "+api.ReadyPath, nil, s.ready)
	handle("GET "+api.SignOnPath, nil, s.nameProvider)
	handle("GET "+api.MetricsPath, nil, s.withToken(s.meters.report))
	handle("GET "+api.DocumentPath, nil, s.withToken(describe))
	handle("/", nil, s.withToken(func(*exchange) error {
		return api.Refuse(api.ErrNoRoute, "the service has no such method and path: see %s", api.DocumentPath)
	}))
	return mux
}

func (s *service) exchange(x *exchange, answer func(*exchange) error) {
	defer s.meters.begin(x)()
	err := answer(x)
	if err == nil {
		return
	}
	failure, status := api.Failure(&x.grant, x.route, err)
	if status >= http.StatusInternalServerError && x.Context().Err() == nil {
		s.Log.Error("request failed", "route", x.Pattern, "token", x.grant.ID, "error", err)
	}
	if x.status != 0 {
		// Cutting the connection is the only way left to say that the body is not whole.
		panic(http.ErrAbortHandler)
	}
	if status == http.StatusUnauthorized {
		x.w.Header().Set("WWW-Authenticate", "Bearer")
	}
	_ = x.sendJSON(status, failure) // The caller has gone.
}

// withToken lets a request through once its token, rate and role allow it, none of which needs its body.
func (s *service) withToken(answer func(*exchange) error) func(*exchange) error {
	return func(x *exchange) error {
		scheme, token, _ := strings.Cut(x.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			return access.ErrToken
		}
		grant, err := s.Identify(x.Context(), strings.TrimSpace(token))
		if err != nil {
			return err
		}
		x.grant = *grant
		x.takeCaller()
		if grant.Role != access.Owner {
			x.allowance = s.limits.of(grant.ID, cmp.Or(grant.Rate, s.Rate))
		}
		if err := x.allowance.admit(x.w.Header()); err != nil {
			return err
		}
		switch {
		case x.route != nil && !x.route.Allows(grant.Role):
			what := strings.ToLower(x.route.Summary[:1]) + x.route.Summary[1:]
			return api.Refuse(api.ErrForbidden, "the role %s may not %s", grant.Role, what)
		case x.URL.RawQuery != "":
			return api.Refuse(api.ErrRequest, "no route takes a query, since URLs end up in logs: put every value in the body")
		}
		return answer(x)
	}
}

// takeCaller believes the owner about who they are, and anyone else only about a branch that their token leaves open.
func (x *exchange) takeCaller() {
	const longestBranch = 100
	claim, _ := url.ParseQuery(x.Header.Get(api.CallerHeader)) // What can't be read is not claimed.
	who := caller.Caller{User: claim.Get("user"), Bank: claim.Get("bank"), Branch: claim.Get("branch")}
	if x.grant.Role == access.Owner {
		x.grant.Caller = who
	} else if x.grant.Branch == "" && len(who.Branch) <= longestBranch {
		x.grant.Branch = who.Branch
	}
}

func (s *service) operate(x *exchange) error {
	ctx, cancel := context.WithTimeout(x.Context(), x.route.Limits.Time)
	defer cancel()
	if x.route.Limits.TakesTurns(x.ContentLength) {
		done, err := x.allowance.takeTurn(ctx)
		if err != nil {
			return err
		}
		defer done()
	}
	in, err := x.request()
	if err != nil {
		return err
	}
	if count, isCheck := api.ApplicantsIn(in); isCheck {
		if err := x.allowance.admitChecks(x.w.Header(), count); err != nil {
			return err
		}
	}
	out, err := x.route.Serve(ctx, s.desk, &x.grant, api.Request{Body: in, Key: x.Header.Get(api.KeyHeader), File: x})
	if err != nil {
		return err
	}
	s.meters.count(out)
	if !x.route.Streams {
		return x.sendJSON(http.StatusOK, out)
	}
	result, err := json.Marshal(out)
	if err == nil {
		_, err = x.Write(nil)
	}
	x.w.Header().Set(api.ResultTrailer, string(result))
	return err
}

var document = sync.OnceValues(api.Document)

func describe(x *exchange) error {
	text, err := document()
	if err != nil {
		return err
	}
	return x.send(http.StatusOK, api.JSON, text)
}
