package app

import (
	"context"

	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/people/links"
	"namesake/app/people/rings"
	"namesake/app/rights/purpose"
)

// Queue returns a page of cases.
func (d *Desk) Queue(ctx context.Context, query queue.Query) (queue.Page, error) {
	return Queue.Ask(ctx, d, query)
}

// Queue is the use case of [Desk.Queue].
var Queue = declare(
	UseCase{Route: "POST /v1/cases/list", Summary: "List cases", Roles: readers},
	func(ctx context.Context, o *Opened, query queue.Query) (queue.Page, error) {
		side := o.side()
		if err := side.rings.OpenCases(ctx); err != nil {
			return queue.Page{}, err
		}
		page, err := side.queue.ListUpToDate(ctx, o.store, query, side.readOnly)
		if err != nil {
			return page, err
		}
		page.Troubles, err = o.troubles(ctx, feedsAlerts)
		return page, err
	})

// ChangeCase does an investigator's action to a case, or fails with ErrConflict if it has changed unseen.
func (d *Desk) ChangeCase(ctx context.Context, change queue.Change) (*queue.Case, error) {
	return ChangeCase.Ask(ctx, d, change)
}

// ChangeCase is the use case of [Desk.ChangeCase].
var ChangeCase = declare(
	UseCase{
		Route: "POST /v1/cases/change", Summary: "Take, assign, note, date, link, close or reopen a case",
		Roles: investigators, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, change queue.Change) (*queue.Case, error) {
		return o.investigator.ChangeCase(ctx, change)
	})

// Rings lists the groups of applications and customers that seem to be one fraud, worst first.
func (d *Desk) Rings(ctx context.Context, query rings.Query) ([]*rings.Ring, error) {
	return listRings.Ask(ctx, d, query)
}

var listRings = declare(
	UseCase{Route: "POST /v1/rings/list", Summary: "List suspected rings", Roles: readers},
	func(ctx context.Context, o *Opened, query rings.Query) ([]*rings.Ring, error) {
		return o.investigator.Rings(ctx, query)
	})

// Decide makes a decision that later checks honor. It fails with ErrConflict if that would overrule one unseen, and
// with decision.ErrNeedsReason if it would lift a hold and has no note.
func (d *Desk) Decide(ctx context.Context, request decision.Request) (decision.Decision, error) {
	return decide.Ask(ctx, d, request)
}

var decide = declare(
	UseCase{
		Route: "POST /v1/decisions", Summary: "Make a decision that later checks honor",
		Roles: investigators, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request decision.Request) (decision.Decision, error) {
		return o.decide(ctx, request)
	})

// Undo takes a decision back, or fails with decision.ErrUnknown.
func (d *Desk) Undo(ctx context.Context, decisionID string) (decision.Decision, error) {
	return undo.Ask(ctx, d, undoRequest{decisionID})
}

type undoRequest struct {
	ID string `json:"decision_id"`
}

var undo = declare(
	UseCase{
		Route: "POST /v1/decisions/undo", Summary: "Take a decision back", Roles: investigators, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request undoRequest) (decision.Decision, error) {
		return o.undo(ctx, request.ID)
	})

// Search finds people by a name, with or without a birth date, by any other one detail, or by a record's ID.
func (d *Desk) Search(ctx context.Context, text string) (links.Found, error) {
	return search.Ask(ctx, d, textRequest{text})
}

type textRequest struct {
	Text string `json:"text"`
}

var search = declare(
	UseCase{
		Route: "POST /v1/search", Summary: "Find people by any one detail",
		Roles: readers, Limits: registerLimits,
	},
	func(ctx context.Context, o *Opened, request textRequest) (links.Found, error) {
		return o.investigator.Search(ctx, request.Text, purpose.FraudInvestigation)
	})

// Dossier returns a case, an inquiry or a record, with how it stands today.
func (d *Desk) Dossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error) {
	return getDossier.Ask(ctx, d, subject)
}

var getDossier = declare(
	UseCase{
		Route: "POST /v1/dossiers", Summary: "Fetch a case, an inquiry or a record as it stands today",
		Roles: readers,
	},
	func(ctx context.Context, o *Opened, subject dossier.Subject) (*dossier.Dossier, error) {
		return o.investigator.Dossier(ctx, subject)
	})

// Links returns the people around a subject, with the nodes of some IDs expanded.
func (d *Desk) Links(ctx context.Context, subject dossier.Subject, expand []string) (links.Graph, error) {
	return getLinks.Ask(ctx, d, dossier.LinksRequest{Subject: subject, Expand: expand})
}

var getLinks = declare(
	UseCase{Route: "POST /v1/links", Summary: "Fetch the people around a subject", Roles: readers},
	func(ctx context.Context, o *Opened, request dossier.LinksRequest) (links.Graph, error) {
		return o.investigator.Links(ctx, request)
	})

// Reveal returns the whole tax ID of a case's applicant or of a record, as it was written.
func (d *Desk) Reveal(ctx context.Context, subject dossier.Subject) (string, error) {
	return Reveal.Ask(ctx, d, subject)
}

// Reveal is the use case of [Desk.Reveal].
var Reveal = declare(
	UseCase{Route: "POST /v1/reveal", Summary: "Reveal a whole tax ID", Roles: investigators, Unmasked: true},
	func(ctx context.Context, o *Opened, subject dossier.Subject) (string, error) {
		return o.investigator.Reveal(ctx, subject)
	})

// RevealDossier is Dossier with notes, names and other boxes as they were typed, tax IDs and all.
func (d *Desk) RevealDossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error) {
	return revealDossier.Ask(ctx, d, subject)
}

var revealDossier = declare(
	UseCase{
		Route: "POST /v1/dossiers/reveal", Summary: "Fetch a dossier with its notes as they were typed",
		Roles: investigators, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, subject dossier.Subject) (*dossier.Dossier, error) {
		return o.investigator.RevealDossier(ctx, subject)
	})
