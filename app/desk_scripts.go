package app

import (
	"context"
)

// Scripts returns, as TOML, what officers are told to ask and say for each flag.
func (d *Desk) Scripts(ctx context.Context) (string, error) { return showScripts.Ask(ctx, d, None{}) }

var showScripts = declare(
	UseCase{Route: "GET /v1/scripts", Summary: "Fetch each flag's script as TOML", Roles: operators, Unmasked: true},
	func(ctx context.Context, o *Opened, _ None) (string, error) {
		own, err := o.checker.OwnScripts(ctx)
		if err != nil {
			return "", err
		}
		return own.Whole().TOML()
	})

// UseScripts makes a table, given as TOML, the store's own. Other desks follow within a second.
func (d *Desk) UseScripts(ctx context.Context, text string) error {
	return useScripts.do(ctx, d, textRequest{text})
}

var useScripts = declareAction(
	UseCase{
		Route: "POST /v1/scripts/use", Summary: "Make a table of scripts the store's own",
		Roles: operators, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request textRequest) error {
		return o.checker.UseScripts(ctx, request.Text)
	})
