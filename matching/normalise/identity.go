// Package normalise turns values as they were written into values that can be compared.
//
// Words come out as lower-case ASCII letters and digits. A value that is missing, unreadable or
// typed only to get past a required box comes out as its zero value, which means unknown.
// Nothing here depends on a clock, a rule set or a nickname, so search keys never do.
package normalise

import (
	"reflect"
	"slices"

	"namesake/matching/record"
)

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
	// the rest are not, or the company that a doubtful name may be. They are screened. See also AsHolder.
	Others *Identity
	// untyped is a name that was written whole and read as a person's, though nothing said that it is one.
	untyped string
	// givesSSN says that an untyped name came with a tax ID that is written as only an SSN is.
	givesSSN bool
}

// GivesSSN reports whether a name of unknown kind came with a tax ID written as 531-27-6408.
func (id *Identity) GivesSSN() bool { return id.givesSSN }

// Equal reports whether two identities read the same, however each was written.
func (id *Identity) Equal(other *Identity) bool {
	one, two := *id, *other
	one.untyped, two.untyped = "", ""
	one.givesSSN, two.givesSSN = false, false
	return reflect.DeepEqual(one, two)
}

// AsCompanies returns how a name of unknown kind reads if it is a company's, or nothing if its kind is known.
func (id *Identity) AsCompanies() []Company {
	if id.untyped == "" || len(id.Companies) > 0 {
		return nil
	}
	r := newReader(len(id.untyped))
	return r.appendCompanies(nil, id.untyped)
}

// JointHolders returns the names of a joint account's holders after the first.
func (id *Identity) JointHolders() []Name {
	if id.Others == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(id.Others.Names), func(n Name) bool { return !n.Joint })
}

// AsHolder returns what a joint account says of one of its later holders. The birth date and the ID numbers are
// the first holder's, or nobody knows whose.
func (id *Identity) AsHolder(holder Name) Identity {
	return Identity{Names: []Name{holder}, Addresses: id.Addresses, Phones: id.Phones, Emails: id.Emails}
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
	// Mrs says that the title was that, which may stand before a husband's name.
	Mrs bool
	// Bracketed says that the name was made of another and a word in brackets, and so may be nobody's.
	Bracketed bool
	// Joint says that one of the Others holds the account too, and does not merely act for its holder or benefit.
	Joint bool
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
	// Subunit is a second unit: the 5 of Suite 200, Room 5.
	Building, Floor, Unit, Subunit string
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
