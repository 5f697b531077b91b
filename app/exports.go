package app

import (
	"context"
	"fmt"
	"io"

	"namesake/app/files/export"
	"namesake/app/logs/audit"
)

// Exports writes out what the store holds.
type Exports interface {
	// Export streams one file, or a tar archive if it is by month, and is audited. After an error, what was
	// written is incomplete. What is wrongly asked for fails with export.ErrRequest before anything is written.
	Export(ctx context.Context, request export.Request, out io.Writer) (export.Result, error)
}

// Export implements Exports.
func (d *desk) Export(ctx context.Context, request export.Request, out io.Writer) (export.Result, error) {
	if err := request.Check(); err != nil {
		return export.Result{}, err
	}
	matcher, err := d.matcher(ctx, CheckOptions{})
	if err != nil {
		return export.Result{}, err
	}
	detail := fmt.Sprintf("All %s as %s", request.What, request.Format)
	if request.What == export.Graph {
		detail = "All people and their links"
	}
	if request.Reveal {
		err = audit.Record(ctx, d.store, audit.Reveal, "Every tax ID in an export of "+string(request.What))
		detail += ", with whole tax IDs"
	}
	if err == nil {
		err = audit.Record(ctx, d.store, audit.Export, detail)
	}
	if err != nil {
		return export.Result{}, err
	}
	return export.Write(ctx, d.finder(matcher), request, out)
}
