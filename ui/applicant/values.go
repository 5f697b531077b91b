// Package applicant is the form on which an applicant is typed.
package applicant

import (
	"slices"
	"strings"
	"unicode"

	"namesake/matching/normalise"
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
	// These four are shown on request.
	formerName
	previousAddress
	documentType
	issuer
	// A box for each plain field comes next: see boxOf.
	firstPlain
	boxCount = firstPlain + box(record.PlainFields)
)

func boxOf(field record.PlainField) box { return firstPlain + box(field) }

// values is what the form says of one party, without its widgets.
type values struct {
	company  bool
	dayFirst bool
	text     [boxCount]string

	role record.Role
	// sharesAddress says that the party lives where the first one does.
	sharesAddress bool
	// nameInParts is how a document split the name, which holds until the box says another.
	nameInParts record.Name
	scanned     *record.Scan
}

var (
	addressBoxes = []box{street, city, state, zip}
	moreBoxes    = []box{formerName, previousAddress, documentType, issuer}
)

func (v *values) at(b box) string {
	if (b == formerName || b == previousAddress) && normalise.SaysNone(v.text[b]) {
		return ""
	}
	return strings.TrimSpace(v.text[b])
}

func (v *values) hasAny(boxes ...box) bool {
	return slices.ContainsFunc(boxes, func(b box) bool { return v.at(b) != "" })
}

func (v *values) isEmpty() bool { return strings.TrimSpace(strings.Join(v.text[:], "")) == "" }

func (v *values) applicant() record.Applicant {
	return record.Applicant{
		Role: v.role, Identity: v.identity(), Scanned: v.scanned,
		DocumentType: v.at(documentType), DocumentIssuer: v.at(issuer), DocumentExpires: v.at(expires),
	}
}

func (v *values) identity() record.Identity {
	id := record.Identity{TaxID: v.at(taxID), DayFirst: v.dayFirst}
	for field := range record.PlainFields {
		*id.List(field) = v.present(boxOf(field))
	}
	if v.company {
		id.Companies = v.present(name, formerName)
	} else {
		id.BirthDate = v.at(born)
		id.Names = v.names()
	}
	for _, address := range []record.Address{v.address(), {Line: v.at(previousAddress)}} {
		if address != (record.Address{}) {
			id.Addresses = append(id.Addresses, address)
		}
	}
	return id
}

func (v *values) present(boxes ...box) (texts []string) {
	for _, b := range boxes {
		if v.at(b) != "" {
			texts = append(texts, v.at(b))
		}
	}
	return texts
}

func (v *values) names() (names []record.Name) {
	for _, text := range v.present(name, formerName) {
		if text == v.nameInParts.String() {
			names = append(names, v.nameInParts)
		} else {
			names = append(names, record.Name{Full: text})
		}
	}
	return names
}

func (v *values) address() record.Address {
	return record.Address{Line: v.at(street), City: v.at(city), State: v.at(state), ZIP: v.at(zip)}
}

// valuesOf keeps as much of each list as the form has room for.
func valuesOf(applicant *record.Applicant) values {
	id := &applicant.Identity
	address := first(id.Addresses)
	v := values{
		company: len(id.Companies) > 0, dayFirst: id.DayFirst, role: applicant.Role, scanned: applicant.Scanned,
		nameInParts: first(id.Names),
		text: [boxCount]string{
			name: id.Title(), born: id.BirthDate, taxID: id.TaxID,
			street: address.Line, city: address.City, state: address.State, zip: address.ZIP,
			formerName: second(id.Names).String(), previousAddress: second(id.Addresses).String(),
			documentType: applicant.DocumentType, issuer: applicant.DocumentIssuer, expires: applicant.DocumentExpires,
		},
	}
	if v.company {
		v.text[formerName] = second(id.Companies)
	}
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

func second[T any](list []T) T { return first(list[min(1, len(list)):]) }
