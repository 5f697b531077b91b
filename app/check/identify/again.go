package identify

import (
	"maps"
	"slices"

	"namesake/matching/compare"
	"namesake/matching/rules"
)

// choices are the points at which the rules steered a search.
type choices struct {
	rules *rules.Set
	// sifted holds each comparison that decided whether a record went on or was followed.
	sifted []sifted
	// mostNetted is the narrowest net that would have taken every look-alike.
	mostNetted int
}

type sifted struct {
	comparison compare.Comparison
	likeness   likeness
}

// KeepingChoices returns a matcher whose traces can be given to SearchStands. They take more memory.
func (m *Matcher) KeepingChoices() *Matcher {
	keeping := *m
	keeping.keepsChoices = true
	return &keeping
}

// SearchStands reports whether this matcher is sure to search as the one that made a trace did, so that,
// in a store that has not changed, ranking the trace again gives the same people.
// The trace must come from a matcher that was KeepingChoices.
func (m *Matcher) SearchStands(t *Trace) bool {
	if t.choices.rules == nil {
		return true // There was nothing to search by.
	}
	then, now := &t.choices.rules.Search, &m.rules.Search
	if t.Comparer.Names != m.names || t.choices.rules.Flags != m.rules.Flags {
		return false
	}
	if then.Variants != now.Variants || then.ReadLimit != now.ReadLimit || !maps.Equal(then.Boosts, now.Boosts) {
		return false
	}
	overEitherCap := func(l Lookup) bool { return l.OverCap || len(l.Handles) > now.Cap }
	if then.Cap != now.Cap && slices.ContainsFunc(t.Lookups, overEitherCap) {
		return false
	}
	if then.Net != now.Net && t.choices.mostNetted > min(then.Net, now.Net) {
		return false
	}
	for i := range t.choices.sifted {
		s := &t.choices.sifted[i]
		if like, _ := m.likenessOf(&s.comparison, t.Comparer.Census.Records); like != s.likeness {
			return false
		}
	}
	return true
}
