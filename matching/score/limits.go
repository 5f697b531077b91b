package score

import "namesake/matching/compare"

// Limit is a reason why a pair is never a match, however well it scores.
type Limit uint8

// The limits.
const (
	NoLimit Limit = iota
	// NameAlone: nothing but the name agrees, or only what a crowd shares.
	NameAlone
	// TooLittle: no name agrees, and at most one weak value does.
	TooLittle
	// Generations: one is a Jr and the other a Sr.
	Generations
	// Household: a name or birth date differs, and no ID number says that this is not a relative or a sister company.
	Household
	// Coincidence: a name and birth date that a namesake in this store may well have too.
	Coincidence
	// BorrowedID: one tax ID under another name and birth date.
	BorrowedID
	// PersonAndCompany: one is a person and the other a company.
	PersonAndCompany
	// FitsAnother: someone else on file fits nearly as well. Only grouping can tell.
	FitsAnother
	// HalfAName: the first name or the surname differs, and nothing else is in common. It is not even a review,
	// though in a small store a rare name alone gives it the odds of one.
	HalfAName
)

func (s *Scorer) limit(c *compare.Comparison, records int) Limit {
	taxID, born, first := c[compare.TaxID].Level, c[compare.BirthDate].Level, c[compare.FirstName].Level
	named := first.Agrees() || c[compare.LastName].Level.Agrees() || c[compare.Company].Level.Agrees()
	switch support := support(c); {
	case c[compare.Company].Level == compare.PersonAndCompany:
		return PersonAndCompany
	case sharesHalfAName(c, support):
		return HalfAName
	case c[compare.Suffix].Level == compare.Different && (taxID != compare.Same || born != compare.Same):
		return Generations
	case taxID == compare.Same && born.Differs() && (first.Differs() || c[compare.LastName].Level.Differs() && !first.Agrees()):
		return BorrowedID
	case couldBeTwins(c) || couldBeHousemates(c, support):
		return Household
	case !named && (support == 0 || support == 1 && taxID != compare.Same && c[compare.Document].Level != compare.Same):
		return TooLittle
	case support == 0 && (!nearby(c) || !wholeName(c)):
		return NameAlone
	case support == 1 && !nearby(c) && born.Agrees() && s.namesakesBornThen(c, records) > s.set.Strangers.Coincidence:
		return Coincidence
	}
	return NoLimit
}

func sharesHalfAName(c *compare.Comparison, support int) bool {
	if !c[compare.FirstName].Level.Differs() && !c[compare.LastName].Level.Differs() || c[compare.Company].Level.Agrees() {
		return false
	}
	// Some fifty dates lie a slip away from any birth date.
	if born := c[compare.BirthDate].Level; born == compare.OneTypo || born == compare.Similar {
		support--
	}
	address := c[compare.Address].Level
	return support == 0 && address != compare.SameStreet && address != compare.SameZIP
}

// couldBeTwins asks for an exact tax ID, since twins' are often a digit apart, as their names are a letter.
func couldBeTwins(c *compare.Comparison) bool {
	taxID, first := c[compare.TaxID].Level, c[compare.FirstName].Level
	if taxID == compare.Same || taxID == compare.LastFour || c[compare.Document].Level.Agrees() {
		return false
	}
	near := first == compare.OneTypo || first == compare.Similar
	otherMiddle := c[compare.MiddleName].Level.Differs()
	return first.Differs() || taxID == compare.Consecutive && (near || otherMiddle) ||
		taxID == compare.Similar && (near || otherMiddle || first == compare.Nickname)
}

func couldBeHousemates(c *compare.Comparison, support int) bool {
	if c[compare.TaxID].Level.Agrees() || c[compare.Document].Level.Agrees() {
		return false
	}
	born := c[compare.BirthDate].Level
	// A Jr with nothing to date him may be the son, and a brother may share a first name but not the next.
	junior := c[compare.Suffix].Level == compare.OneSide && born == compare.Unknown
	brother := c[compare.MiddleName].Level.Differs() && (born == compare.Similar || born.Differs())
	return c[compare.Company].Level.Differs() || born == compare.GenerationApart || junior || brother ||
		born.Differs() && (support == 0 || c[compare.LastName].Level.Differs())
}

func nameLimit(c *compare.Comparison) Limit {
	if support(c) == 0 && !nearby(c) {
		return NameAlone
	}
	return NoLimit
}

// support counts the fields other than the name that point to this person in particular.
func support(c *compare.Comparison) int {
	n := 0
	for _, field := range [...]compare.Field{compare.TaxID, compare.Document, compare.BirthDate, compare.Address, compare.Phone, compare.Email} {
		if level := c[field].Level; (level.Agrees() || level == compare.Consecutive) && !c[field].Crowded {
			n++
		}
	}
	return n
}

// nearby reports whether two addresses, though not one, are in one town.
func nearby(c *compare.Comparison) bool {
	level := c[compare.Address].Level
	return level == compare.SameStreet || level == compare.SameZIP || level == compare.SameCity
}

func wholeName(c *compare.Comparison) bool {
	return c[compare.FirstName].Level.Agrees() && c[compare.LastName].Level.Agrees() || c[compare.Company].Level.Agrees()
}

// namesakesBornThen is how many others in the store would be expected to have this name and birth date.
func (s *Scorer) namesakesBornThen(c *compare.Comparison, records int) float64 {
	expected := float64(records) * max(float64(c[compare.BirthDate].Share), s.model.Stranger[compare.BirthDate][compare.Same])
	for _, field := range [...]compare.Field{compare.FirstName, compare.MiddleName, compare.LastName} {
		if level := c[field].Level; level.Agrees() {
			expected *= s.model.byChance(field, &c[field]) / s.model.Same[field][level]
		}
	}
	return expected
}
