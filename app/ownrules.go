package app

import (
	"context"
	"fmt"

	"namesake/app/logs/audit"
	"namesake/matching/rules"
	"namesake/store"
)

// ownRulesName holds what CheckOptions.Rules would. It is absent while the store follows the default.
const ownRulesName = "rules/own"

// UseRules implements Rules.
func (d *desk) UseRules(ctx context.Context, nameOrText string) error {
	if d.offline() {
		return d.readOnly()
	}
	set, err := rules.Resolve(nameOrText)
	if err != nil {
		return fmt.Errorf("rule set: %w", err)
	}
	swap := store.Swap{Name: ownRulesName, Old: store.AnyVersion}
	if nameOrText != "" && nameOrText != rules.Default {
		// Written out whole, the set no longer depends on the defaults of whichever desk reads it.
		swap.Body = []byte(set.TOML())
	}
	event := audit.Event{
		Action: audit.Rules,
		Detail: fmt.Sprintf("Put the %s rules (%s) to use, matching at %g", set.Name, set.Fingerprint(), set.Verdicts.Match),
	}
	defer d.ownRules.distrust()
	_, err = audit.Swap(ctx, d.store, event, swap)
	return err
}
