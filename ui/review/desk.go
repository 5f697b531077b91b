package review

import (
	"context"
	"io"

	"namesake/app"
	"namesake/app/casework/attachment"
	"namesake/app/casework/colleague"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/check/whynot"
	"namesake/app/files/evidence"
	"namesake/app/logs/audit"
	"namesake/app/logs/chain"
	"namesake/app/people/links"
	"namesake/app/people/rings"
	"namesake/matching/record"
)

// screenDesk is what this screen asks of a store.
type screenDesk interface {
	Queue(ctx context.Context, query queue.Query) (queue.Page, error)
	ChangeCase(ctx context.Context, change queue.Change) (*queue.Case, error)
	Colleagues(ctx context.Context, caseID string) ([]colleague.Colleague, error)
	Attach(ctx context.Context, upload attachment.Upload) (*queue.Case, error)
	CopyAttachment(ctx context.Context, ref attachment.Ref, out io.Writer) error
	Detach(ctx context.Context, removal attachment.Removal) (*queue.Case, error)
	Rings(ctx context.Context, query rings.Query) ([]*rings.Ring, error)
	Decide(ctx context.Context, request decision.Request) (decision.Decision, error)
	Undo(ctx context.Context, decisionID string) (decision.Decision, error)
	Search(ctx context.Context, text string) (links.Found, error)
	Dossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error)
	RevealDossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error)
	Reveal(ctx context.Context, subject dossier.Subject) (string, error)
	Links(ctx context.Context, subject dossier.Subject, expand []string) (links.Graph, error)
	WhyNot(ctx context.Context, applicant record.Applicant, ref record.Ref, options check.Options) (whynot.Finding, error)
	AuditTrail(ctx context.Context, query audit.Query) (audit.Page, error)
	VerifyTrail(ctx context.Context, checkpoints ...chain.Checkpoint) (chain.Report, error)
	Checkpoint(ctx context.Context) (chain.Checkpoint, error)
	evidence.Desk
}

var _ screenDesk = (*app.Desk)(nil)
