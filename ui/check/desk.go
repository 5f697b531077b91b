package check

import (
	"context"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/files/evidence"
	"namesake/app/logs/inquiry"
	"namesake/app/people/alerts"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// screenDesk is what this screen asks of a store.
type screenDesk interface {
	Check(ctx context.Context, applicants []record.Applicant, options check.Options) ([]answer.Answer, error)
	CheckApplication(ctx context.Context, parties []record.Applicant, options check.Options) (*answer.Answer, error)
	Inquiry(ctx context.Context, id string) (*inquiry.Inquiry, error)
	Refer(ctx context.Context, inquiryID, note string) (queue.Referral, error)
	ReferCustomer(ctx context.Context, ref record.Ref, note string) (queue.Referral, error)
	Referrals(ctx context.Context) ([]queue.Referral, error)
	Alerts(ctx context.Context, query alerts.Query) (alerts.Page, error)
	evidence.Desk
}

var _ screenDesk = (*app.Desk)(nil)
