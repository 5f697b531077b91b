package app

import (
	"context"

	"namesake/app/serve/access"
)

// Tokens keeps the tokens that the service accepts. Issuing and revoking are audited.
type Tokens interface {
	// IssueToken makes a token, or fails with access.ErrGrant. Only its hash is kept.
	IssueToken(ctx context.Context, grant access.Grant) (access.Issued, error)
	// ListTokens returns what each token grants, oldest first, expired ones included.
	ListTokens(ctx context.Context) ([]access.Grant, error)
	// RevokeToken ends a token from its next request on, or fails with access.ErrUnknown.
	RevokeToken(ctx context.Context, id string) error
	// Identify returns what a token grants, or access.ErrToken.
	Identify(ctx context.Context, token string) (*access.Grant, error)
}

// IssueToken implements Tokens.
func (d *desk) IssueToken(ctx context.Context, grant access.Grant) (access.Issued, error) {
	if d.offline() {
		return access.Issued{}, d.readOnly()
	}
	return access.Issue(ctx, d.store, grant)
}

// ListTokens implements Tokens.
func (d *desk) ListTokens(ctx context.Context) ([]access.Grant, error) {
	return access.List(ctx, d.store)
}

// RevokeToken implements Tokens.
func (d *desk) RevokeToken(ctx context.Context, id string) error {
	if d.offline() {
		return d.readOnly()
	}
	return access.Revoke(ctx, d.store, id)
}

// Identify implements Tokens.
func (d *desk) Identify(ctx context.Context, token string) (*access.Grant, error) {
	return access.Identify(ctx, d.store, token)
}
