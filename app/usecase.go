package app

import (
	"context"
	"io"
	"reflect"
	"slices"
	"time"

	"namesake/app/serve/access"
	"namesake/matching/mask"
)

// UseCase is one thing that a desk can be asked.
type UseCase struct {
	// Route is the service's method and path.
	Route   string
	Summary string
	// Roles may use it, and so may whoever holds the store's secret.
	// What an officer, a loader or a monitor gets back must also be named in api.Shown.
	Roles []access.Role
	// Limits are those of a light request unless they are given.
	Limits Limits
	// NeedsStoreItself has a replica refuse it.
	NeedsStoreItself bool
	// Repeatable says that making it twice comes to the same as making it once.
	Repeatable bool
	// Unmasked says that the result has no text that anyone typed, or is masked already, or is an audited reveal.
	// Every other result loses its tax IDs on the way out.
	Unmasked bool
	// Streams says that it writes a file beside its result.
	Streams bool

	RequestType, ResultType reflect.Type
	run                     func(context.Context, *Opened, Call) error
}

// UseCases lists every use case.
var UseCases []*UseCase

// Allows reports whether a role may use it.
func (u *UseCase) Allows(role access.Role) bool {
	return role == access.Owner || slices.Contains(u.Roles, role)
}

// Who may use a use case. An examiner is only among the readers, whose use cases change nothing but the audit trail.
var (
	readers       = []access.Role{access.Investigator, access.Examiner, access.Operator}
	checkReaders  = []access.Role{access.Officer, access.Investigator, access.Examiner, access.Operator}
	officers      = []access.Role{access.Officer, access.Investigator, access.Operator}
	loaders       = []access.Role{access.Loader, access.Operator}
	investigators = []access.Role{access.Investigator, access.Operator}
	agents        = []access.Role{access.Agent, access.Operator}
	operators     = []access.Role{access.Operator}
)

// Limits bound a request to the service.
type Limits struct {
	Bytes int64
	Time  time.Duration
	heavy bool
}

// TakesTurns reports whether a request, whose size is -1 if unknown, waits for its token's other heavy ones.
// That bounds the memory that a token can hold.
func (l Limits) TakesTurns(size int64) bool {
	if size < 0 {
		size = l.Bytes
	}
	return l.heavy || size > LightLimits.Bytes
}

// LightLimits are those of a request about one thing.
var LightLimits = Limits{Bytes: 256 << 10, Time: 30 * time.Second}

var (
	batchLimits = Limits{Bytes: 4 << 20, Time: 2 * time.Minute}
	loadLimits  = Limits{Bytes: 16 << 20, Time: 5 * time.Minute, heavy: true}
	// The first request for a person may have to work out everyone.
	registerLimits   = Limits{Bytes: LightLimits.Bytes, Time: wholeStoreLimits.Time}
	wholeStoreLimits = Limits{Bytes: 64 << 20, Time: 6 * time.Hour, heavy: true}
)

// None is the request or the result of a use case that has none.
type None struct{}

// Declared is a use case with its types.
type Declared[Request, Result any] struct{ *UseCase }

// declare adds a use case, which run carries out on an open store.
func declare[Request, Result any](
	u UseCase, run func(context.Context, *Opened, Request) (Result, error),
) Declared[Request, Result] {
	return declareWithFile(u, func(ctx context.Context, o *Opened, request Request, _ io.Writer) (Result, error) {
		return run(ctx, o, request)
	})
}

// declareAction is declare for a use case that has no result.
func declareAction[Request any](u UseCase, run func(context.Context, *Opened, Request) error) Declared[Request, None] {
	return declare(u, func(ctx context.Context, o *Opened, request Request) (None, error) {
		return None{}, run(ctx, o, request)
	})
}

func declareWithFile[Request, Result any](
	u UseCase, run func(context.Context, *Opened, Request, io.Writer) (Result, error),
) Declared[Request, Result] {
	if u.Limits == (Limits{}) {
		u.Limits = LightLimits
	}
	u.RequestType, u.ResultType = reflect.TypeFor[Request](), reflect.TypeFor[Result]()
	u.run = func(ctx context.Context, o *Opened, call Call) error {
		result, err := run(ctx, o, *call.Request.(*Request), call.File)
		if !u.Unmasked {
			result = mask.Value(result)
		}
		*call.Result.(*Result) = result
		return err
	}
	UseCases = append(UseCases, &u)
	return Declared[Request, Result]{&u}
}

// Ask has a handler carry out the use case.
func (u Declared[Request, Result]) Ask(ctx context.Context, h Handler, request Request) (result Result, _ error) {
	err := h.Handle(ctx, Call{UseCase: u.UseCase, Request: &request, Result: &result})
	return result, err
}

// do is Ask for a use case whose result does not matter.
func (u Declared[Request, Result]) do(ctx context.Context, h Handler, request Request) error {
	_, err := u.Ask(ctx, h, request)
	return err
}
