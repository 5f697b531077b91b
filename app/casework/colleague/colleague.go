// Package colleague knows who works cases: those with a token for it, and others who have lately read the queue.
package colleague

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/store"
	"namesake/store/stored"
)

const (
	space = "colleague/"
	// Someone without a token who has stayed away this many days may have left.
	forgottenAfterDays = 90
)

// Colleague is someone who can be assigned a case.
type Colleague struct {
	User string `json:"user"`
	// Bank is empty for the consortium's own staff.
	Bank string `json:"bank,omitempty"`
}

func of(grant *access.Grant, user string) Colleague {
	if grant.SeesAll() {
		return Colleague{User: user}
	}
	return Colleague{User: user, Bank: grant.Bank}
}

func worksCases(role access.Role) bool {
	return role == access.Investigator || role == access.Operator || role == access.Owner
}

// NoteCaller remembers that the caller works cases. It writes once a day at most, and not for a token's holder, who is
// a colleague only for as long as the token lasts.
func NoteCaller(ctx context.Context, s *store.Store) error {
	grant := access.From(ctx)
	if hasToken := grant.ID != "" && !grant.IsSignedIn(); hasToken || !worksCases(grant.Role) {
		return nil
	}
	who, err := caller.From(ctx)
	if err != nil {
		return err
	}
	now := stored.Colleague{User: who.User, Bank: of(grant, who.User).Bank, Seen: time.Now().Format(time.DateOnly)}
	name := space + s.IDOf("colleague", now.User, now.Bank).String()
	known, version, err := store.Read[stored.Colleague](ctx, s, name)
	if err != nil || known.Seen >= now.Seen {
		return err
	}
	_, err = s.Swap(ctx, name, version, stored.Encode(&now))
	if errors.Is(err, store.ErrConflict) || errors.Is(err, store.ErrReplica) {
		return nil
	}
	return err
}

// Reaching lists, by name, the caller's colleagues who can see a case of a bank. A member's investigator is told only
// of their own bank's people.
func Reaching(ctx context.Context, s *store.Store, bank string) ([]Colleague, error) {
	all, err := everyone(ctx, s)
	if err != nil {
		return nil, err
	}
	grant := access.From(ctx)
	all = slices.DeleteFunc(all, func(c Colleague) bool {
		seesCase := c.Bank == "" || c.Bank == bank
		return !seesCase || !grant.Reaches(c.Bank)
	})
	// Someone who is both of the staff and of the bank is listed once, as the bank's.
	slices.SortFunc(all, func(a, b Colleague) int {
		return cmp.Or(cmp.Compare(a.User, b.User), cmp.Compare(b.Bank, a.Bank))
	})
	return slices.CompactFunc(all, func(a, b Colleague) bool { return a.User == b.User }), nil
}

func everyone(ctx context.Context, s *store.Store) ([]Colleague, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return nil, err
	}
	all := []Colleague{of(access.From(ctx), who.User)}
	grants, err := access.List(ctx, s)
	if err != nil {
		return nil, err
	}
	for i := range grants {
		if grant := &grants[i]; worksCases(grant.Role) && grant.Expires.After(time.Now()) {
			all = append(all, of(grant, grant.User))
		}
	}
	since := time.Now().AddDate(0, 0, -forgottenAfterDays).Format(time.DateOnly)
	for known, err := range store.ReadAll[stored.Colleague](ctx, s, space) {
		if err != nil {
			return nil, err
		}
		if known.Seen >= since {
			all = append(all, Colleague{User: known.User, Bank: known.Bank})
		}
	}
	return all, nil
}
