// Package watchlist screens applicants against lists of people and organizations that a bank may not serve.
//
// Unlike the search for a person's records, screening must raise a hit on a name alone, so names are
// compared as bags of words in which rare words count for more, and in which differences count for less the more
// is shared. [Prepare] indexes a list once, when it is loaded, and a [Screener] then scores only the few names that
// share two words with an applicant's.
// Beside that, a name that is typed just as it is listed is always a hit, however either side was read.
package watchlist

import (
	"cmp"
	"slices"
)

// Entry is a listed person or organization, as the list words it.
type Entry struct {
	// ID is the entry's own within its list.
	ID string `json:"id"`
	// Names has the main name first.
	Names      []Name   `json:"names,omitempty"`
	Programmes []string `json:"programmes,omitempty"`
	// Born holds every birth date that the person may have.
	Born      []Birth  `json:"born,omitempty"`
	Numbers   []Number `json:"numbers,omitempty"`
	Addresses []string `json:"addresses,omitempty"`
	Remarks   string   `json:"remarks,omitempty"`
}

// Name is a name or an alias.
type Name struct {
	// Text is a whole name, as "SURNAME, Given" or in the usual order.
	Text string `json:"text"`
	// A name that is marked neither as a person's nor as an organization's is screened as both.
	Person       bool `json:"person,omitempty"`
	Organisation bool `json:"organisation,omitempty"`
	// Weak marks an alias that too many others share for it to raise a hit.
	Weak bool `json:"weak,omitempty"`
}

// Number is a passport, tax or other ID number.
type Number struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Merge adds what another row says of the same person or organization.
func (e *Entry) Merge(other *Entry) {
	e.Names = union(e.Names, other.Names)
	e.Born = union(e.Born, other.Born)
	e.Numbers = union(e.Numbers, other.Numbers)
	e.Programmes = union(e.Programmes, other.Programmes)
	e.Addresses = union(e.Addresses, other.Addresses)
	e.Remarks = cmp.Or(e.Remarks, other.Remarks)
}

// union stops looking for repeats at a length that no real entry has, to keep its time linear.
func union[T comparable](list, more []T) []T {
	const longest = 1000
	for _, value := range more {
		if len(list) > longest || !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}

// CanBeHit reports whether the entry has a name or a number that an applicant could share.
func (e *Entry) CanBeHit() bool {
	return slices.ContainsFunc(e.Names, func(n Name) bool { return !n.Weak && len(n.bags()) > 0 }) ||
		slices.ContainsFunc(e.Numbers, func(n Number) bool { return !n.Unusable() })
}

// bags reads a name as the kind that the list says it is, or else as both kinds.
func (n Name) bags() (bags []bag) {
	for _, text := range namesIn(n.Text) {
		if n.Person {
			bags = addBags(bags, readAsPerson(text))
		} else if !n.Organisation {
			bags = addBags(bags, readAsPossiblePerson(text))
		}
		if n.Organisation || !n.Person {
			bags = addBags(bags, readAsCompany(text))
		}
	}
	return bags
}
