package app

import (
	"context"
	"io"

	"namesake/app/export"
)

// Exports writes out what the store holds.
type Exports interface {
	// Export streams one file, or a tar archive if it is by month, and is audited. After an error, what was
	// written is incomplete. What is wrongly asked for fails with export.ErrRequest before anything is written.
	Export(ctx context.Context, request export.Request, out io.Writer) (export.Result, error)
}
