package fraud

import (
	"slices"
	"time"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/risk"
	"namesake/matching/words"
)

// judgeChangingTaxID flags someone who has applied with another tax ID, and not by a slip.
func (e *Evidence) judgeChangingTaxID(j *Judgment) {
	if len(e.This.Form.TaxID.Digits) <= 4 {
		return
	}
	sameName := where(slices.Concat(e.Own, e.Others), func(a *Application) bool {
		areTwoCustomers := ownsTaxID(e.This) && ownsTaxID(a) && a.Form.TaxID != e.This.Form.TaxID
		return len(a.Form.TaxID.Digits) > 4 && !areTwoCustomers && e.isWithin(e.limits().IDNumberDays, a) &&
			e.givesSameIdentity(a)
	})
	all := append(slices.Clip(sameName), e.This)
	isCorrected := func(a *Application) bool {
		return slices.ContainsFunc(all, func(later *Application) bool { return e.corrects(later, a) })
	}
	tried, numbers := e.otherNumbers(sameName, isCorrected)
	if numbers == 0 {
		return
	}
	why := reason.Say(reason.TriedTaxIDs, reason.OnFile(words.Count(numbers, "other tax ID")), lastDay(tried))
	switch {
	case numbers == 1 && len(where(tried, isCorrected)) == len(tried):
		// With no file, nothing shows that the second number is the right one.
		if !ownsTaxID(e.This) && slices.ContainsFunc(tried, func(a *Application) bool { return e.corrects(e.This, a) }) {
			j.raise(ChangingTaxID, answer.Medium, reason.Say(reason.CorrectedTaxID, lastDay(tried)))
		}
	case numbers == 1 && len(where(tried, e.mayBeFatherOrSon)) == len(tried):
	case ownsTaxID(e.This) && (numbers == 1 || !slices.ContainsFunc(tried, e.sharesContact)):
		j.raise(ChangingTaxID, answer.Medium, why)
	default:
		j.raise(ChangingTaxID, answer.High, why)
		// One who gave the number on file is a victim, unless they are reached where this applicant is.
		tied := where(tried, func(a *Application) bool { return !ownsTaxID(a) || e.sharesContact(a) })
		j.tie(OneIdentity, append(tied, e.This)...)
	}
}

// otherNumbers returns those of the applicant's applications that gave another tax ID, and how many numbers they gave.
// One near number is a typo. Two more that were never corrected are someone counting.
func (e *Evidence) otherNumbers(sameName []*Application, isCorrected func(*Application) bool) ([]*Application, int) {
	id := e.This.Form.TaxID
	tried := where(sameName, func(a *Application) bool {
		return risk.TaxIDsConflict(id, a.Form.TaxID, e.This.Follows(&a.Occasion))
	})
	if len(tried) > 0 || ownsTaxID(e.This) {
		return tried, countTaxIDs(tried, func(a, b normalise.TaxID) bool { return !risk.TaxIDsConflict(a, b, false) })
	}
	near := where(sameName, func(a *Application) bool {
		return a.Form.TaxID.Kind == id.Kind && a.Form.TaxID != id && !ownsTaxID(a) && !isCorrected(a)
	})
	if numbers := countTaxIDs(near, func(a, b normalise.TaxID) bool { return a == b }); numbers > 1 {
		return near, numbers
	}
	return nil, 0
}

func countTaxIDs(all []*Application, areOne func(a, b normalise.TaxID) bool) int {
	return len(compare.Groups(formsOf(all), func(a, b *normalise.Identity) bool { return areOne(a.TaxID, b.TaxID) }))
}

func ownsTaxID(a *Application) bool {
	return a.Standing.Owns(keys.Key{Kind: keys.TaxID, A: a.Form.TaxID.Digits})
}

func (e *Evidence) mayBeFatherOrSon(other *Application) bool {
	return compare.BirthDates(e.This.Form.Born, other.Form.Born) == compare.GenerationApart
}

// givesSameIdentity reports whether another form is this one's applicant, whatever its tax ID.
func (e *Evidence) givesSameIdentity(other *Application) bool {
	c := e.Comparer.Identities(e.This.Form, other.Form)
	if compare.IsCompany(e.This.Form) {
		return c[compare.Company].Level == compare.Same && e.sharesContactOrHome(other)
	}
	// Twins share all but a tax ID and their first and middle names, and those may be a letter apart.
	first, middle, born := c[compare.FirstName].Level, c[compare.MiddleName].Level, c[compare.BirthDate].Level
	isOneFirst := first == compare.Same || first == compare.Nickname || first.Agrees() && middle == compare.Same
	if !isOneFirst || middle.Differs() || !c[compare.LastName].Level.Agrees() || c[compare.Suffix].Level.Differs() {
		return false
	}
	if e.sharesContactOrHome(other) {
		// A brother and a sister may have forms of one name, but no two in a family have the very same.
		return born.Agrees() || born.Differs() && first == compare.Same && e.sharesContact(other)
	}
	// Contacts are cheap to change too, so a name and a birth date must do. Anyone in the country may apply, though,
	// so they must be rare among more people than a small store holds.
	const fewestPeople = 10_000_000
	return born == compare.Same && !e.Scorer.MayBeCoincidence(&c, max(e.Comparer.Census.Records, fewestPeople))
}

// corrects reports whether one application took another's place at the same bank, soon after and with another tax ID.
func (e *Evidence) corrects(later, earlier *Application) bool {
	soon := time.Duration(e.limits().CorrectionMinutes) * time.Minute
	return later.BankKey() == earlier.BankKey() && later.Follows(&earlier.Occasion) &&
		later.Within(soon, &earlier.Occasion) && later.Form.TaxID != earlier.Form.TaxID
}
