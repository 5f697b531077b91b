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
	// HouseholdLimit is for forms in other people's names, which share the target's home, phone or name.
	HouseholdLimit = 25
)

// excess is a limit that a try went past.
type excess struct {
	varied string
	limit  int
}

// excessAgainst returns the limit, if any, that a try takes its user or bank past, after the bank's earlier tries.
func excessAgainst(target Target, try *Try, earlier []*Try) (excess, bool) {
	all := []*Try{try}
	for _, other := range earlier {
		if _, found := other.target(target.ID); found {
			all = append(all, other)
		}
	}
	claiming := where(all, func(other *Try) bool {
		t, _ := other.target(target.ID)
		return t.Claimed
	})
	// Under a false name, one applicant's forms would otherwise pass for a household's.
	oneApplicants := where(all, func(other *Try) bool {
		sameName := !target.isName() && try.shares(other, firstName) && try.shares(other, lastName)
		return sameName || try.shares(other, birthDate) || try.shares(other, taxID)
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

// target finds one of the try's targets, which are in order.
func (t *Try) target(id string) (Target, bool) {
	place, found := slices.BinarySearchFunc(t.Targets, id, func(target Target, id string) int {
		return strings.Compare(target.ID, id)
	})
	if !found {
		return Target{}, false
	}
	return t.Targets[place], true
}

func where(tries []*Try, fits func(*Try) bool) []*Try {
	return slices.DeleteFunc(slices.Clone(tries), func(try *Try) bool { return !fits(try) })
}
