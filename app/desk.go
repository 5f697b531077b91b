// Package app declares Namesake's use cases, and opens the store that serves them.
//
// The window, the command line and the service all ask a [Desk]. To add a use case, write its logic in the part of app
// that it belongs to, and give Desk a method with a [UseCase] beside it. Its route, the client's call, the masking of
// its result and its entry in the OpenAPI document all follow from that.
package app

import (
	"context"
	"io"
)

// Desk is everything that a user can ask of a store, wherever that is. It is safe for concurrent use.
// A screen or a command should take an interface with only the methods that it needs.
type Desk struct{ Handler }

// Handler carries out use cases: on a store that is open here, or by asking whoever has it open.
type Handler interface {
	// Handle fills in the call's Result. Who is asking is caller.From(ctx).
	Handle(ctx context.Context, call Call) error
	Close() error
}

// Call is one use of a use case.
type Call struct {
	*UseCase
	// Request and Result point to values of the use case's types.
	Request, Result any
	// File takes what a use case that Streams writes.
	File io.Writer
}
