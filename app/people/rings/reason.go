package rings

import (
	"slices"

	"namesake/app/people/links"
	"namesake/matching/words"
)

// reason says in a sentence who shares what, where and when. Banks must be those of the applications alone.
func (r *Ring) reason() string {
	who := words.Count(len(r.Applications), "application")
	if len(r.Applications) > 1 {
		who += " in " + count(countNames(r.Applications), "name")
	}
	if len(r.Banks) > 0 {
		who += " at " + count(len(r.Banks), "bank")
	}
	first, last := words.Day(r.Applications[0].At), words.Day(r.Latest())
	when := " between " + first + " and " + last
	if first == last {
		when = " on " + first
	}
	return who + when + " " + r.deeds() + r.customersClause() + "."
}

func (r *Ring) deeds() string {
	var values, deeds []string
	for _, kind := range []struct {
		links.Kind
		noun string
	}{
		{links.TaxID, "tax ID"}, {links.Document, "ID document"}, {links.Phone, "phone"}, {links.Email, "email"},
		{links.Address, "address"},
	} {
		others := slices.DeleteFunc(slices.Clone(r.Shared), func(s Shared) bool { return s.Kind != kind.Kind })
		if len(others) > 0 {
			values = append(values, count(len(others), kind.noun))
		}
	}
	switch {
	case len(values) == 0:
	case len(r.Applications) == 1:
		deeds = append(deeds, "gave "+words.List(values))
	default:
		deeds = append(deeds, "shared "+words.List(values))
	}
	if slices.ContainsFunc(r.Shared, func(s Shared) bool { return s.Kind == links.Identity }) {
		deeds = append(deeds, "gave different tax IDs for one person")
	}
	return words.JoinWith(", and ", deeds...)
}

func (r *Ring) customersClause() string {
	if len(r.Customers) == 0 {
		return ""
	}
	closed := len(slices.DeleteFunc(slices.Clone(r.Customers), func(c Customer) bool { return !c.ClosedForFraud }))
	clause := ", which leads to " + count(len(r.Customers), "customer")
	switch closed {
	case 0:
		return clause + " on file"
	case len(r.Customers):
		return clause + " closed for fraud"
	}
	return clause + " on file, " + words.Number(closed) + " of them closed for fraud"
}

// count spells out "one", which is the point of "one phone".
func count(n int, noun string) string {
	if n == 1 {
		return "one " + noun
	}
	return words.Count(n, noun)
}
