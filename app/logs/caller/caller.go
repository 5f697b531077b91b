// Package caller carries who is asking in a context.
package caller

import (
	"context"
	"os/user"
	"sync"

	"namesake/app/settings"
)

// Caller is a user, and where they work.
type Caller struct {
	User   string `json:"user"`
	Bank   string `json:"bank,omitempty"`
	Branch string `json:"branch,omitempty"`
}

type contextKey struct{}

// With returns a context in which who is asking.
func With(ctx context.Context, who Caller) context.Context {
	return context.WithValue(ctx, contextKey{}, who)
}

type withinBankKey struct{}

// WithinBank returns a context that says whether the caller sees only their own bank's data.
func WithinBank(ctx context.Context, within bool) context.Context {
	return context.WithValue(ctx, withinBankKey{}, within)
}

// IsWithinBank reports whether the caller sees only their own bank's data.
func IsWithinBank(ctx context.Context) bool { return ctx.Value(withinBankKey{}) == true }

// SystemUser is the operating system's user. The window's tests put another in its place.
var SystemUser = sync.OnceValues(user.Current)

// From returns who is asking: by default the operating system's user, at the bank and branch of their settings.
func From(ctx context.Context) (Caller, error) {
	if who, given := ctx.Value(contextKey{}).(Caller); given {
		return who, nil
	}
	account, err := SystemUser()
	if err != nil {
		return Caller{}, err
	}
	saved, err := settings.Load()
	return Caller{User: account.Username, Bank: saved.Bank, Branch: saved.Branch}, err
}

// Product stands for Namesake itself, where it acts unasked.
var Product = Caller{User: "Namesake"}
