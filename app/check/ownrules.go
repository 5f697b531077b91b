package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"namesake/app/logs/audit"
	"namesake/matching/rules"
	"namesake/store"
	"namesake/store/stored"
)

// ownRulesName is absent until a rule set is first put to use.
const ownRulesName = "rules/own"

// RulesTrial is how long a rule set is on trial once it is put to use.
const RulesTrial = 14 * 24 * time.Hour

// ErrNoEarlierRules says that there is no rule set to put back.
var ErrNoEarlierRules = errors.New("there are no earlier rules to put back: only the latest change can be undone")

// RuleSetName names a rule set.
type RuleSetName struct {
	Name        string `json:"rules"`
	Fingerprint string `json:"fingerprint"`
}

func nameOf(set *rules.Set) RuleSetName { return RuleSetName{set.Name, set.Fingerprint()} }

// String names the set in a sentence.
func (n RuleSetName) String() string { return "the " + n.Name + " rules (" + n.Fingerprint + ")" }

// OwnRules names the store's rule set, and the one that can be put back, if any.
type OwnRules struct {
	RuleSetName
	Earlier *RuleSetName `json:"earlier,omitempty"`
	// UndoAlone says that the rules in use are on trial and the earlier ones passed theirs, so one person may put
	// those back.
	UndoAlone bool `json:"undo_alone,omitempty"`
}

// PermitRules is asked before the set of a name or a text replaces another, and stops that with its error.
type PermitRules func(nameOrText string, next, inUse *rules.Set, version store.Version) error

// UseRules makes a rule set, given as in Options.Rules, the store's own. Other desks follow within a second.
func (c *Checker) UseRules(ctx context.Context, nameOrText string) error {
	return c.UseRulesIf(ctx, nameOrText, func(string, *rules.Set, *rules.Set, store.Version) error { return nil })
}

// UseRulesIf is UseRules for a change that may not be permitted.
func (c *Checker) UseRulesIf(ctx context.Context, nameOrText string, permit PermitRules) error {
	set, err := rules.Resolve(nameOrText)
	if err != nil {
		return fmt.Errorf("rule set: %w", err)
	}
	own, version, err := store.Read[stored.Rules](ctx, c.store, ownRulesName)
	if err != nil {
		return err
	}
	inUse, err := rules.Resolve(own.TOML)
	if err != nil {
		return err
	}
	if set.TOML() != inUse.TOML() {
		if err := permit(nameOrText, set, inUse, version); err != nil {
			return err
		}
		// Going back to the earlier rules is putting them back, after which those that were left cannot be.
		earlier, err := rules.Resolve(own.Earlier)
		goesBack := own.CanPutBack && err == nil && earlier.TOML() == set.TOML()
		own.Earlier, own.CanPutBack = own.TOML, !goesBack
		own.EarlierPassedTrial, own.Since = !isOnTrial(own), stored.TimeOf(time.Now())
	}
	own.TOML = ""
	if nameOrText != "" && nameOrText != rules.Default {
		// Written out whole, the set no longer depends on the defaults of whichever desk reads it.
		own.TOML = set.TOML()
	}
	return c.saveRules(ctx, own, version, fmt.Sprintf("Put %s to use, matching at %g", nameOf(set), set.Verdicts.Match))
}

func isOnTrial(own stored.Rules) bool { return time.Since(own.Since.Read()) < RulesTrial }

// PutRulesBack returns to the rule set that was in use before this one. What it leaves cannot be put back in turn.
// Unless [OwnRules.UndoAlone] is set, it is a change like any other, since the earlier rules may be the bad ones.
func (c *Checker) PutRulesBack(ctx context.Context, permit PermitRules) (OwnRules, error) {
	own, version, err := store.Read[stored.Rules](ctx, c.store, ownRulesName)
	if err != nil {
		return OwnRules{}, err
	}
	named, err := nameRules(own)
	if err != nil {
		return OwnRules{}, err
	}
	if named.Earlier == nil {
		return OwnRules{}, ErrNoEarlierRules
	}
	restored := OwnRules{RuleSetName: *named.Earlier}
	if !named.UndoAlone {
		return restored, c.UseRulesIf(ctx, cmp.Or(own.Earlier, rules.Default), permit)
	}
	detail := fmt.Sprintf("Put back %s, in place of %s", named.Earlier, named.RuleSetName)
	return restored, c.saveRules(ctx, stored.Rules{TOML: own.Earlier}, version, detail)
}

// OwnRules names the rules in use.
func (c *Checker) OwnRules(ctx context.Context) (OwnRules, error) {
	own, _, err := store.Read[stored.Rules](ctx, c.store, ownRulesName)
	if err != nil {
		return OwnRules{}, err
	}
	return nameRules(own)
}

func nameRules(own stored.Rules) (named OwnRules, _ error) {
	inUse, err := rules.Resolve(own.TOML)
	if err != nil {
		return named, err
	}
	named.RuleSetName = nameOf(inUse)
	if !own.CanPutBack {
		return named, nil
	}
	earlier, err := rules.Resolve(own.Earlier)
	if err != nil {
		return named, err
	}
	named.Earlier, named.UndoAlone = new(nameOf(earlier)), isOnTrial(own) && own.EarlierPassedTrial
	return named, nil
}

func (c *Checker) saveRules(ctx context.Context, own stored.Rules, old store.Version, detail string) error {
	defer c.ownRules.Forget()
	swap := store.Swap{Name: ownRulesName, Old: old, Body: stored.Encode(own)}
	_, err := audit.Swap(ctx, c.store, audit.Event{Action: audit.Rules, Detail: detail}, swap)
	return err
}
