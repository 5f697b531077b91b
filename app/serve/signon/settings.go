// Package signon lets the service accept people who have signed in with an OpenID Connect provider.
// Package login is the other end, which signs them in.
package signon

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"namesake/app/logs/audit"
	"namesake/app/serve/access"
	"namesake/store"
	"namesake/store/stored"
)

var (
	// ErrOff says that no provider is set.
	ErrOff = errors.New("this service has no single sign-on, so it needs a token from its operator")
	// ErrSettings says that a change was refused. What wraps it says why.
	ErrSettings = errors.New("single sign-on was not changed")
)

const settingsName = "signon/settings"

// Settings say who may sign in, and as what. Without an issuer, nobody may.
type Settings struct {
	Provider
	Groups []Group `json:"groups"`
}

// Configured reports whether people can sign in to a store's service.
func Configured(ctx context.Context, s *store.Store) (bool, error) {
	settings, err := Read(ctx, s)
	return settings.Issuer != "", err
}

// Read returns a store's settings.
func Read(ctx context.Context, s *store.Store) (Settings, error) {
	kept, _, err := store.Read[stored.SignOn](ctx, s, settingsName)
	return settingsFrom(&kept), err
}

// SetProvider replaces the provider, and keeps the groups.
func SetProvider(ctx context.Context, s *store.Store, p Provider) (Settings, error) {
	return change(ctx, s, func(settings *Settings) (string, error) {
		settings.Provider = p.withDefaults()
		return "Set single sign-on to " + settings.describe(), settings.check()
	})
}

// TurnOff ends every sign-in from its next request on. It keeps the groups.
func TurnOff(ctx context.Context, s *store.Store) (Settings, error) {
	return change(ctx, s, func(settings *Settings) (string, error) {
		settings.Provider = Provider{}
		return "Turned single sign-on off", nil
	})
}

// Map says what a group grants, in place of whatever it granted before.
func Map(ctx context.Context, s *store.Store, group Group) (Settings, error) {
	const mostGroups = 2000
	return change(ctx, s, func(settings *Settings) (string, error) {
		settings.remove(group.Name)
		if len(settings.Groups) >= mostGroups {
			return "", fmt.Errorf("at most %d groups can be mapped", mostGroups)
		}
		settings.Groups = append(settings.Groups, group)
		slices.SortFunc(settings.Groups, func(a, b Group) int { return strings.Compare(a.Name, b.Name) })
		return fmt.Sprintf("Mapped the group %q to %s", group.Name, group.Grants()), group.check()
	})
}

// Unmap has a group grant nothing.
func Unmap(ctx context.Context, s *store.Store, name string) (Settings, error) {
	return change(ctx, s, func(settings *Settings) (string, error) {
		if !settings.remove(name) {
			return "", fmt.Errorf("no group named %q is mapped", name)
		}
		return fmt.Sprintf("Unmapped the group %q", name), nil
	})
}

func (s *Settings) remove(name string) (found bool) {
	before := len(s.Groups)
	s.Groups = slices.DeleteFunc(s.Groups, func(g Group) bool { return g.Name == name })
	return len(s.Groups) < before
}

// change applies an edit, which describes itself for the audit trail.
func change(ctx context.Context, s *store.Store, edit func(*Settings) (string, error)) (Settings, error) {
	for {
		kept, version, err := store.Read[stored.SignOn](ctx, s, settingsName)
		if err != nil {
			return Settings{}, err
		}
		settings := settingsFrom(&kept)
		detail, err := edit(&settings)
		if err != nil {
			return Settings{}, fmt.Errorf("%w: %w", ErrSettings, err)
		}
		swap := store.Swap{Name: settingsName, Old: version, Body: settings.encode()}
		_, err = audit.Swap(ctx, s, audit.Event{Action: audit.SignOn, Detail: detail}, swap)
		if !errors.Is(err, store.ErrConflict) {
			return settings, err
		}
	}
}

func (s *Settings) encode() []byte {
	kept := stored.SignOn{
		Issuer: s.Issuer, ClientID: s.ClientID, Scopes: s.Scopes, Redirect: s.Redirect,
		GroupsClaim: s.GroupsClaim, UserClaim: s.UserClaim,
	}
	for _, g := range s.Groups {
		group := stored.SignOnGroup{Name: g.Name, Role: string(g.Role), Bank: g.Bank, Consortium: g.Consortium}
		kept.Groups = append(kept.Groups, group)
	}
	return stored.Encode(&kept)
}

func settingsFrom(kept *stored.SignOn) Settings {
	client := Client{Issuer: kept.Issuer, ClientID: kept.ClientID, Scopes: kept.Scopes, Redirect: kept.Redirect}
	s := Settings{Provider{Client: client, GroupsClaim: kept.GroupsClaim, UserClaim: kept.UserClaim}, []Group{}}
	for _, g := range kept.Groups {
		s.Groups = append(s.Groups, Group{Name: g.Name, Role: access.Role(g.Role), Bank: g.Bank, Consortium: g.Consortium})
	}
	return s
}
