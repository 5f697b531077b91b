package audit

import (
	"context"

	"namesake/app/logs/caller"
)

type approverKey struct{}

// ApprovedBy returns a context in which each event also names the second person who approved it.
func ApprovedBy(ctx context.Context, user string) context.Context {
	return context.WithValue(ctx, approverKey{}, user)
}

func (e *Event) nameApprover(ctx context.Context) {
	if user, isApproved := ctx.Value(approverKey{}).(string); isApproved && e.Caller != caller.Product {
		e.Detail += " (approved by " + user + ")"
	}
}
