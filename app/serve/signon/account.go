package signon

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/store"
	"namesake/store/stored"
)

// account is someone at a provider, which never gives their subject to anyone else.
type account struct{ Issuer, Subject string }

func digest(parts ...string) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

func (a account) id() string { return access.SignedInPrefix + digest(a.Issuer, a.Subject) }

// name returns the name under which an account is logged. That is what its claim said at its first sign-in, and no
// other account is ever given it. So a change at the provider makes nobody a second person, nor a colleague.
func (a account) name(ctx context.Context, s *store.Store, claim, claimed, bank string) (string, error) {
	const tagLength = 8
	place := "signon/account/" + s.IDOf("signon account", a.Issuer, a.Subject, claim).String()
	known, version, err := store.Read[stored.SignOnUser](ctx, s, place)
	if err != nil || version != store.Absent {
		return known.Name, err
	}
	if !isLine(claimed, longestName) {
		return "", fmt.Errorf("%w: the provider gave no name for you of at most %d bytes in the claim %q. Ask the operator",
			ErrRefused, longestName, claim)
	}
	tagged := claimed + "#" + digest(a.Issuer, a.Subject)[:tagLength]
	name, err := a.reserve(ctx, s, claimed, tagged, a.id())
	if err != nil {
		return "", err
	}
	event := audit.Event{
		Caller: caller.Caller{User: name, Bank: bank}, Action: audit.SignOn,
		Detail: fmt.Sprintf("Signed in for the first time, as the subject %q of %s", a.Subject, a.Issuer),
	}
	user := stored.Encode(stored.SignOnUser{ID: a.id(), Name: name})
	_, err = audit.Swap(ctx, s, event, store.Swap{Name: place, Old: store.Absent, Body: user})
	if errors.Is(err, store.ErrConflict) { // Another request of theirs came first.
		return a.name(ctx, s, claim, claimed, bank)
	}
	return name, err
}

// reserve returns the first of some names that is the account's own, or was nobody's until now.
func (a account) reserve(ctx context.Context, s *store.Store, names ...string) (string, error) {
	for _, name := range names {
		if strings.EqualFold(name, caller.Product.User) {
			continue
		}
		place := "signon/name/" + s.IDOf("signon name", strings.ToLower(norm.NFKC.String(name))).String()
		user := stored.Encode(stored.SignOnUser{ID: a.id(), Name: name})
		_, err := s.Swap(ctx, place, store.Absent, user)
		if err != nil && !errors.Is(err, store.ErrConflict) {
			return "", err
		}
		holder, _, err := store.Read[stored.SignOnUser](ctx, s, place)
		if err != nil || holder.ID == a.id() {
			return name, err
		}
	}
	return "", fmt.Errorf("%w: other people already have your name", ErrRefused)
}
