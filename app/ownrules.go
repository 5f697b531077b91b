package app

import (
	"context"
	"fmt"
	"sync"
	"time"

	"namesake/app/audit"
	"namesake/app/caller"
	"namesake/matching/rules"
	"namesake/store"
)

const (
	// ownRulesName holds what CheckOptions.Rules would. It is absent while the store follows the default.
	ownRulesName = "rules/own"
	// Asking a cluster takes a round trip, which one check in each such span pays for all the others.
	ownRulesTrusted = time.Second
)

// ownRules remembers the store's own rule set.
type ownRules struct {
	mu      sync.Mutex
	asked   time.Time
	version store.Version
	text    string
}

func (o *ownRules) get(ctx context.Context, s *store.Store) (string, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	now := time.Now()
	if now.Sub(o.asked) < ownRulesTrusted {
		return o.text, nil
	}
	version, err := s.Version(ctx, ownRulesName)
	if err != nil {
		return "", err
	}
	if version != o.version {
		value, err := s.Value(ctx, ownRulesName)
		if err != nil {
			return "", err
		}
		o.version, o.text = value.Version, string(value.Body)
	}
	o.asked = now
	return o.text, nil
}

func (o *ownRules) distrust() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.asked = time.Time{}
}

// UseRules implements Rules.
func (d *desk) UseRules(ctx context.Context, nameOrText string) error {
	if d.offline() {
		return ErrReplica
	}
	set, err := rules.Resolve(nameOrText)
	if err != nil {
		return fmt.Errorf("rule set: %w", err)
	}
	who, err := caller.From(ctx)
	if err != nil {
		return err
	}
	swap := store.Swap{Name: ownRulesName, Old: store.AnyVersion}
	if nameOrText != "" && nameOrText != rules.Default {
		// Written out whole, the set no longer depends on the defaults of whichever desk reads it.
		swap.Body = []byte(set.TOML())
	}
	event := audit.Event{
		At: time.Now(), Caller: who, Action: audit.Rules,
		Detail: fmt.Sprintf("Put the %s rules (%s) to use, matching at %g", set.Name, set.Fingerprint(), set.Verdicts.Match),
	}
	defer d.ownRules.distrust()
	_, err = d.store.Commit(ctx, store.Write{Entries: []store.Entry{event.Entry()}, Swaps: []store.Swap{swap}})
	return err
}
