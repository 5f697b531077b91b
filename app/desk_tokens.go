package app

import (
	"context"

	"namesake/app/serve/access"
	"namesake/app/serve/signon"
)

// IssueToken makes a token, or fails with access.ErrGrant. Only its hash is kept.
func (d *Desk) IssueToken(ctx context.Context, grant access.Grant) (access.Issued, error) {
	return issueToken.Ask(ctx, d, grant)
}

var issueToken = declare(
	UseCase{Route: "POST /v1/tokens", Summary: "Make a token", Roles: operators, NeedsStoreItself: true, Unmasked: true},
	func(ctx context.Context, o *Opened, grant access.Grant) (access.Issued, error) {
		return access.Issue(ctx, o.store, grant)
	})

// ListTokens returns what each token grants, oldest first, expired ones included.
func (d *Desk) ListTokens(ctx context.Context) ([]access.Grant, error) {
	return listTokens.Ask(ctx, d, None{})
}

var listTokens = declare(
	UseCase{Route: "GET /v1/tokens", Summary: "List tokens", Roles: operators, Unmasked: true},
	func(ctx context.Context, o *Opened, _ None) ([]access.Grant, error) { return access.List(ctx, o.store) })

// RevokeToken ends a token from its next request on, or fails with access.ErrUnknown.
func (d *Desk) RevokeToken(ctx context.Context, id string) error {
	return revokeToken.do(ctx, d, revokeRequest{id})
}

type revokeRequest struct {
	ID string `json:"token_id"`
}

var revokeToken = declareAction(
	UseCase{Route: "POST /v1/tokens/revoke", Summary: "Revoke a token", Roles: operators, NeedsStoreItself: true},
	func(ctx context.Context, o *Opened, request revokeRequest) error {
		return access.Revoke(ctx, o.store, request.ID)
	})

// Identify returns what a token grants, be it the store's own or the sign-on provider's, or access.ErrToken.
func (d *Desk) Identify(ctx context.Context, token string) (*access.Grant, error) {
	return identifyToken.Ask(ctx, d, textRequest{token})
}

var identifyToken = declare(
	UseCase{Route: "POST /v1/tokens/identify", Summary: "Say what a token grants", Roles: operators, Unmasked: true},
	func(ctx context.Context, o *Opened, request textRequest) (*access.Grant, error) {
		if signon.IsSigned(request.Text) {
			return o.signOn.Identify(ctx, o.store, request.Text)
		}
		return access.Identify(ctx, o.store, request.Text)
	})
