package access

import (
	"context"
	"errors"
)

// Filter returns as much of a value as a grant's holder may see.
type Filter func(grant *Grant, whole any) (any, error)

type filterKey struct{}

// WithFilter returns a context in which [Shown] uses a filter.
func WithFilter(ctx context.Context, filter Filter) context.Context {
	return context.WithValue(ctx, filterKey{}, filter)
}

// Shown returns as much of a value as the caller may see. It is for the lines of a streamed file, which leave before
// the service can filter them as it does a result.
func Shown[T any](ctx context.Context, whole T) (none T, _ error) {
	grant := From(ctx)
	if grant.SeesAll() {
		return whole, nil
	}
	filter, given := ctx.Value(filterKey{}).(Filter)
	if !given {
		return none, errors.New("nothing says what this role may see")
	}
	shown, err := filter(grant, whole)
	if err != nil {
		return none, err
	}
	return shown.(T), nil
}
