// Package names knows which given names stand for one another, how common a name is, and who bears it.
// Every name that goes in or comes out is one word of lower-case ASCII.
package names

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
)

// Sex is who bears a given name.
type Sex uint8

// Either is for names that both sexes use, and for unknown ones.
const (
	Either Sex = iota
	Female
	Male
)

// The shares of unlisted names: about the median for a person whose name is rarer than the tables go.
const (
	unlistedGivenShare  = 1e-5
	unlistedFamilyShare = 5e-6
)

// Book is a set of name tables. It is safe for concurrent use, and the slices that it returns are shared.
type Book struct {
	places       map[string]place
	entries      []entry
	familyShares map[string]float64
	// familySpellings are the other romanizations of a surname.
	familySpellings map[string][]string
	// kin is worked out for a name when it is first asked for, because a run meets few of them.
	kin []atomic.Pointer[kin]
}

// place is a given name's index in a Book.
type place int32

// entry is what the tables say of a given name outright.
type entry struct {
	name                         string
	spellings, formal, nicknames []place
	// shares are of the whole population, by the bearer's sex.
	shares [Male + 1]float64
	// borneBy is whether the tables of nicknames and spellings file the name under each sex.
	borneBy [Male + 1]bool
	// isPet says that it is mostly a pet name, which stands for no formal one: Buddy.
	isPet bool
}

func (e *entry) share() float64 { return e.shares[Female] + e.shares[Male] }

var builtin = sync.OnceValue(readTables)

// Builtin returns the tables that ship with Namesake.
func Builtin() *Book { return builtin() }

// With returns a book that also knows each pair of a name and its alias.
func (b *Book) With(aliases [][2]string) *Book {
	if len(aliases) == 0 {
		return b
	}
	more := &Book{places: maps.Clone(b.places), familyShares: b.familyShares, familySpellings: b.familySpellings}
	more.entries = append(make([]entry, 0, len(b.entries)+len(aliases)), b.entries...)
	for i := range more.entries {
		// Clipped, so that an append cannot write into the other book's lists.
		e := &more.entries[i]
		e.formal, e.nicknames = slices.Clip(e.formal), slices.Clip(e.nicknames)
	}
	for _, pair := range aliases {
		if pair[0] != "" && pair[1] != "" && pair[0] != pair[1] {
			more.addNickname(more.enter(pair[0]), more.enter(pair[1]))
		}
	}
	more.kin = make([]atomic.Pointer[kin], len(more.entries))
	return more
}

// IsGiven reports whether the name is a known given name or nickname.
func (b *Book) IsGiven(name string) bool {
	_, known := b.places[name]
	return known
}

// MayBePet reports whether a name could be anyone's, as Buddy and Red are. So could one that no table lists.
func (b *Book) MayBePet(name string) bool {
	at, known := b.places[name]
	return !known || b.entries[at].isPet
}

// GivenShare is roughly the share of people in the United States who have this given name.
func (b *Book) GivenShare(name string) float64 {
	if at, known := b.places[name]; known {
		return b.kinOf(at).share
	}
	return unlistedGivenShare
}

// FamilyShare is roughly the share of people in the United States who have this surname.
func (b *Book) FamilyShare(name string) float64 {
	return max(b.familyShares[name], unlistedFamilyShare)
}

// FamilySpellings returns the other ways in which a surname is romanized: Chang and Cheung for Zhang.
func (b *Book) FamilySpellings(name string) []string { return b.familySpellings[name] }

// Sex says who bears the name. A nickname is borne by whoever bears its formal names.
func (b *Book) Sex(name string) Sex {
	if at, known := b.places[name]; known {
		return b.kinOf(at).sex
	}
	return Either
}

func (b *Book) enter(name string) place {
	at, known := b.places[name]
	if !known {
		at = place(len(b.entries))
		b.places[name] = at
		b.entries = append(b.entries, entry{name: name})
	}
	return at
}

func (b *Book) addNickname(formal, nickname place) {
	b.entries[formal].nicknames = append(b.entries[formal].nicknames, nickname)
	b.entries[nickname].formal = append(b.entries[nickname].formal, formal)
}
