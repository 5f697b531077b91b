package compare

import (
	"namesake/matching/names"
	"namesake/matching/normalise"
)

// Kept is a comparison with one identity, and what it rested on. A check compares the form with a record when it
// searches, when it groups and when it guards against guessing, and seldom learns anything in between.
type Kept struct {
	Comparison
	with    *normalise.Identity
	names   *names.Book
	edition uint64
}

// Keep is Identities, for a caller who keeps the result beside b.
func (c *Comparer) Keep(a, b *normalise.Identity) Kept {
	return Kept{Comparison: c.Identities(a, b), with: a, names: c.Names, edition: c.Census.edition}
}

// Again is Identities, given what was kept beside b, if anything was.
func (c *Comparer) Again(a, b *normalise.Identity, kept *Kept) Comparison {
	if kept.with == a && kept.names == c.Names && kept.edition == c.Census.edition {
		return kept.Comparison
	}
	return c.Identities(a, b)
}
