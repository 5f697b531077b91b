// Package api is the service's contract: a route for each of app.UseCases, and a few that take rows as files have them.
//
// A request passes three gates: its route's roles, the bounds that checks.go and records.go set on what a
// bank may ask, and on the way out [Shown].
package api

import (
	"context"
	"io"
	"reflect"
	"strings"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/files/export"
	"namesake/app/onfile"
	"namesake/app/serve/access"
	"namesake/matching/answer"
)

// The headers and media types that both ends know.
const (
	// KeyHeader makes a repeated check one inquiry.
	KeyHeader = "Idempotency-Key"
	// CallerHeader holds a caller.Caller as a URL's query. From anyone but the owner, only a missing branch is taken.
	CallerHeader = "Namesake-Caller"
	// ResultTrailer holds the JSON result of a use case whose body is a stream.
	ResultTrailer = "Namesake-Result"

	JSON = "application/json"
	// Packed is what PackRecords makes. Its lists have no limit, so only the owner may send it.
	Packed = "application/vnd.namesake.records+cbor"
)

// Route is a use case as the service offers it.
type Route struct {
	*app.UseCase
	Method, Path string
}

// Routes lists every route.
var Routes = routes()

func routes() (all []*Route) {
	useCases := []*app.UseCase{
		variantOf[Columns, *answer.Answer](app.Check.UseCase, app.LightLimits,
			"POST /v1/match", "Check one applicant, given as columns"),
		variantOf[BatchRequest, check.Answers](app.Check.UseCase, app.Check.Limits,
			"POST /v1/match/batch", "Check applicants, each given as columns"),
		variantOf[LoadRequest, Loaded](app.Put.UseCase, app.Put.Limits,
			"POST /v1/records", "Load records, each given as columns"),
	}
	for _, useCase := range append(useCases, app.UseCases...) {
		method, path, _ := strings.Cut(useCase.Route, " ")
		all = append(all, &Route{UseCase: useCase, Method: method, Path: path})
	}
	return all
}

// variantOf describes another way to a use case. It needs a case in Route.answer.
func variantOf[Request, Result any](useCase *app.UseCase, limits app.Limits, route, summary string) *app.UseCase {
	return &app.UseCase{
		Route: route, Summary: summary, Roles: useCase.Roles, Limits: limits,
		RequestType: reflect.TypeFor[Request](), ResultType: reflect.TypeFor[Result](),
	}
}

// Request is what has arrived on a route.
type Request struct {
	// Body is what Route.Decode returned.
	Body any
	// Key is that of the KeyHeader.
	Key string
	// File takes the response of a route that Streams.
	File io.Writer
}

// Serve answers as the holder of a grant that the route allows. The result is fit to send them.
func (r *Route) Serve(ctx context.Context, desk *app.Desk, grant *access.Grant, request Request) (any, error) {
	result, err := r.answer(access.WithFilter(access.With(ctx, grant), Shown), desk, request)
	if err != nil {
		return nil, err
	}
	return Shown(grant, result)
}

// answer passes a request to its use case, by way of the bounds that some have.
func (r *Route) answer(ctx context.Context, desk *app.Desk, request Request) (any, error) {
	switch body := request.Body.(type) {
	case *Columns:
		return matchOne(ctx, desk, body, request.Key)
	case *BatchRequest:
		return matchBatch(ctx, desk, body, request.Key)
	case *check.Request:
		return checkWithinGrant(ctx, desk, body, request.Key)
	case *LoadRequest:
		return loadObjects(ctx, desk, body)
	case *onfile.PutRequest:
		if err := settleSources(ctx, body); err != nil {
			return nil, err
		}
	case *onfile.DeleteRequest:
		return deleteWithinGrant(ctx, desk, body)
	case *export.Request:
		if role := access.From(ctx).Role; body.Reveal && !app.Reveal.Allows(role) {
			return nil, Refuse(ErrForbidden, "the role %s may not export whole tax IDs", role)
		}
	}
	if r.UseCase == app.GetStatus.UseCase {
		return status(ctx, desk)
	}
	result := reflect.New(r.ResultType)
	call := app.Call{UseCase: r.UseCase, Request: request.Body, Result: result.Interface(), File: request.File}
	err := desk.Handle(ctx, call)
	return result.Elem().Interface(), err
}

func status(ctx context.Context, desk *app.Desk) (app.Status, error) {
	status, err := desk.Status(ctx)
	// The secret's file is news only to the process that made it.
	status.NewSecret = false
	if grant := access.From(ctx); grant.Role != access.Owner {
		status.Grant, status.Kind = grant, app.ServiceStore
		status.Location, status.KeyFile = "", ""
	}
	return status, err
}
