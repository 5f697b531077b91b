package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"namesake/app"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check/whynot"
	"namesake/app/files/export"
	"namesake/app/insights"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/logs/retention"
	"namesake/app/people/links"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/app/train/learn"
	"namesake/matching/marks"
	"namesake/matching/record"
)

// A method that is missing here also needs its line in app/serve/api/operations.go.
var _ app.Desk = (*Desk)(nil)

// Status implements app.Desk.
func (d *Desk) Status(ctx context.Context) (app.Status, error) {
	status, err := ask(ctx, d, api.Status, api.None{})
	if err != nil || d.private {
		return status, err
	}
	if status.Grant == nil {
		return app.Status{}, fmt.Errorf("%w as Namesake does: it grants no role", ErrNoAnswer)
	}
	status.Location = d.base
	return status, nil
}

// FinishLoad implements app.Desk.
func (d *Desk) FinishLoad(ctx context.Context) error { return do(ctx, d, api.FinishLoad, api.None{}) }

// AcceptLoss implements app.Desk.
func (d *Desk) AcceptLoss(ctx context.Context) error { return do(ctx, d, api.AcceptLoss, api.None{}) }

// Backup implements app.Desk.
func (d *Desk) Backup(ctx context.Context, folder string) error {
	if !d.private {
		return errors.New("a backup needs the store itself: run it on the service's machine, with the store's folder as --store")
	}
	// The holder has a working folder of its own.
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	return do(ctx, d, api.Backup, api.Named{Name: folder})
}

// Inquiry implements app.Desk.
func (d *Desk) Inquiry(ctx context.Context, id string) (*inquiry.Inquiry, error) {
	return ask(ctx, d, api.Inquiry, api.InquiryRequest{ID: id})
}

// Refer implements app.Desk.
func (d *Desk) Refer(ctx context.Context, inquiryID, note string) (queue.Referral, error) {
	return ask(ctx, d, api.Refer, api.ReferRequest{ID: inquiryID, Note: note})
}

// Referrals implements app.Desk.
func (d *Desk) Referrals(ctx context.Context) ([]queue.Referral, error) {
	return ask(ctx, d, api.Referrals, api.None{})
}

// AuditTrail implements app.Desk.
func (d *Desk) AuditTrail(ctx context.Context, query audit.Query) (audit.Page, error) {
	return ask(ctx, d, api.AuditTrail, query)
}

// AuditExport implements app.Desk.
func (d *Desk) AuditExport(ctx context.Context, subject, detail string) error {
	return do(ctx, d, api.AuditExport, api.ExportNote{Subject: subject, Detail: detail})
}

// Queue implements app.Desk.
func (d *Desk) Queue(ctx context.Context, query queue.Query) (queue.Page, error) {
	return ask(ctx, d, api.Queue, query)
}

// ChangeCase implements app.Desk.
func (d *Desk) ChangeCase(ctx context.Context, change queue.Change) (*queue.Case, error) {
	return ask(ctx, d, api.ChangeCase, change)
}

// Decide implements app.Desk.
func (d *Desk) Decide(ctx context.Context, request decision.Request) (decision.Decision, error) {
	return ask(ctx, d, api.Decide, request)
}

// Undo implements app.Desk.
func (d *Desk) Undo(ctx context.Context, decisionID string) (decision.Decision, error) {
	return ask(ctx, d, api.Undo, api.UndoRequest{ID: decisionID})
}

// Search implements app.Desk.
func (d *Desk) Search(ctx context.Context, text string) (links.Found, error) {
	return ask(ctx, d, api.Search, api.Text{Text: text})
}

// Dossier implements app.Desk.
func (d *Desk) Dossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error) {
	return ask(ctx, d, api.Dossier, subject)
}

// Links implements app.Desk.
func (d *Desk) Links(ctx context.Context, subject dossier.Subject, expand []string) (links.Graph, error) {
	return ask(ctx, d, api.Links, api.LinksRequest{Subject: subject, Expand: expand})
}

// Reveal implements app.Desk.
func (d *Desk) Reveal(ctx context.Context, subject dossier.Subject) (string, error) {
	return ask(ctx, d, api.Reveal, subject)
}

// RevealDossier implements app.Desk.
func (d *Desk) RevealDossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error) {
	return ask(ctx, d, api.RevealDossier, subject)
}

// WhyNot implements app.Desk.
func (d *Desk) WhyNot(ctx context.Context, applicant record.Applicant, ref record.Ref, options app.CheckOptions) (whynot.Finding, error) {
	return ask(ctx, d, api.WhyNot, api.WhyNotRequest{Applicant: applicant, Record: ref, CheckOptions: options})
}

// RuleSet implements app.Desk.
func (d *Desk) RuleSet(ctx context.Context, options app.CheckOptions) (string, error) {
	return ask(ctx, d, api.RuleSet, options)
}

// TestRules implements app.Desk.
func (d *Desk) TestRules(ctx context.Context, questions []learn.Question, options app.CheckOptions) (*marks.Report, error) {
	return ask(ctx, d, api.TestRules, api.Exam{Questions: questions, CheckOptions: options})
}

// TrainRules implements app.Desk.
func (d *Desk) TrainRules(ctx context.Context, name string, questions []learn.Question, options app.CheckOptions) (string, error) {
	return ask(ctx, d, api.TrainRules, api.Exam{Name: name, Questions: questions, CheckOptions: options})
}

// UseRules implements app.Desk.
func (d *Desk) UseRules(ctx context.Context, nameOrText string) error {
	return do(ctx, d, api.UseRules, api.Text{Text: nameOrText})
}

// PutWatchlists implements app.Desk.
func (d *Desk) PutWatchlists(ctx context.Context, editions []app.Watchlist) error {
	return do(ctx, d, api.PutWatchlists, api.Editions{Watchlists: editions})
}

// RemoveWatchlist implements app.Desk.
func (d *Desk) RemoveWatchlist(ctx context.Context, name string) error {
	return do(ctx, d, api.RemoveWatchlist, api.Named{Name: name})
}

// Verify implements app.Desk.
func (d *Desk) Verify(ctx context.Context, repair bool) (app.Verification, error) {
	return ask(ctx, d, api.Verify, api.VerifyRequest{Repair: repair})
}

// IssueToken implements app.Desk.
func (d *Desk) IssueToken(ctx context.Context, grant access.Grant) (access.Issued, error) {
	return ask(ctx, d, api.IssueToken, grant)
}

// ListTokens implements app.Desk.
func (d *Desk) ListTokens(ctx context.Context) ([]access.Grant, error) {
	return ask(ctx, d, api.ListTokens, api.None{})
}

// RevokeToken implements app.Desk.
func (d *Desk) RevokeToken(ctx context.Context, id string) error {
	return do(ctx, d, api.RevokeToken, api.RevokeRequest{ID: id})
}

// Identify implements app.Desk.
func (d *Desk) Identify(ctx context.Context, token string) (*access.Grant, error) {
	return ask(ctx, d, api.Identify, api.Text{Text: token})
}

// Overview implements app.Desk.
func (d *Desk) Overview(ctx context.Context, window insights.Window) (insights.Overview, error) {
	return ask(ctx, d, api.Overview, window)
}

// Ask implements app.Desk.
func (d *Desk) Ask(ctx context.Context, question insights.Question) (insights.Table, error) {
	return ask(ctx, d, api.Ask, question)
}

// RebuildInsights implements app.Desk.
func (d *Desk) RebuildInsights(ctx context.Context) error {
	return do(ctx, d, api.RebuildInsights, api.None{})
}

// Export implements app.Desk.
func (d *Desk) Export(ctx context.Context, request export.Request, out io.Writer) (export.Result, error) {
	return stream(ctx, d, api.Export, request, out)
}

// Tidy implements app.Desk.
func (d *Desk) Tidy(ctx context.Context, options app.TidyOptions) (retention.Kept, error) {
	return ask(ctx, d, api.Tidy, options)
}

// Changes implements app.Desk.
func (d *Desk) Changes(ctx context.Context, since string) (app.ChangePage, error) {
	return ask(ctx, d, api.Changes, api.ChangesRequest{Since: since})
}
