package approval

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/app/serve/signon"
	"namesake/store"
	"namesake/store/stored"
)

const (
	accountSpace = "account/"
	// AbsentAfter is how long an account counts as a user after it last worked on the store.
	AbsentAfter = 30 * 24 * time.Hour
	noteEvery   = 24 * time.Hour
)

// IsShared reports whether a store has more than one user. The users are the people whose tokens are in force, and
// the system's accounts that have lately worked on the store itself. Those of one name are one person.
// With sign-on, any number of people may get in.
func IsShared(ctx context.Context, s *store.Store) (bool, error) {
	if access.From(ctx).Role == access.Owner {
		if err := noteAccount(ctx, s); err != nil {
			return false, err
		}
	}
	if signsOn, err := signon.Configured(ctx, s); err != nil || signsOn {
		return signsOn, err
	}
	users := map[string]bool{}
	grants, err := access.List(ctx, s)
	if err != nil {
		return false, err
	}
	for _, grant := range grants {
		if grant.Role != access.Loader && grant.Role != access.Monitor && time.Now().Before(grant.Expires) {
			users[strings.ToLower(grant.User)] = true
		}
	}
	for account, err := range store.ReadAll[stored.SystemAccount](ctx, s, accountSpace) {
		if err != nil {
			return false, err
		}
		if time.Since(account.Seen.Read()) < AbsentAfter {
			users[strings.ToLower(account.User)] = true
		}
	}
	return len(users) > 1, nil
}

// Presence tells a store, once a day, that this process's account works on it. The zero Presence is ready.
type Presence struct{ noted atomic.Int64 }

// Note is for work that a person does with the store's secret. It fails nothing, and tries again with the next.
func (p *Presence) Note(ctx context.Context, s *store.Store) {
	if time.Since(time.Unix(p.noted.Load(), 0)) > noteEvery && noteAccount(ctx, s) == nil {
		p.noted.Store(time.Now().Unix())
	}
}

// noteAccount takes the name from the operating system, never from anything that was typed or sent.
func noteAccount(ctx context.Context, s *store.Store) error {
	system, err := caller.SystemUser()
	if err != nil {
		return err
	}
	name := accountSpace + s.IDOf("account", system.Username).String()
	account, _, err := store.Read[stored.SystemAccount](ctx, s, name)
	if err != nil || time.Since(account.Seen.Read()) < noteEvery {
		return err
	}
	account = stored.SystemAccount{User: system.Username, Seen: stored.TimeOf(time.Now())}
	_, err = s.Swap(ctx, name, store.AnyVersion, stored.Encode(&account))
	return err
}
