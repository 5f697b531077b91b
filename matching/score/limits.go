package score

import "namesake/matching/compare"

// Limit is a reason why a pair is never a match, however well it scores.
type Limit uint8

// The limits, which LimitRules describes.
const (
	NoLimit Limit = iota
	NameAlone
	TooLittle
	Generations
	Household
	Coincidence
	BorrowedID
	PersonAndCompany
	FitsAnother
	HalfAName
	Affiliates
)

// LimitRule names a limit and says when it holds, in words for users.
type LimitRule struct {
	Limit      Limit
	Name, When string
}

// LimitRules are in the order in which they are tried. The first that holds is a pair's limit.
var LimitRules = [...]LimitRule{
	{PersonAndCompany, "Person and company", "One is a person and the other is a company."},
	// This is not even a review, though in a small store a rare name alone gives it the odds of one.
	{HalfAName, "Half a name", "The first name or the last name differs, and nothing else is in common."},
	{Generations, "Generations", "One is a Jr and the other a Sr, and they do not share both a tax ID and a birth date."},
	{BorrowedID, "Borrowed ID", "One tax ID or document is used under another name and another birth date."},
	{Affiliates, "Affiliates", "Two companies have different tax IDs, or different names and no tax ID in common."},
	{Household, "Household", "A name or a birth date differs, and no ID number says that this is not a relative."},
	{TooLittle, "Too little", "At most one weak value agrees, beside a first name or no name at all."},
	{NameAlone, "Name alone", "Nothing agrees but the name, the town or ZIP code, or what a crowd shares."},
	{Coincidence, "Coincidence", "Only a name and a birth date agree, " +
		"and they agree loosely or a namesake in this store may well have them too."},
	{FitsAnother, "Fits another", "Someone else on file fits nearly as well."},
}

func (s *Scorer) limit(c *compare.Comparison, records int) Limit {
	support := support(c)
	for i := range LimitRules {
		if limit := LimitRules[i].Limit; s.holds(limit, c, support, records) {
			return limit
		}
	}
	return NoLimit
}

// holds is false of FitsAnother, which only grouping can tell.
func (s *Scorer) holds(limit Limit, c *compare.Comparison, support, records int) bool {
	taxID, born := c[compare.TaxID].Level, c[compare.BirthDate].Level
	first, last := c[compare.FirstName].Level, c[compare.LastName].Level
	switch limit {
	case PersonAndCompany:
		return c[compare.Company].Level == compare.PersonAndCompany
	case HalfAName:
		return sharesHalfAName(c, support)
	case Generations:
		return c[compare.Suffix].Level == compare.Different && (taxID != compare.Same || born != compare.Same)
	case BorrowedID:
		sameNumber := taxID == compare.Same || c[compare.Document].Level == compare.Same && !taxID.Agrees()
		return sameNumber && born.Differs() && (first.Differs() || last.Differs() && !first.Agrees())
	case Affiliates:
		company := c[compare.Company].Level
		isOneName := company == compare.Same || company == compare.OneTypo
		isCompany := company != compare.Unknown && !last.Agrees()
		return isCompany && (taxID.Differs() || !isOneName && !sharesIDNumber(c))
	case Household:
		return couldBeTwins(c) || couldBeHousemates(c, support)
	case TooLittle:
		return hasTooLittle(c, support)
	case NameAlone:
		return support == 0
	case Coincidence:
		bornAlone := support == 1 && !nearby(c) && born.Agrees()
		return bornAlone && (isLoose(c) || s.MayBeCoincidence(c, records))
	}
	return false
}

// isLoose is true where two of first name, surname and birth date are only somewhat alike.
func isLoose(c *compare.Comparison) bool {
	first, last := c[compare.FirstName].Level == compare.Similar, c[compare.LastName].Level == compare.Similar
	return first && last || (first || last) && c[compare.BirthDate].Level != compare.Same
}

func sharesIDNumber(c *compare.Comparison) bool {
	return c[compare.TaxID].Level.Agrees() || c[compare.Document].Level.Agrees()
}

func hasTooLittle(c *compare.Comparison, support int) bool {
	if c[compare.LastName].Level.Agrees() || c[compare.Company].Level.Agrees() {
		return false
	}
	if c[compare.FirstName].Level.Agrees() {
		// Many share a first name and a birthday, and whoever has an address has had neighbors and tenants.
		isWeak := c[compare.BirthDate].Level.Agrees() || c[compare.Address].Level.Agrees() && !c[compare.Address].Crowded
		isVouchedFor := c[compare.MiddleName].Level == compare.Same || c[compare.LastName].Level == compare.InEmail
		return support == 1 && isWeak && !isVouchedFor
	}
	sameIDNumber := c[compare.TaxID].Level == compare.Same || c[compare.Document].Level == compare.Same
	return support == 0 || support == 1 && !sameIDNumber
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
	if sharesIDNumber(c) {
		return false
	}
	born := c[compare.BirthDate].Level
	// A Jr with nothing to date him may be the son, and brothers may share a first name but not the next,
	// as Min Jun and Min Seo do.
	junior := c[compare.Suffix].Level == compare.OneSide && born == compare.Unknown
	middle := c[compare.MiddleName].Level
	brother := middle == compare.Different || middle.Differs() && (born == compare.Similar || born.Differs())
	return born == compare.GenerationApart || junior || brother ||
		born.Differs() && (support == 0 || c[compare.LastName].Level.Differs())
}

func nameLimit(c *compare.Comparison) Limit {
	if support(c) == 0 {
		return NameAlone
	}
	return NoLimit
}

// support counts the fields other than the name that point to this person in particular.
func support(c *compare.Comparison) int {
	n := 0
	for _, field := range compare.Supporting {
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

// MayBeCoincidence reports whether, among so many records, a stranger may well have the same name and birth date.
// A weighted sum can't tell, so there it always may be.
func (s *Scorer) MayBeCoincidence(c *compare.Comparison, records int) bool {
	return s.model == nil || s.namesakesBornThen(c, records) > s.set.Strangers.Coincidence
}

// namesakesBornThen is how many others in the store would be expected to have this name and birth date.
func (s *Scorer) namesakesBornThen(c *compare.Comparison, records int) float64 {
	bornThen := max(float64(c[compare.BirthDate].Share), s.model.Stranger[compare.BirthDate][compare.Same])
	if born := c[compare.BirthDate].Level; born.Agrees() {
		// Many more dates lie a slip away.
		bornThen = max(bornThen, s.model.Stranger[compare.BirthDate][born])
	}
	expected := float64(records) * bornThen
	for _, field := range [...]compare.Field{compare.FirstName, compare.MiddleName, compare.LastName} {
		if level := c[field].Level; level.Agrees() {
			expected *= s.model.byChance(field, &c[field]) / s.model.Same[field][level]
		}
	}
	return expected
}
