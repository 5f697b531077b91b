package app

import (
	"context"

	"namesake/app/casework/queue"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
)

// Inquiries is what an officer does with a check once it is answered.
type Inquiries interface {
	// Inquiry returns a check as it was seen at the time, with tax IDs masked, or inquiry.ErrUnknown. It is audited.
	Inquiry(ctx context.Context, id string) (*inquiry.Inquiry, error)
	// Refer puts a check before an investigator, reopening a closed case if there is a note.
	Refer(ctx context.Context, inquiryID, note string) (queue.Referral, error)
	// Referrals says what became of the latest cases that the caller referred or their checks opened, newest first.
	Referrals(ctx context.Context) ([]queue.Referral, error)
}

// Auditing keeps and reads the audit trail.
type Auditing interface {
	// AuditTrail returns a page of who did what, newest first.
	AuditTrail(ctx context.Context, query audit.Query) (audit.Page, error)
	// AuditExport records that the caller is saving something outside the store. Call it first.
	// The subject is the ID of the inquiry or case, if there is one.
	AuditExport(ctx context.Context, subject, detail string) error
}

// Inquiry implements Inquiries.
func (d *desk) Inquiry(ctx context.Context, id string) (*inquiry.Inquiry, error) {
	in, err := d.ownInquiry(ctx, id)
	if err != nil {
		return nil, err
	}
	in.Mask()
	if err := audit.RecordOn(ctx, d.store, id, audit.View, "The check of "+in.Name()); err != nil {
		return nil, err
	}
	return in, nil
}

// ownInquiry treats another bank's inquiry as unknown, unless the caller may see everything.
func (d *desk) ownInquiry(ctx context.Context, id string) (*inquiry.Inquiry, error) {
	in, err := inquiry.Get(ctx, d.store, id)
	if err == nil && !access.From(ctx).Reaches(in.Bank) {
		return nil, inquiry.ErrUnknown
	}
	return in, err
}

// Refer implements Inquiries.
func (d *desk) Refer(ctx context.Context, inquiryID, note string) (queue.Referral, error) {
	if _, err := d.ownInquiry(ctx, inquiryID); err != nil {
		return queue.Referral{}, err
	}
	c, err := queue.Referred(ctx, d.store, inquiryID, note)
	if err != nil {
		return queue.Referral{}, err
	}
	return c.Referral(), nil
}

// Referrals implements Inquiries.
func (d *desk) Referrals(ctx context.Context) ([]queue.Referral, error) {
	return d.queue().Referrals(ctx, d.store)
}

// AuditTrail implements Auditing.
func (d *desk) AuditTrail(ctx context.Context, query audit.Query) (audit.Page, error) {
	return audit.Read(ctx, d.store, query)
}

// AuditExport implements Auditing.
func (d *desk) AuditExport(ctx context.Context, subject, detail string) error {
	return audit.RecordOn(ctx, d.store, subject, audit.Export, detail)
}
