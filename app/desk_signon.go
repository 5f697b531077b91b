package app

import (
	"context"

	"namesake/app/serve/signon"
)

// SignOn returns the provider with which people sign in, and what its groups grant.
func (d *Desk) SignOn(ctx context.Context) (signon.Settings, error) {
	return readSignOn.Ask(ctx, d, None{})
}

var readSignOn = declare(
	UseCase{Route: "GET /v1/signon/settings", Summary: "Show how people sign in", Roles: operators, Unmasked: true},
	func(ctx context.Context, o *Opened, _ None) (signon.Settings, error) {
		return signon.Read(ctx, o.store)
	})

// changeOfSignOn describes a use case that changes the settings. A group's ID may look like a tax ID, and is none.
func changeOfSignOn(route, summary string) UseCase {
	return UseCase{Route: route, Summary: summary, Roles: operators, NeedsStoreItself: true, Unmasked: true}
}

// SetSignOn replaces the provider, or fails with signon.ErrSettings.
func (d *Desk) SetSignOn(ctx context.Context, provider signon.Provider) (signon.Settings, error) {
	return setSignOn.Ask(ctx, d, provider)
}

var setSignOn = declare(changeOfSignOn("POST /v1/signon/set", "Set the provider with which people sign in"),
	func(ctx context.Context, o *Opened, provider signon.Provider) (signon.Settings, error) {
		return signon.SetProvider(ctx, o.store, provider)
	})

// TurnOffSignOn leaves only tokens working.
func (d *Desk) TurnOffSignOn(ctx context.Context) (signon.Settings, error) {
	return turnOffSignOn.Ask(ctx, d, None{})
}

var turnOffSignOn = declare(changeOfSignOn("POST /v1/signon/off", "Turn single sign-on off"),
	func(ctx context.Context, o *Opened, _ None) (signon.Settings, error) {
		return signon.TurnOff(ctx, o.store)
	})

// MapGroup says what one of the provider's groups grants, or fails with signon.ErrSettings.
func (d *Desk) MapGroup(ctx context.Context, group signon.Group) (signon.Settings, error) {
	return mapGroup.Ask(ctx, d, group)
}

var mapGroup = declare(changeOfSignOn("POST /v1/signon/map", "Give a group a role and a bank"),
	func(ctx context.Context, o *Opened, group signon.Group) (signon.Settings, error) {
		return signon.Map(ctx, o.store, group)
	})

// UnmapGroup has a group grant nothing from the next request on, or fails with signon.ErrSettings.
func (d *Desk) UnmapGroup(ctx context.Context, name string) (signon.Settings, error) {
	return unmapGroup.Ask(ctx, d, unmapRequest{name})
}

type unmapRequest struct {
	Group string `json:"group"`
}

var unmapGroup = declare(changeOfSignOn("POST /v1/signon/unmap", "Take a group's role away"),
	func(ctx context.Context, o *Opened, request unmapRequest) (signon.Settings, error) {
		return signon.Unmap(ctx, o.store, request.Group)
	})
