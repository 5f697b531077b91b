package risk

import (
	"slices"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/reason"
)

// holder says who else has one of the applicant's ID numbers, in so far as that matters. The worst come last.
type holder int

const (
	// slipInHousehold is someone in the household who has the applicant's own number by mistake.
	slipInHousehold holder = iota
	// ownBusiness is the owner of the applicant, or the applicant's company, which has no tax ID of its own.
	ownBusiness
	// borrower is a stranger who has the applicant's own number.
	borrower
	// otherState is a stranger whose state may have issued the same number.
	otherState
	relative
	stranger
	child
	deadPerson
)

var holders = [...]struct {
	level answer.Risk
	why   reason.Code
}{
	slipInHousehold: {answer.Low, reason.OwnNumberInHousehold},
	ownBusiness:     {answer.Low, reason.OwnBusinessNumber},
	borrower:        {answer.Medium, reason.OwnNumberBorrowed},
	otherState:      {answer.Medium, reason.NumberInOtherState},
	relative:        {answer.Medium, reason.RelativesNumber},
	stranger:        {answer.High, reason.StrangersNumber},
	child:           {answer.Hold, reason.ChildsNumber},
	deadPerson:      {answer.Hold, reason.DeadPersonsNumber},
}

// numberFields are the fields that hold ID numbers, with the flag for sharing each.
var numberFields = [...]struct {
	field compare.Field
	kind  keys.Kind
	code  string
}{{compare.TaxID, keys.TaxID, SharedTaxID}, {compare.Document, keys.Document, SharedDocument}}

// sharedNumbers raises the flags of the applicant's ID numbers that are on file for someone else.
func (facts *Facts) sharedNumbers(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	for _, number := range numberFields {
		var holding []*group.Reading
		worst := slipInHousehold
		unread := slices.ContainsFunc(facts.Unread, func(k keys.Key) bool { return k.Kind == number.kind })
		if unread {
			worst = stranger
		}
		for i := range facts.People {
			person := &facts.People[i]
			isAnothers := holdsApplicantsNumber(person, number.field) || facts.isNamesakeChild(person)
			if !isAnothers || facts.imitatesApplicant(person) {
				continue
			}
			theirs := facts.readings(person)
			for value := range keys.SharedValues(&facts.Applicant.Read) {
				if value.Kind == number.kind && anyHolds(theirs, value) {
					holding = append(holding, holdersOf(theirs, value)...)
					worst = max(worst, facts.holderOf(value, own, person))
				}
			}
		}
		if unread || len(holding) > 0 {
			why := reason.Say(holders[worst].why, reason.Typed(number.kind.Noun()))
			flags = append(flags, flag(number.code, holders[worst].level, holding, why))
		}
	}
	return flags
}

// holdsApplicantsNumber passes over someone under review whom nothing on the form contradicts.
func holdsApplicantsNumber(person *group.Person, field compare.Field) bool {
	c := &person.Evidence.Comparison
	isSomeoneElse := person.Verdict == answer.Different || person.Verdict == answer.Review && NamesAnother(c)
	return isSomeoneElse && c[field].Level == compare.Same
}

// isNamesakeChild reports whether an adult has matched a child, as a father does who gives his junior's number.
func (facts *Facts) isNamesakeChild(person *group.Person) bool {
	return person.Evidence.Comparison[compare.BirthDate].Level == compare.GenerationApart &&
		!facts.isMinor(facts.Applicant.Read.Born) && facts.areChilds(facts.readings(person))
}

// NamesAnother reports whether a name or a birth date plainly differs.
func NamesAnother(c *compare.Comparison) bool {
	identifying := [...]compare.Field{
		compare.FirstName, compare.LastName, compare.BirthDate, compare.Suffix, compare.Company,
	}
	return slices.ContainsFunc(identifying[:], func(field compare.Field) bool { return c[field].Level.Differs() })
}

// holderOf says what to make of one other person's having a number.
func (facts *Facts) holderOf(number keys.Key, own []*group.Reading, person *group.Person) holder {
	form, theirs := &facts.Applicant.Read, facts.readings(person)
	if person.Verdict == answer.Match {
		return child
	}
	// Someone who has been told apart from their double is no relative of theirs.
	isDouble := person.Decided && ClaimsIdentity(&person.Evidence.Comparison)
	household := !isDouble && facts.inHousehold(own, theirs)
	isTheirSlip := !prevails(theirs, number) && hasAnother(theirs, number)
	isCheatsOnly := len(facts.linkedFrauds(theirs)) > 0 && len(facts.linkedFrauds(own)) == 0 &&
		!hadItFirst(theirs, own, number)
	ownsIt := prevails(own, number) &&
		(household || hasAnother(theirs, number) || hadItFirst(own, theirs, number) || isCheatsOnly)
	// The young and the dead can't complain, so it takes more to show that a number is not theirs.
	mayBeTheirs := !isTheirSlip && (!ownsIt || !slices.ContainsFunc(holdersOf(own, number), facts.isEstablished))
	isOwnBusiness := func(r *group.Reading) bool { return IsOwnBusiness(form, &r.Read) }
	switch {
	case mayBeTheirs && slices.ContainsFunc(theirs, isDead):
		return deadPerson
	case mayBeTheirs && facts.areChilds(theirs) && !facts.isMinor(form.Born):
		return child
	case slices.ContainsFunc(theirs, isOwnBusiness) && len(facts.closedAccounts(nil, reportsOf(theirs))) == 0:
		return ownBusiness
	case ownsIt && household:
		return slipInHousehold
	case ownsIt:
		return borrower
	case household, !isDouble && isTheirSlip && slices.ContainsFunc(theirs, facts.sharesFormsHome):
		return relative
	case MayBeOtherStates(number, form, &holdersOf(theirs, number)[0].Read) && len(facts.linkedFrauds(theirs)) == 0:
		return otherState
	}
	return stranger
}

// IsOwnBusiness reports whether one identity is a person's and the other a company's, at one address or phone.
func IsOwnBusiness(a, b *normalise.Identity) bool {
	return compare.IsCompany(a) != compare.IsCompany(b) && (compare.ShareHome(a, b) || compare.ShareContact(a, b))
}

// MayBeOtherStates reports whether two documents with one number may be two states' licenses.
// Half of the states number theirs with digits alone, and a form does not say which issued it.
func MayBeOtherStates(number keys.Key, a, b *normalise.Identity) bool {
	isAllDigits := strings.Trim(number.A, "0123456789") == ""
	return number.Kind == keys.Document && isAllDigits && compare.ClosestAddress(a, b) == compare.Different
}

func holdersOf(readings []*group.Reading, value keys.Key) []*group.Reading {
	return where(readings, func(r *group.Reading) bool { return keys.Holds(&r.Read, value) })
}

// prevails reports whether one person's records give a number, and give other tax IDs less often.
func prevails(readings []*group.Reading, number keys.Key) bool {
	return len(holdersOf(readings, number)) > len(withAnother(readings, number))
}

func hasAnother(readings []*group.Reading, number keys.Key) bool {
	return len(withAnother(readings, number)) > 0
}

// withAnother returns the records that give a different tax ID. A person has many documents, so none is "another".
func withAnother(readings []*group.Reading, number keys.Key) []*group.Reading {
	id := normalise.TaxID{Digits: number.A}
	return where(readings, func(r *group.Reading) bool {
		return number.Kind == keys.TaxID && compare.TaxIDs(id, r.Read.TaxID).Differs()
	})
}

// hadItFirst reports whether the applicant opened an account with a number before the other person opened any.
func hadItFirst(own, theirs []*group.Reading, number keys.Key) bool {
	isLater := func(mine *group.Reading) func(*group.Reading) bool {
		return func(other *group.Reading) bool { return openedOn(other.Written).Compare(openedOn(mine.Written)) > 0 }
	}
	others := holdersOf(theirs, number)
	return slices.ContainsFunc(holdersOf(own, number), func(mine *group.Reading) bool {
		return openedOn(mine.Written).Known() && len(where(others, isLater(mine))) == len(others)
	})
}

func isDead(r *group.Reading) bool { return normalise.History(r.Written).Deceased }

// areChilds reports whether every birth date on some records is a minor's, so that one slip makes nobody a child.
func (facts *Facts) areChilds(readings []*group.Reading) bool {
	dated := where(readings, func(r *group.Reading) bool { return r.Read.Born.Known() })
	isAdults := func(r *group.Reading) bool { return !facts.isMinor(r.Read.Born) }
	return len(dated) > 0 && !slices.ContainsFunc(dated, isAdults)
}

func (facts *Facts) sharesFormsHome(r *group.Reading) bool {
	return compare.ShareHome(&facts.Applicant.Read, &r.Read)
}
