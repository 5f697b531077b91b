// Package access says who may ask the service for what: roles, and the tokens that grant them.
package access

import (
	"context"
	"strings"
	"time"

	"namesake/app/logs/caller"
)

// Role is what a token is for.
type Role string

const (
	// Officer checks and refers one bank's applicants, and sees nothing that is on file.
	Officer Role = "officer"
	// Loader writes one bank's records.
	Loader Role = "loader"
	// Investigator works the cases: one bank's, or with no bank, everyone's.
	Investigator Role = "investigator"
	// Examiner reads what an investigator may, and changes nothing.
	Examiner Role = "examiner"
	// Agent serves consumers: their files, disputes, freezes and blocks. An agent checks no applicant and works no case.
	Agent Role = "agent"
	// Operator also looks after the store: any bank's records, watchlists, rules and tokens.
	Operator Role = "operator"
	// Monitor reads the status and the metrics.
	Monitor Role = "monitor"
	// Owner holds the store's secret. No token grants it.
	Owner Role = "owner"
)

// Roles lists those that a token can grant.
var Roles = []Role{Officer, Loader, Investigator, Examiner, Agent, Operator, Monitor}

// Grant is all that is known of a token but the token itself.
type Grant struct {
	// ID names the token in a list, and is no secret.
	ID string `json:"token_id,omitempty"`
	caller.Caller
	Role Role `json:"role"`
	// Rate is how many checks or other requests it may make a second. Zero means the service's own limit.
	Rate    int       `json:"rate,omitempty"`
	Issued  time.Time `json:"issued,omitzero"`
	Expires time.Time `json:"expires,omitzero"`
}

// SignedInPrefix starts the ID of a grant that comes from single sign-on. The rest stands for the person.
const SignedInPrefix = "signon-"

// IsSignedIn reports whether the grant comes from single sign-on, and not from a token that the store issued.
func (g *Grant) IsSignedIn() bool { return strings.HasPrefix(g.ID, SignedInPrefix) }

// SeesAll reports whether the grant's holder is of the consortium's own staff, and may see every bank's records.
func (g *Grant) SeesAll() bool {
	if g.Role == Investigator || g.Role == Examiner {
		return g.Bank == ""
	}
	return g.Role == Agent || g.Role == Operator || g.Role == Owner
}

// Reaches reports whether the grant's holder may learn of what a bank did.
func (g *Grant) Reaches(bank string) bool { return g.SeesAll() || bank != "" && bank == g.Bank }

type contextKey struct{}

// With returns a context in which a grant's holder is asking.
func With(ctx context.Context, grant *Grant) context.Context {
	ctx = caller.WithinBank(caller.With(ctx, grant.Caller), !grant.SeesAll())
	return context.WithValue(ctx, contextKey{}, grant)
}

// From returns the grant of whoever is asking. Outside the service, that is the store's owner.
func From(ctx context.Context) *Grant {
	if grant, given := ctx.Value(contextKey{}).(*Grant); given {
		return grant
	}
	return &Grant{Role: Owner}
}
