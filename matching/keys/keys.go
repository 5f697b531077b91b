// Package keys turns an identity into the search keys under which it is filed and looked up.
//
// A key is selective: a tax ID, a phone, or a pair such as birth date and surname sound. There are
// enough pairs that two mistakes on a form do not hide a record. Filed keys depend on no rule and
// no nickname; those are applied to the form, when it is looked up.
package keys

import "strings"

// Scheme names the keys and the normaliser behind them. A store filed under another scheme
// is re-keyed before it answers.
const Scheme = "keys-1"

// Kind says what a key is made of.
type Kind uint8

// The kinds of key. Their numbers are part of the Scheme.
const (
	TaxID Kind = iota
	Document
	Phone
	Email
	Address
	StreetAndName
	BirthAndName
	BirthAndInitials
	BirthAndZIP
	BirthAndLastFour
	LastFourAndName
	ZIPAndName
	Name
	NameSound
	// Kinds is how many kinds there are.
	Kinds
)

var kindNames = [Kinds]string{
	"tax_id", "document", "phone", "email", "address", "street_and_name", "birth_and_name", "birth_and_initials",
	"birth_and_zip", "birth_and_last_four", "last_four_and_name", "zip_and_name", "name", "name_sound",
}

// String returns the kind's name in a rule set.
func (k Kind) String() string { return kindNames[k] }

// Shared reports whether the key is one whole value, such as a phone, that links whoever shares it.
func (k Kind) Shared() bool { return k <= Address }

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
