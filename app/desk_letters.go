package app

import (
	"context"

	"namesake/app/rights/adverse"
	"namesake/app/rights/letter"
	"namesake/app/serve/access"
)

// Agency returns the name, address and phone number that letters give. It is zero until they are set.
func (d *Desk) Agency(ctx context.Context) (letter.Agency, error) {
	return showAgency.Ask(ctx, d, None{})
}

var showAgency = declare(
	UseCase{Route: "GET /v1/agency", Summary: "Fetch the agency's details", Roles: agents, Unmasked: true},
	func(ctx context.Context, o *Opened, _ None) (letter.Agency, error) {
		return letter.AgencyOf(ctx, o.store)
	})

// SetAgency replaces the agency's details. It is audited.
func (d *Desk) SetAgency(ctx context.Context, agency letter.Agency) error {
	return SetAgency.do(ctx, d, agency)
}

// SetAgency is the use case of [Desk.SetAgency].
var SetAgency = declareAction(
	UseCase{
		Route: "POST /v1/agency/set", Summary: "Set the agency's details, which every letter gives",
		Roles: operators, NeedsStoreItself: true, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, agency letter.Agency) error {
		return letter.SetAgency(ctx, o.store, agency)
	})

// Wordings lists every letter in every language, and who last changed its template.
func (d *Desk) Wordings(ctx context.Context) ([]letter.Wording, error) {
	return listWordings.Ask(ctx, d, None{})
}

var listWordings = declare(
	UseCase{Route: "GET /v1/letters", Summary: "List the letters' templates", Roles: operators},
	func(ctx context.Context, o *Opened, _ None) ([]letter.Wording, error) {
		return letter.List(ctx, o.store)
	})

// Wording returns the template that a letter has in a language.
func (d *Desk) Wording(ctx context.Context, name string, language letter.Language) (letter.Wording, error) {
	return showWording.Ask(ctx, d, wordingRequest{name, language})
}

type wordingRequest struct {
	Name     string          `json:"name"`
	Language letter.Language `json:"language,omitempty"`
}

var showWording = declare(
	UseCase{Route: "POST /v1/letters/show", Summary: "Fetch a letter's template", Roles: operators, Unmasked: true},
	func(ctx context.Context, o *Opened, request wordingRequest) (letter.Wording, error) {
		return letter.WordingOf(ctx, o.store, request.Name, request.Language)
	})

// UseWording replaces a letter's template, unless the new one fails or leaves out what the law requires. It is audited.
func (d *Desk) UseWording(ctx context.Context, name string, language letter.Language, text string) error {
	return useWording.do(ctx, d, newWordingRequest{name, language, text})
}

type newWordingRequest struct {
	Name     string          `json:"name"`
	Language letter.Language `json:"language,omitempty"`
	Text     string          `json:"text"`
}

var useWording = declareAction(
	UseCase{
		Route: "POST /v1/letters/use", Summary: "Try a letter's template, and make it the store's own",
		Roles: operators, NeedsStoreItself: true, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, request newWordingRequest) error {
		return letter.Use(ctx, o.store, request.Name, request.Language, request.Text)
	})

// ResetWording goes back to a letter's built-in template. It is audited.
func (d *Desk) ResetWording(ctx context.Context, name string, language letter.Language) error {
	return resetWording.do(ctx, d, wordingRequest{name, language})
}

var resetWording = declareAction(
	UseCase{
		Route: "POST /v1/letters/reset", Summary: "Go back to a letter's built-in template",
		Roles: operators, NeedsStoreItself: true, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, request wordingRequest) error {
		return letter.Reset(ctx, o.store, request.Name, request.Language)
	})

// Notice returns an adverse-action notice for each individual of a declined application. It is audited.
func (d *Desk) Notice(ctx context.Context, request adverse.Request) (adverse.Notices, error) {
	return writeNotice.Ask(ctx, d, request)
}

var writeNotice = declare(
	UseCase{
		Route: "POST /v1/inquiries/notice", Summary: "Write the adverse-action notices of a declined application",
		Roles: officers, NeedsStoreItself: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, request adverse.Request) (adverse.Notices, error) {
		return adverse.Write(ctx, o.store, request, access.From(ctx).Reaches)
	})
