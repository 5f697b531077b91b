package app

import (
	"context"

	"namesake/app/logs/audit"
	"namesake/app/rights/letter"
	"namesake/app/rights/protection"
	"namesake/app/rights/protection/protect"
)

// Protect places, lifts or ends a consumer's freeze, alert or block, and returns it as it then is. It is audited.
func (d *Desk) Protect(ctx context.Context, request protection.Request) (protection.Protection, error) {
	return Protect.Ask(ctx, d, request)
}

// Protect is the use case of [Desk.Protect].
var Protect = declare(
	UseCase{
		Route: "POST /v1/protections", Summary: "Place, lift or end a consumer's freeze, alert or block",
		Roles: agents, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request protection.Request) (protection.Protection, error) {
		return o.protector().Do(ctx, request)
	})

// Protections lists the freezes, alerts and blocks of one consumer, or of everyone, the latest first. It is audited.
func (d *Desk) Protections(ctx context.Context, query protection.Query) ([]protection.Protection, error) {
	return listProtections.Ask(ctx, d, query)
}

var listProtections = declare(
	UseCase{Route: "POST /v1/protections/list", Summary: "List freezes, alerts and blocks", Roles: agents},
	func(ctx context.Context, o *Opened, query protection.Query) ([]protection.Protection, error) {
		listed, err := o.protector().List(ctx, query)
		if err != nil {
			return nil, err
		}
		whose := "all consumers"
		if query.Record.ID != "" {
			whose = query.Record.String()
		}
		return listed, audit.Record(ctx, o.store, audit.View, "The freezes, alerts and blocks of "+whose)
	})

func (o *Opened) protector() protect.Protector {
	return protect.Protector{Store: o.store, Checker: o.checker, Records: o.records}
}

// ProtectionLetter writes the letter that confirms to a consumer how a freeze, alert or block stands. It is audited.
func (d *Desk) ProtectionLetter(ctx context.Context, request protect.LetterRequest) (letter.Letter, error) {
	return protectionLetter.Ask(ctx, d, request)
}

var protectionLetter = declare(
	UseCase{Route: "POST /v1/protections/letter", Summary: "Confirm a freeze, alert or block in a letter", Roles: agents},
	func(ctx context.Context, o *Opened, request protect.LetterRequest) (letter.Letter, error) {
		return protect.Letter(ctx, o.store, request)
	})
