package compare

// Level is how well two values agree.
type Level uint8

// The levels. Field.Levels says which of them each field uses. Their order means nothing.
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
	ByMiddleName
	PetName
	OtherInitial
	InEmail
	// Levels is how many levels there are.
	Levels
)

// side says whether a level is for the two values being one, against it, or neither.
type side int8

const (
	neither side = iota
	agrees
	differs
)

var levelTraits = [Levels]struct {
	name       string
	similarity float64
	side       side
}{
	Unknown:          {"unknown", 0, neither},
	Same:             {"same", 1, agrees},
	DayMonthSwapped:  {"day_month_swapped", 0.9, agrees},
	Nickname:         {"nickname", 0.9, agrees},
	PartOfName:       {"part_of_name", 0.9, agrees},
	LastFour:         {"last_four", 0.8, agrees},
	OtherUnit:        {"other_unit", 0.8, agrees},
	OneTypo:          {"one_typo", 0.85, agrees},
	Initial:          {"initial", 0.7, agrees},
	Similar:          {"similar", 0.6, agrees},
	Consecutive:      {"consecutive", 0.6, neither},
	SameStreet:       {"same_street", 0.5, neither},
	SameZIP:          {"same_zip", 0.4, neither},
	SameCity:         {"same_city", 0.3, neither},
	SameState:        {"same_state", 0.1, neither},
	OneSide:          {"on_one_side", 0.5, neither},
	Different:        {"different", 0, differs},
	LookAlike:        {"look_alike", 0.5, differs},
	OtherLastFour:    {"other_last_four", 0, differs},
	OtherSex:         {"different_sex", 0, differs},
	GenerationApart:  {"generation_apart", 0, differs},
	PersonAndCompany: {"person_and_company", 0, differs},
	ByMiddleName:     {"middle_name", 0.8, agrees},
	PetName:          {"pet_name", 0.3, differs},
	InEmail:          {"in_email", 0.3, differs},
	OtherInitial:     {"other_initial", 0, differs},
}

// String returns the level's name in answers and rule sets.
func (l Level) String() string { return levelTraits[l].name }

// Similarity runs from 0, for different values, to 1.
func (l Level) Similarity() float64 { return levelTraits[l].similarity }

// Agrees reports whether the two values could be one value, written twice.
func (l Level) Agrees() bool { return levelTraits[l].side == agrees }

// Differs reports whether the two values are plainly two.
func (l Level) Differs() bool { return levelTraits[l].side == differs }
