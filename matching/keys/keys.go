// Package keys turns an identity into the search keys under which it is filed and looked up.
//
// A key is selective: a tax ID, a phone, or a pair such as birth date and surname sound. There are
// enough pairs that two mistakes on a form do not hide a record. Filed keys depend on no rule and
// no nickname; those are applied to the form, when it is looked up.
package keys

import (
	"slices"
	"strings"

	"namesake/matching/record"
)

// Scheme names the keys and the normalizer behind them. A store filed under another scheme
// is re-keyed before it answers.
const Scheme = "keys-4"

// Kind says what a key is made of.
type Kind uint8

// The kinds of key. Stores keep these numbers, so none is ever changed or used again, and their order means nothing.
const (
	TaxID            Kind = 0
	Document         Kind = 1
	Phone            Kind = 2
	Email            Kind = 3
	Address          Kind = 4
	StreetAndName    Kind = 5
	BirthAndName     Kind = 6
	BirthAndInitials Kind = 7
	BirthAndZIP      Kind = 8
	BirthAndLastFour Kind = 9
	LastFourAndName  Kind = 10
	ZIPAndName       Kind = 11
	Name             Kind = 12
	NameSound        Kind = 13
	// Subject names the very record or form that a note is about. No record is filed under it.
	Subject Kind = 14
	// UndatedName finds a record with no birth date by a mistyped name. Only the wider look seeks it.
	UndatedName Kind = 15
	// AlteredIdentity finds a record with a bad history, though every detail on the form is a little off.
	AlteredIdentity Kind = 16
)

// kindNames lists every kind, so two with one number do not compile.
var kindNames = [...]string{
	TaxID:            "tax_id",
	Document:         "document",
	Phone:            "phone",
	Email:            "email",
	Address:          "address",
	StreetAndName:    "street_and_name",
	BirthAndName:     "birth_and_name",
	BirthAndInitials: "birth_and_initials",
	BirthAndZIP:      "birth_and_zip",
	BirthAndLastFour: "birth_and_last_four",
	LastFourAndName:  "last_four_and_name",
	ZIPAndName:       "zip_and_name",
	Name:             "name",
	NameSound:        "name_sound",
	Subject:          "subject",
	UndatedName:      "undated_name",
	AlteredIdentity:  "altered_identity",
}

// KindLimit is above every kind's number, for arrays that a kind indexes.
const KindLimit = len(kindNames)

// BoostedKinds returns the kinds to which a rule set gives a boost.
func BoostedKinds() []Kind {
	var kinds []Kind
	for number, name := range kindNames {
		if kind := Kind(number); name != "" && kind != Subject && kind != UndatedName && kind != AlteredIdentity {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// String returns the kind's name in a rule set.
func (k Kind) String() string { return kindNames[k] }

// Shared reports whether the key is one whole value, such as a phone, that links whoever shares it.
func (k Kind) Shared() bool {
	return k == TaxID || k == Address || slices.ContainsFunc(plainKeys[:], func(p plainKey) bool { return p.kind == k })
}

// IsIDNumber reports whether the key is a number that was issued to one person.
func (k Kind) IsIDNumber() bool { return k == TaxID || k == Document }

// ReachesSomeone reports whether the key is a phone or an email, which whoever gives it must be able to answer.
func (k Kind) ReachesSomeone() bool { return k == Phone || k == Email }

// Noun is what a reason calls a shared value of this kind.
func (k Kind) Noun() string {
	switch k {
	case TaxID:
		return "tax ID"
	case Document:
		return "ID document"
	}
	return k.String()
}

// plainKey says how the values of a plain field are filed.
type plainKey struct {
	kind Kind
	// A value shorter than this is shared by chance, and is not filed.
	shortest int
	// Only so many characters at a value's end are filed, unless that is zero.
	ending int
}

var plainKeys = [record.PlainFields]plainKey{
	record.Document: {kind: Document, shortest: 4},
	// A phone's end is the same with or without a country code.
	record.Phone: {kind: Phone, shortest: 8, ending: 10},
	record.Email: {kind: Email},
}

// OfPlain returns the key of a value of a plain field.
func OfPlain(field record.PlainField, value string) Key {
	how := &plainKeys[field]
	if how.ending > 0 {
		value = lastDigits(value, how.ending)
	}
	return Key{Kind: how.kind, A: value}
}

// NameAlone reports whether the key holds nothing but a name.
func (k Kind) NameAlone() bool { return k == Name || k == NameSound }

// Key is a selective value, or a pair or trio of values that are selective together.
type Key struct {
	Kind    Kind
	A, B, C string
}

// AppendBytes appends the bytes that identify the key.
func (k Key) AppendBytes(b []byte) []byte {
	b = append(b, byte(k.Kind))
	b = append(append(b, k.A...), 0)
	b = append(append(b, k.B...), 0)
	return append(b, k.C...)
}

// String returns the key's values, with a tax ID cut to its last four digits.
func (k Key) String() string {
	if k.Kind == TaxID {
		return "…" + lastDigits(k.A, 4)
	}
	return strings.Join(strings.Fields(k.A+" "+k.B+" "+k.C), " + ")
}

func lastDigits(digits string, n int) string { return digits[max(0, len(digits)-n):] }
