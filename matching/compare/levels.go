package compare

import "slices"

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

var fieldNames = [Fields]string{
	"tax_id", "document", "dob", "company", "first_name", "middle_name", "last_name", "suffix", "address", "phone", "email",
}

// String returns the name of the field's column.
func (f Field) String() string { return fieldNames[f] }

// FieldNamed returns the field of a column.
func FieldNamed(name string) (Field, bool) {
	i := slices.Index(fieldNames[:], name)
	return Field(i), i >= 0
}

// Level is how well two values agree.
type Level uint8

// The levels. Field.Levels says which of them each field uses.
const (
	Unknown Level = iota
	Same
	DayMonthSwapped
	Nickname
	PartOfName
	LastFour
	OtherUnit
	OneTypo
	Initial
	Similar
	Consecutive
	SameStreet
	SameZIP
	SameCity
	SameState
	OneSide
	Different
	LookAlike
	OtherLastFour
	OtherSex
	GenerationApart
	PersonAndCompany
	// Levels is how many levels there are.
	Levels
)

var levelTraits = [Levels]struct {
	name       string
	similarity float64
}{
	Unknown:          {"unknown", 0},
	Same:             {"same", 1},
	DayMonthSwapped:  {"day_month_swapped", 0.9},
	Nickname:         {"nickname", 0.9},
	PartOfName:       {"part_of_name", 0.9},
	LastFour:         {"last_four", 0.8},
	OtherUnit:        {"other_unit", 0.8},
	OneTypo:          {"one_typo", 0.85},
	Initial:          {"initial", 0.7},
	Similar:          {"similar", 0.6},
	Consecutive:      {"consecutive", 0.6},
	SameStreet:       {"same_street", 0.5},
	SameZIP:          {"same_zip", 0.4},
	SameCity:         {"same_city", 0.3},
	SameState:        {"same_state", 0.1},
	OneSide:          {"on_one_side", 0.5},
	Different:        {"different", 0},
	LookAlike:        {"look_alike", 0.5},
	OtherLastFour:    {"other_last_four", 0},
	OtherSex:         {"different_sex", 0},
	GenerationApart:  {"generation_apart", 0},
	PersonAndCompany: {"person_and_company", 0},
}

// String returns the level's name in answers and rule sets.
func (l Level) String() string { return levelTraits[l].name }

// Similarity runs from 0, for different values, to 1.
func (l Level) Similarity() float64 { return levelTraits[l].similarity }

// Agrees reports whether the two values could be one value, written twice.
func (l Level) Agrees() bool { return l >= Same && l <= Similar }

// Differs reports whether the two values are plainly two.
func (l Level) Differs() bool { return l >= Different }

var fieldLevels = [Fields][]Level{
	TaxID:      {Same, OneTypo, Consecutive, Similar, LastFour, Different, OtherLastFour},
	Document:   {Same, OneTypo, Similar, Different},
	BirthDate:  {Same, DayMonthSwapped, OneTypo, Similar, Different, GenerationApart},
	Company:    {PersonAndCompany, Same, OneTypo, PartOfName, Similar, Different},
	FirstName:  {Same, Nickname, OneTypo, Similar, Initial, LookAlike, Different, OtherSex},
	MiddleName: {Same, Initial, Different},
	LastName:   {Same, PartOfName, OneTypo, Similar, Different},
	// One Sr among a person's records is enough to tell him from a Jr.
	Suffix:  {Different, Same, OneSide},
	Address: {Same, OneTypo, OtherUnit, Similar, SameStreet, SameZIP, SameCity, SameState, Different},
	Phone:   {Same, OneTypo, Different},
	Email:   {Same, Different},
}

// Levels returns the field's levels. Where there are several values to compare, the earliest level stands.
func (f Field) Levels() []Level { return fieldLevels[f] }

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
	for field, levels := range fieldLevels {
		for i, level := range levels {
			ranks[field][level] = uint8(len(levels) - i)
		}
	}
	return ranks
}()

// Outranks reports whether level a stands over level b in this field.
func (f Field) Outranks(a, b Level) bool { return precedence[f][a] > precedence[f][b] }
