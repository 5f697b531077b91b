// Package api is the service's contract. Each operation is declared once, in operations.go; the handlers of
// package service, the client of package remote and the OpenAPI document all follow from that.
//
// A request passes three gates: its route's roles, the bounds that checks.go and records.go set on what a
// bank may ask, and on the way out [Shown].
// A new method of app.Desk needs a line in operations.go and one in remote/desk.go.
package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"

	"namesake/app"
	"namesake/app/pack"
	"namesake/app/serve/access"
)

// The headers and media types that both ends know.
const (
	// KeyHeader makes a repeated check one inquiry.
	KeyHeader = "Idempotency-Key"
	// CallerHeader holds a caller.Caller as a URL's query. From anyone but the owner, only a missing branch is taken.
	CallerHeader = "Namesake-Caller"
	// ResultTrailer holds the JSON result of an operation whose body is a stream.
	ResultTrailer = "Namesake-Result"

	JSON = "application/json"
	// Packed is package pack's encoding. It is not hardened, so only the owner may send it.
	Packed = "application/vnd.namesake.pack"
)

// Weight sets the limits of a route.
type Weight struct {
	Bytes int64
	Time  time.Duration
	heavy bool
}

// TakesTurns reports whether a request, whose size is -1 if unknown, waits for its token's other heavy ones.
// That bounds the memory that a token can hold.
func (w Weight) TakesTurns(size int64) bool {
	if size < 0 {
		size = w.Bytes
	}
	return w.heavy || size > light.Bytes
}

var (
	light = Weight{Bytes: 256 << 10, Time: 30 * time.Second}
	batch = Weight{Bytes: 4 << 20, Time: 2 * time.Minute}
	bulk  = Weight{Bytes: 16 << 20, Time: 5 * time.Minute, heavy: true}
	whole = Weight{Bytes: 64 << 20, Time: 6 * time.Hour, heavy: true}
	// A watchlist is sent whole, since it replaces its last edition in one step.
	edition = Weight{Bytes: 512 << 20, Time: time.Hour, heavy: true}
)

// Route is an operation, without its types.
type Route struct {
	Method, Path, Summary string
	// Roles may use the route, and so may the owner.
	Roles []access.Role
	Weight
	In, Out reflect.Type
	// Streams says that the body is a file, and Out is in the trailer.
	Streams bool
	// Decode reads a body as a pointer to an In.
	Decode func(body []byte, packed bool) (any, error)
	run    func(ctx context.Context, desk app.Desk, in any, stream io.Writer) (any, error)
}

// Operation is a route that takes an In and gives an Out.
type Operation[In, Out any] struct{ *Route }

// None is the request or the result of an operation that has none.
type None struct{}

// Routes lists every route.
var Routes []*Route

func stream[In, Out any](pattern string, roles []access.Role, weight Weight, summary string,
	call func(app.Desk, context.Context, In, io.Writer) (Out, error),
) Operation[In, Out] {
	route := &Route{
		Summary: summary, Roles: roles, Weight: weight, Streams: true,
		In: reflect.TypeFor[In](), Out: reflect.TypeFor[Out](), Decode: decode[In],
		run: func(ctx context.Context, desk app.Desk, in any, stream io.Writer) (any, error) {
			return call(desk, ctx, *in.(*In), stream)
		},
	}
	route.Method, route.Path, _ = strings.Cut(pattern, " ")
	Routes = append(Routes, route)
	return Operation[In, Out]{route}
}

// ask declares an operation. call has the shape of a method expression such as app.Desk.Queue.
func ask[In, Out any](pattern string, roles []access.Role, weight Weight, summary string,
	call func(app.Desk, context.Context, In) (Out, error),
) Operation[In, Out] {
	op := stream(pattern, roles, weight, summary, func(desk app.Desk, ctx context.Context, in In, _ io.Writer) (Out, error) {
		return call(desk, ctx, in)
	})
	op.Streams = false
	return op
}

// get declares an operation that takes nothing.
func get[Out any](pattern string, roles []access.Role, weight Weight, summary string,
	call func(app.Desk, context.Context) (Out, error),
) Operation[None, Out] {
	return ask(pattern, roles, weight, summary, func(desk app.Desk, ctx context.Context, _ None) (Out, error) { return call(desk, ctx) })
}

// do declares an operation that gives nothing.
func do[In any](pattern string, roles []access.Role, weight Weight, summary string,
	call func(app.Desk, context.Context, In) error,
) Operation[In, None] {
	return ask(pattern, roles, weight, summary, func(desk app.Desk, ctx context.Context, in In) (None, error) {
		return None{}, call(desk, ctx, in)
	})
}

// Allows reports whether a role may use the route.
func (r *Route) Allows(role access.Role) bool {
	return role == access.Owner || slices.Contains(r.Roles, role)
}

// Serve answers a decoded request as the holder of a grant that the route allows. The result is fit to send them.
func (r *Route) Serve(ctx context.Context, desk app.Desk, grant *access.Grant, in any, stream io.Writer) (any, error) {
	out, err := r.run(access.With(ctx, grant), desk, in, stream)
	if err != nil {
		return nil, err
	}
	return Shown(grant, out)
}

func decode[In any](body []byte, packed bool) (any, error) {
	in := new(In)
	if packed {
		return in, pack.Decode(body, in)
	}
	if len(body) == 0 {
		body = []byte("{}")
	}
	// An object of columns has a reader of its own.
	if columns, isColumns := any(in).(*Columns); isColumns {
		columns.Object = body
		return in, nil
	}
	decoder := strictly(body)
	err := decoder.Decode(in)
	if _, more := decoder.Token(); err == nil && !errors.Is(more, io.EOF) {
		err = errors.New("there is more after the object")
	}
	if err != nil && !errors.As(err, new(*Error)) {
		return nil, Refuse(ErrRequest, "the body cannot be read: %v", err)
	}
	return in, err
}

// strictly refuses an unknown key, since a misspelt one would otherwise change the meaning without a word.
func strictly(text []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder
}

// The most that one request may hold.
const (
	MostApplicants = 1000
	MostRecords    = 25_000
)

// Applicants is a list of at most MostApplicants.
type Applicants[T any] []T

// Records is a list of at most MostRecords.
type Records[T any] []T

// UnmarshalJSON stops at the limit.
func (list *Applicants[T]) UnmarshalJSON(text []byte) (err error) {
	*list, err = decodeList[T](text, MostApplicants, "applicants")
	return err
}

// UnmarshalJSON stops at the limit.
func (list *Records[T]) UnmarshalJSON(text []byte) (err error) {
	*list, err = decodeList[T](text, MostRecords, "records")
	return err
}

func decodeList[T any](text []byte, most int, things string) (list []T, _ error) {
	decoder := strictly(text)
	if first, _ := decoder.Token(); first != nil && first != json.Delim('[') {
		return nil, fmt.Errorf("the %s are not a list", things)
	}
	for decoder.More() {
		if len(list) == most {
			return nil, Refuse(ErrTooLarge, "a request may hold at most %d %s", most, things)
		}
		list = append(list, *new(T))
		if err := decoder.Decode(&list[len(list)-1]); err != nil {
			return nil, err
		}
	}
	return list, nil
}
