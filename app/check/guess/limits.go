package guess

import (
	"slices"
	"strings"

	"namesake/matching/answer"
)

// The most different values of one column that may be tried against one target in a day.
const (
	// UserLimit leaves room to correct a typo twice, and to do so again for a spouse's number typed by mistake.
	UserLimit = 5
	// BankLimit leaves room for the applicant to go on to another branch.
	BankLimit = 8
	// HouseholdLimit is for other people's forms, which share the target's home, phone or common name.
	HouseholdLimit = 25
)

// excess is a limit that a try went past.
type excess struct {
	varied string
	limit  int
}

// excessAgainst returns the limit, if any, that a try takes its user or bank past, after the bank's earlier tries.
func excessAgainst(target Target, try *Try, earlier []*Try) (excess, bool) {
	aim := func(other *Try) Aim { return other.aimAt(target.ID) }
	all := append(where(earlier, func(other *Try) bool { return aim(other) != Missed }), try)
	if mostOfOneColumn(all) <= UserLimit { // which is the lowest, and nearly every check is the first against its target
		return excess{}, false
	}
	if target.Aim == Partial {
		return excess{answer.Noun(taxID), HouseholdLimit}, countValues(all, taxID) > HouseholdLimit
	}
	claiming := where(all, func(other *Try) bool { return aim(other) == Claimed })
	// Under a false name, one applicant's forms would otherwise pass for a household's.
	oneApplicants := where(all, func(other *Try) bool {
		sameName := try.shares(other, firstName) && try.shares(other, lastName)
		return sameName && min(target.Aim, aim(other)) > Namesake || try.shares(other, birthDate) || try.shares(other, taxID)
	})
	byUser := func(other *Try) bool { return other.User == try.User }
	for _, counted := range []struct {
		tries []*Try
		limit int
	}{
		{all, HouseholdLimit},
		{claiming, BankLimit},
		{oneApplicants, BankLimit},
		{where(claiming, byUser), UserLimit},
		{where(oneApplicants, byUser), UserLimit},
	} {
		if column := overLimit(counted.tries, counted.limit); column != "" && slices.Contains(counted.tries, try) {
			return excess{answer.Noun(column), counted.limit}, true
		}
	}
	return excess{}, false
}

// aimAt finds one of the try's targets, which are in order.
func (t *Try) aimAt(id string) Aim {
	place, found := slices.BinarySearchFunc(t.Targets, id, func(target Target, id string) int {
		return strings.Compare(target.ID, id)
	})
	if !found {
		return Missed
	}
	return t.Targets[place].Aim
}

func where(tries []*Try, fits func(*Try) bool) []*Try {
	return slices.DeleteFunc(slices.Clone(tries), func(try *Try) bool { return !fits(try) })
}
