package check

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"namesake/app/check/identify"
	"namesake/matching/rules"
	"namesake/matching/watchlist"
)

// Watchlists returns the lists that a check screens against.
func (c *Checker) Watchlists(ctx context.Context) ([]*watchlist.List, error) {
	return c.watchlists.Lists(ctx, c.store)
}

// Matcher returns the matcher for the rule set and aliases of some options, with the store's watchlists.
func (c *Checker) Matcher(ctx context.Context, options Options) (*identify.Matcher, error) {
	if options.Rules == "" {
		own, err := c.ownRules.Get(ctx, c.store)
		if err != nil {
			return nil, err
		}
		options.Rules = own.TOML
	}
	lists, err := c.Watchlists(ctx)
	if err != nil {
		return nil, err
	}
	matcher, err := c.matchers.get(options.Rules, options.Aliases)
	if err != nil {
		return nil, err
	}
	return matcher.Screening(lists), nil
}

// matcherCache keeps the last matcher, since a desk nearly always asks for the same one again.
type matcherCache struct {
	mu      sync.Mutex
	rules   string
	aliases [][2]string
	last    *identify.Matcher
}

func (c *matcherCache) get(nameOrText string, aliases [][2]string) (*identify.Matcher, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.last != nil && c.rules == nameOrText && slices.Equal(c.aliases, aliases) {
		return c.last, nil
	}
	set, err := rules.Resolve(nameOrText)
	if err != nil {
		return nil, fmt.Errorf("rule set: %w", err)
	}
	c.rules, c.aliases = nameOrText, slices.Clone(aliases)
	c.last = identify.New(set, aliases)
	return c.last, nil
}
