package app

import (
	"context"

	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check/whynot"
	"namesake/app/insights"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/people/links"
	"namesake/matching/answer"
	"namesake/matching/mask"
	"namesake/matching/record"
	"namesake/store/parallel"
)

// maskingDesk is the only desk that leaves this package. The store keeps what people typed, and every result that
// can hold any of it is masked here, so the window, the command line and the service never have a whole tax ID.
// The exceptions are audited: Reveal, RevealDossier and Export, which masks each line unless asked not to.
type maskingDesk struct{ *desk }

func masked[T any](result T, err error) (T, error) { return mask.Value(result), err }

func (d maskingDesk) Check(
	ctx context.Context, applicants []record.Applicant, options CheckOptions,
) ([]answer.Answer, error) {
	answers, err := d.desk.Check(ctx, applicants, options)
	if err != nil {
		return nil, err
	}
	// The checks are logged, so their answers are returned even if the caller has just given up.
	return answers, parallel.Each(context.WithoutCancel(ctx), len(answers), func(_ context.Context, i int) error {
		answers[i] = mask.Value(answers[i])
		return nil
	})
}

func (d maskingDesk) Inquiry(ctx context.Context, id string) (*inquiry.Inquiry, error) {
	return masked(d.desk.Inquiry(ctx, id))
}

func (d maskingDesk) Refer(ctx context.Context, inquiryID, note string) (queue.Referral, error) {
	return masked(d.desk.Refer(ctx, inquiryID, note))
}

func (d maskingDesk) Referrals(ctx context.Context) ([]queue.Referral, error) {
	return masked(d.desk.Referrals(ctx))
}

func (d maskingDesk) Queue(ctx context.Context, query queue.Query) (queue.Page, error) {
	return masked(d.desk.Queue(ctx, query))
}

func (d maskingDesk) ChangeCase(ctx context.Context, change queue.Change) (*queue.Case, error) {
	return masked(d.desk.ChangeCase(ctx, change))
}

func (d maskingDesk) Decide(ctx context.Context, request decision.Request) (decision.Decision, error) {
	return masked(d.desk.Decide(ctx, request))
}

func (d maskingDesk) Undo(ctx context.Context, decisionID string) (decision.Decision, error) {
	return masked(d.desk.Undo(ctx, decisionID))
}

func (d maskingDesk) Search(ctx context.Context, text string) (links.Found, error) {
	return masked(d.desk.Search(ctx, text))
}

func (d maskingDesk) Dossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error) {
	whole, err := d.desk.Dossier(ctx, subject)
	if err != nil {
		return nil, err
	}
	file := mask.Value(whole)
	file.Masked = file != whole // it is copied only to be changed
	return file, nil
}

func (d maskingDesk) Links(ctx context.Context, subject dossier.Subject, expand []string) (links.Graph, error) {
	return masked(d.desk.Links(ctx, subject, expand))
}

func (d maskingDesk) AuditTrail(ctx context.Context, query audit.Query) (audit.Page, error) {
	return masked(d.desk.AuditTrail(ctx, query))
}

func (d maskingDesk) WhyNot(
	ctx context.Context, applicant record.Applicant, ref record.Ref, options CheckOptions,
) (whynot.Finding, error) {
	return masked(d.desk.WhyNot(ctx, applicant, ref, options))
}

func (d maskingDesk) Overview(ctx context.Context, window insights.Window) (insights.Overview, error) {
	return masked(d.desk.Overview(ctx, window))
}

func (d maskingDesk) Ask(ctx context.Context, question insights.Question) (insights.Table, error) {
	return masked(d.desk.Ask(ctx, question))
}

// RevealDossier implements Investigations.
func (d *desk) RevealDossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error) {
	file, err := d.Dossier(ctx, subject)
	if err != nil {
		return nil, err
	}
	detail := "The numbers in the notes and other boxes of " + file.Name()
	if err := audit.RecordOn(ctx, d.store, file.ID(), audit.Reveal, detail); err != nil {
		return nil, err
	}
	return file, nil
}
