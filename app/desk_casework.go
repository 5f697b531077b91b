package app

import (
	"context"
	"io"

	"namesake/app/casework/attachment"
	"namesake/app/casework/colleague"
	"namesake/app/casework/queue"
)

// Colleagues lists those who can see a case, and so can be assigned it.
func (d *Desk) Colleagues(ctx context.Context, caseID string) ([]colleague.Colleague, error) {
	return listColleagues.Ask(ctx, d, caseRequest{caseID})
}

type caseRequest struct {
	ID string `json:"case_id"`
}

var listColleagues = declare(
	UseCase{Route: "POST /v1/cases/colleagues", Summary: "List who can be assigned a case", Roles: investigators},
	func(ctx context.Context, o *Opened, request caseRequest) ([]colleague.Colleague, error) {
		return queue.Colleagues(ctx, o.store, request.ID)
	})

// Attach seals a document in the store with a case, or fails with ErrConflict if the case has changed unseen.
func (d *Desk) Attach(ctx context.Context, upload attachment.Upload) (*queue.Case, error) {
	if len(upload.Contents) > attachment.MostBytes {
		return nil, attachment.ErrTooLarge
	}
	return attach.Ask(ctx, d, upload)
}

var attach = declare(
	UseCase{
		Route: "POST /v1/cases/attachments", Summary: "Attach a document to a case",
		Roles: investigators, Limits: loadLimits, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, upload attachment.Upload) (*queue.Case, error) {
		return attachment.Add(ctx, o.store, &upload)
	})

// CopyAttachment writes a document as it was attached, and is audited.
func (d *Desk) CopyAttachment(ctx context.Context, ref attachment.Ref, out io.Writer) error {
	return d.Handle(ctx, Call{UseCase: copyAttachment.UseCase, Request: &ref, Result: new(None), File: out})
}

var copyAttachment = declareWithFile(
	UseCase{
		Route: "POST /v1/cases/attachments/get", Summary: "Fetch a document as it was attached",
		Roles: readers, Limits: Limits{Bytes: LightLimits.Bytes, Time: loadLimits.Time, heavy: true}, Streams: true,
	},
	func(ctx context.Context, o *Opened, ref attachment.Ref, out io.Writer) (None, error) {
		return None{}, attachment.Copy(ctx, o.store, ref, out)
	})

// Detach removes a document from its case and from the store, or fails with ErrConflict if the case has changed unseen.
func (d *Desk) Detach(ctx context.Context, removal attachment.Removal) (*queue.Case, error) {
	return detach.Ask(ctx, d, removal)
}

var detach = declare(
	UseCase{
		Route: "POST /v1/cases/attachments/remove", Summary: "Remove a document from a case",
		Roles: investigators, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, removal attachment.Removal) (*queue.Case, error) {
		return attachment.Remove(ctx, o.store, &removal)
	})
