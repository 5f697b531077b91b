// Package normalise turns values as they were written into values that can be compared.
//
// Words come out as lower-case ASCII letters and digits. A value that is missing, unreadable or
// typed only to get past a required box comes out as its zero value, which means unknown.
// Nothing here depends on a clock, a rule set or a nickname, so search keys never do.
package normalise

import "namesake/matching/record"

// Identity is a record.Identity in comparable form. Its lists hold known values only, each once.
type Identity struct {
	Names     []Name
	Companies []Company
	Born      Date
	TaxID     TaxID
	// Documents are letters and digits only.
	Documents []string
	Addresses []Address
	// Phones are digits: ten for North America, seven for a local number, otherwise as dialed
	// without the 00, 011 or 0 in front.
	Phones []string
	Emails []string
	// Others are whom else a name may speak of: a joint account's later holders, whose birth date and tax ID
	// the rest are not, or the company that a doubtful name may be. They are screened, and never matched on.
	Others *Identity
}

// List returns where an identity holds the values of a plain field.
func (id *Identity) List(f record.PlainField) *[]string {
	return [record.PlainFields]*[]string{
		record.Document: &id.Documents, record.Phone: &id.Phones, record.Email: &id.Emails,
	}[f]
}

// HasPlainValues reports whether any plain field has a value.
func (id *Identity) HasPlainValues() bool {
	for field := range record.PlainFields {
		if len(*id.List(field)) > 0 {
			return true
		}
	}
	return false
}

// Name is a person's name without titles and credentials.
type Name struct {
	// Given is one word; a single letter is an initial.
	Given string
	// Middle holds the other words before the surname. Where a name was written whole,
	// they may really be the start of a double surname.
	Middle []string
	// Family holds each part of a surname, with particles joined on: "de la Cruz-O'Neil" is delacruz, oneil.
	Family []string
	// Generation is sr, jr, ii, iii, iv or v.
	Generation string
	// Romanised says that the name was written in another script, so its spelling is approximate.
	Romanised bool
}

// Company is a company's name, apart from its legal form.
type Company struct {
	// Words has initials joined ("K-T-R" is ktr), abbreviations spelled one way, and no "the" or "and".
	Words []string
	// Form is the usual short spelling, such as llc or inc.
	Form string
}

// Date is a day of the calendar. The zero Date is unknown.
type Date struct {
	Year, Month, Day int
	// ShortYear says that only two digits of the year were written, so the century is a guess.
	ShortYear bool
}

// TaxIDKind says what a tax ID turned out to be.
type TaxIDKind uint8

// The kinds of tax ID.
const (
	NoTaxID TaxIDKind = iota
	SSN
	ITIN
	EIN
	LastFour
	// NeverIssued numbers keep their digits, since most are a typo of a real one.
	NeverIssued
	// Placeholder numbers have no digits: they say nothing of who someone is.
	Placeholder
)

// TaxID is nine digits, or the last four.
type TaxID struct {
	Digits string
	Kind   TaxIDKind
}

// Address is a place, with any part possibly unknown.
type Address struct {
	// Number is the house number.
	Number string
	// Street is the street's name run together, without its type or direction: "N. St. Ebba Street" is saintebba.
	Street string
	// StreetType and Direction are the postal abbreviations, such as ave and ne.
	StreetType, Direction string
	Unit                  string
	// Box is a post-office, rural or military box, such as po917 or psc731box4086.
	Box string
	// Extra holds what else the line says, such as a building's name, run together.
	Extra string
	// City is run together; State is a postal code where it names a US state; ZIP is five digits
	// in the US and the postal code's letters and digits elsewhere.
	City, State, ZIP string
}

// HasLine reports whether the address has a street or a box, and is not just a town.
func (a Address) HasLine() bool { return a.Street != "" || a.Box != "" }
