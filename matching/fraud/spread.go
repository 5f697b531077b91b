package fraud

import (
	"slices"

	"namesake/matching/compare"
	"namesake/matching/normalise"
)

// spread is how far apart the applicants are who have something in common.
type spread struct {
	// households are joined by a surname or a home, and families by a surname alone.
	households, families int
	// newHomes counts the addresses of those who have no file.
	newHomes int
	// atOneSite says that most of them live in one building, as in a shelter or a dormitory.
	atOneSite bool
	// sampled says that there were more than were looked at.
	sampled bool
}

// Grouping takes time as the square of their number, and so many show what the rest would.
const mostGrouped = 20

func spreadOf(all []*Application) spread {
	if len(all) < 2 {
		return spread{households: len(all), families: len(all)}
	}
	sampled := len(all) > mostGrouped
	if sampled {
		all = latestOfEach(all)
	}
	forms := formsOf(all)
	housed := where(all, func(a *Application) bool {
		return slices.ContainsFunc(a.Form.Addresses, normalise.Address.HasLine)
	})
	newcomers := where(housed, func(a *Application) bool { return !a.Standing.Established })
	// Counting applications would let a thief make a shelter of one identity, by using it often.
	inLargest, inAll := 0, 0
	for _, building := range compare.Groups(formsOf(housed), compare.ShareBuilding) {
		families := compare.Families(building)
		inLargest, inAll = max(inLargest, families), inAll+families
	}
	return spread{
		households: compare.Households(forms), families: compare.Families(forms),
		newHomes: len(compare.Groups(formsOf(newcomers), compare.ShareBuilding)),
		// Some addresses are mistyped, and some residents still give an old one.
		atOneSite: inLargest > 1 && 3*inLargest > 2*inAll,
		sampled:   sampled && len(all) == mostGrouped,
	}
}

// latestOfEach returns the latest applications that can be grouped, with no two of one birth date and tax ID.
func latestOfEach(all []*Application) (latest []*Application) {
	for _, a := range slices.Backward(slices.SortedFunc(slices.Values(all), inTimeOrder)) {
		isRepeat := func(kept *Application) bool {
			return a.Form.Born.Known() && kept.Form.Born == a.Form.Born && kept.Form.TaxID == a.Form.TaxID
		}
		if len(latest) < mostGrouped && !slices.ContainsFunc(latest, isRepeat) {
			latest = append(latest, a)
		}
	}
	return latest
}

// strangers is how many households they count as. A ring can pass for fewer by giving its people one surname, or by
// putting several at each address, so many homes or many surnames count too, with one to spare.
func (s spread) strangers() int {
	if s.atOneSite {
		return 1
	}
	count := max(s.households, s.newHomes-1)
	if s.households > 1 {
		count = max(count, s.families-1)
	}
	return count
}

// people is how many there are at least.
func (s spread) people() int { return max(s.families, s.newHomes) }
