package compare

import (
	"slices"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Field is a part of an identity that is compared as one.
type Field uint8

// The fields, in the order of a breakdown.
const (
	TaxID Field = iota
	Document
	BirthDate
	Company
	FirstName
	MiddleName
	LastName
	Suffix
	Address
	Phone
	Email
	// Fields is how many fields there are.
	Fields
)

// role says what a field tells about someone.
type role uint8

const (
	namePart role = iota
	birth
	idNumber
	// contact fields change when someone moves.
	contact
)

var fieldTraits = [Fields]struct {
	column, noun string
	role         role
	// levels are those that it uses. Where there are several values to compare, the earliest level stands.
	levels []Level
}{
	TaxID: {"tax_id", "tax ID", idNumber, []Level{
		Same, OneTypo, Consecutive, Similar, LastFour, Different, OtherLastFour,
	}},
	Document:  {"document", "document", idNumber, []Level{Same, OneTypo, Similar, Different}},
	BirthDate: {"dob", "birth date", birth, []Level{Same, DayMonthSwapped, OneTypo, Similar, Different, GenerationApart}},
	Company:   {"company", "name", namePart, []Level{PersonAndCompany, Same, OneTypo, PartOfName, Similar, Different}},
	FirstName: {"first_name", "first name", namePart, []Level{
		Same, Nickname, OneTypo, ByMiddleName, Similar, Initial, LookAlike, PetName, Different, OtherSex,
	}},
	MiddleName: {"middle_name", "middle name", namePart, []Level{Same, Initial, OtherInitial, Different}},
	LastName:   {"last_name", "last name", namePart, []Level{Same, PartOfName, OneTypo, Similar, InEmail, Different}},
	// One Sr among a person's records is enough to tell him from a Jr.
	Suffix: {"suffix", "suffix", namePart, []Level{Different, Same, OneSide}},
	Address: {"address", "address", contact, []Level{
		Same, OneTypo, OtherUnit, Similar, SameStreet, SameZIP, SameCity, SameState, Different,
	}},
	Phone: {"phone", "phone", contact, []Level{Same, OneTypo, Different}},
	Email: {"email", "email", contact, []Level{Same, Different}},
}

// plainComparisons says under which field, and how, each plain field of a record is compared.
var plainComparisons = [record.PlainFields]struct {
	field Field
	level func(a, b *string) Level
}{
	record.Document: {Document, documents},
	record.Phone:    {Phone, phones},
	record.Email:    {Email, emails},
}

// The fields that have something in common, each in the order of a breakdown.
var (
	// Contacts are where someone can be reached.
	Contacts = fieldsWith(contact)
	// Lasting fields stay with someone when they move.
	Lasting = fieldsWith(namePart, birth, idNumber)
	// Supporting fields are all but the name.
	Supporting = fieldsWith(birth, idNumber, contact)
	// Sharable fields hold values that link whoever shares them.
	Sharable = fieldsWith(idNumber, contact)
	// PersonalName fields are the parts of a person's name.
	PersonalName = []Field{FirstName, MiddleName, LastName, Suffix}
)

func fieldsWith(roles ...role) (fields []Field) {
	for field := range Fields {
		if slices.Contains(roles, fieldTraits[field].role) {
			fields = append(fields, field)
		}
	}
	return fields
}

// String returns the name of the field's column.
func (f Field) String() string { return fieldTraits[f].column }

// Noun is what a reason calls the field.
func (f Field) Noun() string { return fieldTraits[f].noun }

// FieldNamed returns the field of a column.
func FieldNamed(column string) (Field, bool) {
	for field := range Fields {
		if field.String() == column {
			return field, true
		}
	}
	return 0, false
}

// Plain returns the plain field of a record that this compares, if it is one.
func (f Field) Plain() (record.PlainField, bool) {
	for plain := range record.PlainFields {
		if plainComparisons[plain].field == f {
			return plain, true
		}
	}
	return 0, false
}

// Levels returns the field's levels. Where there are several values to compare, the earliest level stands.
func (f Field) Levels() []Level { return fieldTraits[f].levels }

// LevelNamed returns the level of that name, if the field uses it.
func (f Field) LevelNamed(name string) (Level, bool) {
	for _, level := range f.Levels() {
		if level.String() == name {
			return level, true
		}
	}
	return Unknown, false
}

var precedence = func() (ranks [Fields][Levels]uint8) {
	for field := range Fields {
		for i, level := range field.Levels() {
			ranks[field][level] = uint8(len(field.Levels()) - i)
		}
	}
	return ranks
}()

// Outranks reports whether level a stands over level b in this field.
func (f Field) Outranks(a, b Level) bool { return precedence[f][a] > precedence[f][b] }

// WithoutContacts returns an identity less whatever may change when someone moves.
func WithoutContacts(id normalise.Identity) normalise.Identity {
	id.Addresses = nil
	for _, field := range Contacts {
		if plain, isPlain := field.Plain(); isPlain {
			*id.List(plain) = nil
		}
	}
	return id
}
