package app

import (
	"context"
	"errors"
	"io"

	"namesake/app/check"
	"namesake/app/files/export"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/people/links"
	"namesake/app/rights/looks"
	"namesake/app/rights/purpose"
	"namesake/app/serve/access"
)

// Export streams one file, or a tar archive if it is by month, and is audited. After an error, what was
// written is incomplete. What is wrongly asked for fails with export.ErrRequest before anything is written.
func (d *Desk) Export(ctx context.Context, request export.Request, out io.Writer) (result export.Result, _ error) {
	err := d.Handle(ctx, Call{UseCase: writeExport.UseCase, Request: &request, Result: &result, File: out})
	return result, err
}

var writeExport = declareWithFile(
	UseCase{
		Route: "POST /v1/exports", Summary: "Export records, inquiries, decisions, cases or the graph",
		Roles: readers, Limits: wholeStoreLimits, Streams: true,
	},
	func(ctx context.Context, o *Opened, request export.Request, out io.Writer) (export.Result, error) {
		matcher, err := o.checker.Matcher(ctx, check.Options{})
		if err != nil {
			return export.Result{}, err
		}
		from := export.Source{Finder: links.NewFinder(o.store, o.checker, matcher), People: &o.people}
		return export.WriteAudited(ctx, from, request, out)
	})

// AuditTrail returns a page of who did what, newest first.
func (d *Desk) AuditTrail(ctx context.Context, query audit.Query) (audit.Page, error) {
	return listAuditTrail.Ask(ctx, d, query)
}

var listAuditTrail = declare(
	UseCase{Route: "POST /v1/audit/list", Summary: "List who did what", Roles: readers, Limits: batchLimits},
	func(ctx context.Context, o *Opened, query audit.Query) (audit.Page, error) {
		return audit.Read(ctx, o.store, query)
	})

// AuditExport records that the caller is saving something outside the store. Call it first.
// The subject is the ID of the inquiry or case, if there is one.
func (d *Desk) AuditExport(ctx context.Context, subject, detail string) error {
	return auditExport.do(ctx, d, exportNote{subject, detail})
}

type exportNote struct {
	Subject string `json:"subject,omitempty"`
	Detail  string `json:"detail"`
}

var auditExport = declareAction(
	UseCase{
		Route: "POST /v1/audit/export", Summary: "Record that you are saving something outside the store",
		Roles: checkReaders,
	},
	func(ctx context.Context, o *Opened, note exportNote) error {
		event := audit.Event{Action: audit.Export, Detail: note.Detail, Subject: note.Subject}
		if note.Subject == "" {
			return event.Record(ctx, o.store)
		}
		who, err := caller.From(ctx)
		if err != nil {
			return err
		}
		in, err := inquiry.GetOwn(ctx, o.store, note.Subject, access.From(ctx).Reaches)
		switch {
		case err == nil:
			event.Purpose = looks.PurposeOfReading(in, who.Bank)
		case !errors.Is(err, inquiry.ErrUnknown):
			return err
		case access.From(ctx).SeesAll(): // It is a case that no check opened.
			event.Purpose = purpose.FraudInvestigation
		}
		return event.Record(ctx, o.store)
	})
