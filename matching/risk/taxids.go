package risk

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/reason"
)

// multipleTaxIDs raises the flag of a person who has used more than one. It is milder where a clerk's slip explains it.
func (facts *Facts) multipleTaxIDs(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	behind, ends := facts.distinct(own, taxIDEnding, facts.taxIDsConflict)
	if len(behind) == 0 {
		return flags
	}
	unexplained := where(own, func(r *group.Reading) bool { return !facts.hasHousematesTaxID(r, own) })
	if still, _ := facts.distinct(unexplained, taxIDEnding, facts.taxIDsConflict); len(still) == 0 {
		return append(flags, flag(MultipleTaxIDs, answer.Low, behind, reason.Say(reason.HousematesTaxID)))
	}
	if odd := facts.oddOneOut(unexplained); odd != nil {
		return append(flags, flag(MultipleTaxIDs, answer.Medium, []*group.Reading{odd}, reason.Say(reason.OddTaxID)))
	}
	return append(flags, flag(MultipleTaxIDs, answer.High, behind, reason.Say(reason.MultipleTaxIDs, ends)))
}

// hasHousematesTaxID reports whether one of a person's records has a number that the form does not give, and that is
// the number of someone in their household.
func (facts *Facts) hasHousematesTaxID(r *group.Reading, own []*group.Reading) bool {
	id := r.Read.TaxID
	if taxIDEnding(r) == "" || compare.TaxIDs(id, facts.Applicant.Read.TaxID).Agrees() {
		return false
	}
	return slices.ContainsFunc(facts.People, func(other group.Person) bool {
		if !NamesAnother(&other.Evidence.Comparison) {
			return false
		}
		theirs := facts.readings(&other)
		hasIt := func(their *group.Reading) bool {
			return !slices.Contains(own, their) && compare.TaxIDs(id, their.Read.TaxID).Agrees()
		}
		return slices.ContainsFunc(theirs, hasIt) && facts.inHousehold(own, theirs)
	})
}

// oddOneOut returns the one record without which the form and the rest would agree, if there is such a record and it
// has no bad history to hide. Where the form alone is the odd one, there is none.
func (facts *Facts) oddOneOut(own []*group.Reading) *group.Reading {
	first, copies := withoutCopies(own)
	for i, odd := range first {
		account := normalise.History(odd.Written)
		if copies[i] > 1 || account.IsAdverse() {
			continue
		}
		rest := slices.Delete(slices.Clone(first), i, i+1)
		hasNumber := func(r *group.Reading) bool { return r.Read.TaxID.Digits != "" }
		contradictsForm := func(r *group.Reading) bool {
			return compare.TaxIDs(r.Read.TaxID, facts.Applicant.Read.TaxID).Differs()
		}
		if !slices.ContainsFunc(rest, hasNumber) || slices.ContainsFunc(rest, contradictsForm) {
			continue
		}
		if still, _ := facts.distinct(rest, taxIDEnding, facts.taxIDsConflict); len(still) == 0 {
			return odd
		}
	}
	return nil
}

// taxIDEnding is empty for a last four, which could be the end of any of the others.
func taxIDEnding(r *group.Reading) string {
	if digits := r.Read.TaxID.Digits; len(digits) > 4 {
		return digits[len(digits)-4:]
	}
	return ""
}

func (facts *Facts) taxIDsConflict(a, b *group.Reading) bool {
	if b == facts.Applicant {
		a, b = b, a
	}
	return TaxIDsConflict(a.Read.TaxID, b.Read.TaxID, a == facts.Applicant)
}

// TaxIDsConflict reports whether one person can't honestly have given two tax IDs. If it is known that the first is
// the later one, it may not be an ITIN after an SSN: an SSN replaces an ITIN, and going back hides the SSN's history.
func TaxIDsConflict(a, b normalise.TaxID, firstIsLater bool) bool {
	if (a.Kind == normalise.EIN) != (b.Kind == normalise.EIN) { // The owner of a business has both.
		return false
	}
	backToITIN := firstIsLater && a.Kind == normalise.ITIN && b.Kind == normalise.SSN
	level := compare.TaxIDs(a, b)
	return level == compare.Different || backToITIN && level == compare.Unknown
}

// OtherTaxIDs returns the keys of the tax IDs that are on the applicant's records, and conflict with the form's.
func (facts *Facts) OtherTaxIDs() (numbers []keys.Key) {
	for _, r := range facts.own() {
		number := keys.Key{Kind: keys.TaxID, A: r.Read.TaxID.Digits}
		if facts.taxIDsConflict(facts.Applicant, r) && !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
