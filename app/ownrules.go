package app

import (
	"context"
	"fmt"
	"sync"
	"time"

	"namesake/app/audit"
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

// UseRules implements Tuning.
func (d *desk) UseRules(ctx context.Context, nameOrText string) error {
	set, err := rules.Resolve(nameOrText)
	if err != nil {
		return fmt.Errorf("rule set: %w", err)
	}
	old, err := d.store.Version(ctx, ownRulesName)
	if err != nil {
		return err
	}
	swap := store.Swap{Name: ownRulesName, Old: old}
	if nameOrText != "" && nameOrText != rules.Default {
		// Written out whole, the set no longer depends on the defaults of whichever desk reads it.
		swap.Body = []byte(set.TOML())
	}
	defer d.ownRules.distrust()
	if _, err = d.store.Swap(ctx, swap.Name, swap.Old, swap.Body); err != nil {
		return err
	}
	return audit.Record(ctx, d.store, audit.Rules, fmt.Sprintf("Put rule set %s (%s) to use", set.Name, set.Fingerprint()))
}
