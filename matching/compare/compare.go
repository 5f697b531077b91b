// Package compare says how well two identities agree, field by field, and how easily a stranger
// would agree as well. It weighs nothing: that is the job of package score.
//
// Every comparison is symmetric.
package compare

import (
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Finding is how one field of two identities agrees.
type Finding struct {
	Level Level
	// A and B say which of each side's values were closest.
	A, B uint8
	// Equal says that two vague values, such as initials, are written alike.
	Equal bool
	// TurnedA and TurnedB say which sides have the surname first.
	TurnedA, TurnedB bool
	// Crowded says that many unrelated people hold the value.
	Crowded bool
	// Repeated says that, between two groups of records, each side gives its value more than once.
	Repeated bool
	// OfMan says that two surnames differ beside a man's first name, so that no marriage explains it.
	OfMan bool
	// Share is the part of the population that holds the value, or 0 where it is an ordinary one.
	Share float32
}

// Swapped reports whether just one side has first and last name the wrong way round.
func (f *Finding) Swapped() bool { return f.TurnedA != f.TurnedB }

// Similarity runs from 0, for different values, to 1.
func (f *Finding) Similarity() float64 {
	if f.Equal {
		return 1
	}
	return f.Level.Similarity()
}

// Comparison holds a finding for each field.
type Comparison [Fields]Finding

// Comparer compares identities within one store.
type Comparer struct {
	Names  *names.Book
	Census Census
}

// Identities compares two identities.
func (c *Comparer) Identities(a, b *normalise.Identity) Comparison {
	var found Comparison
	found[TaxID].Level = TaxIDs(a.TaxID, b.TaxID)
	found[TaxID].Equal = found[TaxID].Level == LastFour && a.TaxID == b.TaxID
	found[BirthDate] = birthFinding(a.Born, b.Born)
	found[Address] = closest(Address, a.Addresses, b.Addresses, Addresses)
	if address := &found[Address]; address.Level == SameZIP || address.Level == SameCity {
		address.Equal = a.Addresses[address.A] == b.Addresses[address.B]
	}
	for plain := range record.PlainFields {
		how := &plainComparisons[plain]
		found[how.field] = closest(how.field, *a.List(plain), *b.List(plain), how.level)
	}
	c.compareNames(&found, a.Names, b.Names)
	if last := &found[LastName]; last.Level == Different && found[FirstName].Level.Agrees() {
		one, other := &a.Names[last.A], &b.Names[last.B]
		if spellsSurname(a.Emails, one, other) || spellsSurname(b.Emails, other, one) {
			last.Level = InEmail
		}
	}
	c.compareCompanies(&found, a, b)
	c.Census.markCrowds(&found, a, b)
	return found
}

// closest compares every value of one side with every value of the other.
func closest[T any](field Field, as, bs []T, level func(a, b *T) Level) Finding {
	var best Finding
	for i := range as {
		for j := range bs {
			if l := level(&as[i], &bs[j]); field.Outranks(l, best.Level) {
				best = Finding{Level: l, A: uint8(i), B: uint8(j)}
			}
		}
	}
	return best
}
