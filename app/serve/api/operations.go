package api

import (
	"context"

	"namesake/app"
	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/check/whynot"
	"namesake/app/logs/inquiry"
	"namesake/app/people/links"
	"namesake/app/serve/access"
	"namesake/matching/marks"
)

// Who may use a route. What an officer, a loader or a monitor gets back must also be named in Shown.
var (
	everyone      = access.Roles
	officers      = []access.Role{access.Officer, access.Investigator, access.Operator}
	loaders       = []access.Role{access.Loader, access.Operator}
	followers     = []access.Role{access.Loader, access.Investigator, access.Operator}
	investigators = []access.Role{access.Investigator, access.Operator}
	operators     = []access.Role{access.Operator}
	ownerAlone    = []access.Role{}
)

// Checks, and what an officer does with one.
var (
	Match      = ask("POST /v1/match", officers, light, "Check one applicant, given as columns", match)
	MatchBatch = ask("POST /v1/match/batch", officers, batch, "Check applicants, each given as columns", matchBatch)
	Check      = ask("POST /v1/checks", officers, batch, "Check applicants", check)
	Inquiry    = ask("POST /v1/inquiries/get", officers, light, "Fetch a check as it was answered",
		func(d app.Desk, ctx context.Context, in InquiryRequest) (*inquiry.Inquiry, error) {
			return d.Inquiry(ctx, in.ID)
		})
	Refer = ask("POST /v1/referrals", officers, light, "Refer a check to an investigator",
		func(d app.Desk, ctx context.Context, in ReferRequest) (queue.Referral, error) {
			return d.Refer(ctx, in.ID, in.Note)
		})
	Referrals   = get("GET /v1/referrals", officers, light, "List what became of your referrals", app.Desk.Referrals)
	AuditExport = do("POST /v1/audit/export", officers, light, "Record that you are saving something outside the store",
		func(d app.Desk, ctx context.Context, in ExportNote) error {
			return d.AuditExport(ctx, in.Subject, in.Detail)
		})
)

// Records.
var (
	Load       = ask("POST /v1/records", loaders, bulk, "Add or replace records, each given as columns", load)
	Put        = ask("POST /v1/records/put", loaders, bulk, "Add or replace records", put)
	FinishLoad = do("POST /v1/records/finish", loaders, light, "Say that every batch of a load is stored",
		func(d app.Desk, ctx context.Context, _ None) error { return d.FinishLoad(ctx) })
	Delete  = ask("POST /v1/records/delete", loaders, bulk, "Remove records", remove)
	Changes = ask("POST /v1/changes", followers, batch, "Read the change feed",
		func(d app.Desk, ctx context.Context, in ChangesRequest) (app.ChangePage, error) {
			return d.Changes(ctx, in.Since)
		})
	Status = get("GET /v1/status", everyone, light, "Describe the store, and your token", status)
)

// Cases and investigations.
var (
	Queue      = ask("POST /v1/cases/list", investigators, light, "List cases", app.Desk.Queue)
	ChangeCase = ask("POST /v1/cases/change", investigators, light, "Take, release, note, close or reopen a case", app.Desk.ChangeCase)
	Decide     = ask("POST /v1/decisions", investigators, light, "Make a decision that later checks honor", app.Desk.Decide)
	Undo       = ask("POST /v1/decisions/undo", investigators, light, "Take a decision back",
		func(d app.Desk, ctx context.Context, in UndoRequest) (decision.Decision, error) {
			return d.Undo(ctx, in.ID)
		})
	Search = ask("POST /v1/search", investigators, light, "Find people by any one detail",
		func(d app.Desk, ctx context.Context, in Text) (links.Found, error) { return d.Search(ctx, in.Text) })
	Dossier = ask("POST /v1/dossiers", investigators, light, "Fetch a case, an inquiry or a record as it stands today", app.Desk.Dossier)
	Links   = ask("POST /v1/links", investigators, light, "Fetch the people around a subject",
		func(d app.Desk, ctx context.Context, in LinksRequest) (links.Graph, error) {
			return d.Links(ctx, in.Subject, in.Expand)
		})
	Reveal        = ask("POST /v1/reveal", investigators, light, "Reveal a whole tax ID", app.Desk.Reveal)
	RevealDossier = ask("POST /v1/dossiers/reveal", investigators, light,
		"Fetch a dossier with its notes as they were typed", app.Desk.RevealDossier)
	WhyNot = ask("POST /v1/why-not", investigators, batch, "Name the step at which a record failed to match",
		func(d app.Desk, ctx context.Context, in WhyNotRequest) (whynot.Finding, error) {
			return d.WhyNot(ctx, in.Applicant, in.Record, in.CheckOptions)
		})
	AuditTrail = ask("POST /v1/audit/list", investigators, batch, "List who did what", app.Desk.AuditTrail)
)

// Insights and exports.
var (
	Overview        = ask("POST /v1/insights/overview", investigators, batch, "Sum up the checks of a window", app.Desk.Overview)
	Ask             = ask("POST /v1/insights/ask", investigators, batch, "Answer a group-by question", app.Desk.Ask)
	RebuildInsights = do("POST /v1/insights/rebuild", operators, whole, "Discard every summary",
		func(d app.Desk, ctx context.Context, _ None) error { return d.RebuildInsights(ctx) })
	Export = stream("POST /v1/exports", investigators, whole, "Export records, inquiries, decisions or the graph", app.Desk.Export)
)

// Rule sets.
var (
	RuleSet   = ask("POST /v1/rules/show", investigators, batch, "Fetch a rule set as TOML", app.Desk.RuleSet)
	TestRules = ask("POST /v1/rules/test", operators, whole, "Count a rule set's errors",
		func(d app.Desk, ctx context.Context, in Exam) (*marks.Report, error) {
			return d.TestRules(ctx, in.Questions, in.CheckOptions)
		})
	TrainRules = ask("POST /v1/rules/train", operators, whole, "Fit a rule set to the store",
		func(d app.Desk, ctx context.Context, in Exam) (string, error) {
			return d.TrainRules(ctx, in.Name, in.Questions, in.CheckOptions)
		})
	UseRules = do("POST /v1/rules/use", operators, light, "Make a rule set the store's own",
		func(d app.Desk, ctx context.Context, in Text) error { return d.UseRules(ctx, in.Text) })
)

// Looking after the store.
var (
	PutWatchlists = do("POST /v1/watchlists", operators, edition, "Replace watchlists",
		func(d app.Desk, ctx context.Context, in Editions) error { return d.PutWatchlists(ctx, in.Watchlists) })
	RemoveWatchlist = do("POST /v1/watchlists/remove", operators, light, "Stop screening against a list",
		func(d app.Desk, ctx context.Context, in Named) error { return d.RemoveWatchlist(ctx, in.Name) })
	Verify = ask("POST /v1/verify", operators, whole, "Check that records and search keys agree",
		func(d app.Desk, ctx context.Context, in VerifyRequest) (app.Verification, error) {
			return d.Verify(ctx, in.Repair)
		})
	AcceptLoss = do("POST /v1/verify/accept-loss", operators, light, "Accept the store as whole after a repair",
		func(d app.Desk, ctx context.Context, _ None) error { return d.AcceptLoss(ctx) })
	Tidy   = ask("POST /v1/tidy", operators, whole, "Remove what is past keeping", app.Desk.Tidy)
	Backup = do("POST /v1/backup", ownerAlone, whole, "Copy the store to a folder on its own machine",
		func(d app.Desk, ctx context.Context, in Named) error { return d.Backup(ctx, in.Name) })

	IssueToken  = ask("POST /v1/tokens", operators, light, "Make a token", app.Desk.IssueToken)
	ListTokens  = get("GET /v1/tokens", operators, light, "List tokens", app.Desk.ListTokens)
	RevokeToken = do("POST /v1/tokens/revoke", operators, light, "Revoke a token",
		func(d app.Desk, ctx context.Context, in RevokeRequest) error { return d.RevokeToken(ctx, in.ID) })
	Identify = ask("POST /v1/tokens/identify", operators, light, "Say what a token grants",
		func(d app.Desk, ctx context.Context, in Text) (*access.Grant, error) { return d.Identify(ctx, in.Text) })
)

func status(d app.Desk, ctx context.Context) (app.Status, error) {
	status, err := d.Status(ctx)
	// The secret's file is news only to the process that made it.
	status.NewSecret = false
	if grant := access.From(ctx); grant.Role != access.Owner {
		status.Grant, status.Kind, status.Location, status.KeyFile = grant, "service", "", ""
	}
	return status, err
}
