package app

import (
	"context"

	"namesake/app/rights/letter"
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
	return setAgency.do(ctx, d, agency)
}

var setAgency = declareAction(
	UseCase{
		Route: "POST /v1/agency/set", Summary: "Set the agency's details, which every letter gives",
		Roles: operators, NeedsStoreItself: true, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, agency letter.Agency) error {
		return letter.SetAgency(ctx, o.store, agency)
	})
