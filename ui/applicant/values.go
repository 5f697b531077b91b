// Package applicant is the form on which an applicant is typed.
package applicant

import (
	"slices"
	"strings"
	"unicode"

	"namesake/matching/record"
)

// box is a place on the form.
type box int

const (
	name box = iota
	born
	taxID
	street
	city
	state
	zip
	expires
	// A box for each plain field comes next: see boxOf.
	firstPlain
	boxCount = firstPlain + box(record.PlainFields)
)

func boxOf(field record.PlainField) box { return firstPlain + box(field) }

// values is what the form says, without its widgets.
type values struct {
	company  bool
	dayFirst bool
	text     [boxCount]string
}

func (v *values) at(b box) string { return strings.TrimSpace(v.text[b]) }

func (v *values) applicant() record.Applicant {
	return record.Applicant{Identity: v.identity(), DocumentExpires: v.at(expires)}
}

func (v *values) identity() record.Identity {
	list := func(b box) []string {
		if v.at(b) == "" {
			return nil
		}
		return []string{v.at(b)}
	}
	id := record.Identity{TaxID: v.at(taxID), DayFirst: v.dayFirst}
	for field := range record.PlainFields {
		*id.List(field) = list(boxOf(field))
	}
	if v.company {
		id.Companies = list(name)
	} else {
		id.BirthDate = v.at(born)
		if v.at(name) != "" {
			id.Names = []record.Name{{Full: v.at(name)}}
		}
	}
	address := record.Address{Line: v.at(street), City: v.at(city), State: v.at(state), ZIP: v.at(zip)}
	if address != (record.Address{}) {
		id.Addresses = []record.Address{address}
	}
	return id
}

// valuesOf keeps the first of each list, which is all that the form has room for.
func valuesOf(applicant *record.Applicant) values {
	id := &applicant.Identity
	address := first(id.Addresses)
	v := values{company: len(id.Companies) > 0, dayFirst: id.DayFirst, text: [boxCount]string{
		name: id.Title(), born: id.BirthDate, taxID: id.TaxID, expires: applicant.DocumentExpires,
		street: address.Line, city: address.City, state: address.State, zip: address.ZIP,
	}}
	for field := range record.PlainFields {
		v.text[boxOf(field)] = first(*id.List(field))
	}
	return v
}

// onOneLine puts semicolons between pasted lines. Fyne would put spaces, and so make one name of two.
func onOneLine(pasted string) string {
	lines := strings.FieldsFunc(strings.TrimSpace(pasted), func(r rune) bool { return r == '\n' || r == '\r' })
	return strings.Join(lines, "; ")
}

// starred hides all but the last four digits and moves nothing, so that a digit too few or too many still shows.
func starred(taxID string) string {
	const shown = 4
	runes, digits := []rune(taxID), 0
	for i, r := range slices.Backward(runes) {
		if unicode.IsDigit(r) {
			digits++
			if digits > shown {
				runes[i] = '*'
			}
		}
	}
	return string(runes)
}

func first[T any](list []T) (value T) {
	if len(list) > 0 {
		value = list[0]
	}
	return value
}
