package check

import (
	"maps"
	"slices"

	"namesake/matching/compare"
	"namesake/matching/rules"
	"namesake/matching/score"
)

// choices are the points at which the rules steered a search.
type choices struct {
	rules *rules.Set
	// sifted holds each comparison that decided whether to follow a record.
	sifted []sifted
	// leadsCut says that there were too many leads to follow them all.
	leadsCut bool
}

type sifted struct {
	comparison compare.Comparison
	own        bool
}

// likelyOwn reports whether a record's odds earn it a second look.
func (c *Checker) likelyOwn(odds float64) bool {
	return score.Of(odds) >= (c.rules.Verdicts.Match+c.rules.Verdicts.Review)/2
}

// SearchStands reports whether this checker is sure to search as the one that made a trace did,
// so that, in a store that has not changed, ranking the trace again gives its whole answer.
func (c *Checker) SearchStands(t *Trace) bool {
	if t.choices.rules == nil {
		return true // There was nothing to search by.
	}
	then, now := &t.choices.rules.Search, &c.rules.Search
	if t.choices.leadsCut || t.Comparer.Names != c.names || t.choices.rules.Flags.CrowdPeople != c.rules.Flags.CrowdPeople ||
		then.Variants != now.Variants || !maps.Equal(then.Boosts, now.Boosts) {
		return false
	}
	if then.Cap != now.Cap && slices.ContainsFunc(t.Lookups, func(l Lookup) bool { return l.OverCap || len(l.Handles) > now.Cap }) {
		return false
	}
	if then.Net != now.Net && t.netted() > min(then.Net, now.Net) {
		return false
	}
	for i := range t.choices.sifted {
		s := &t.choices.sifted[i]
		if c.likelyOwn(c.scorer.Judge(&s.comparison, t.Comparer.Census.Records).Odds) != s.own {
			return false
		}
	}
	return true
}

// netted counts the records that were subject to the net.
func (t *Trace) netted() (n int) {
	for _, f := range t.Found {
		if !f.linked {
			n++
		}
	}
	return n
}
