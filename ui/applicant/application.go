package applicant

import (
	"cmp"
	"slices"
	"strconv"

	"namesake/matching/record"
	"namesake/matching/words"
)

// application is what the form says of every party, without its widgets.
type application struct {
	parties []*values
	// front is the place of the party whose boxes are shown.
	front int
}

// applicationOf has one empty party if it is given none.
func applicationOf(parties []record.Applicant) application {
	var a application
	for i := range parties {
		v := valuesOf(&parties[i])
		v.sharesAddress = i > 0 && v.hasAny(addressBoxes...) && v.address() == a.parties[0].address()
		a.parties = append(a.parties, &v)
	}
	if len(a.parties) == 0 {
		a.parties = []*values{{}}
	}
	return a
}

func (a *application) shown() *values { return a.parties[a.front] }

// given returns the places of the parties, leaving out any that was added and left empty.
func (a *application) given() (places []int) {
	for place, party := range a.parties {
		if place == 0 || !party.isEmpty() {
			places = append(places, place)
		}
	}
	return places
}

func (a *application) applicants() (all []record.Applicant) {
	for _, place := range a.given() {
		v := *a.parties[place]
		if v.sharesAddress {
			v.take(a.parties[0], addressBoxes...)
		}
		all = append(all, v.applicant())
	}
	if len(all) == 1 {
		all[0].Role = ""
	}
	return all
}

// add brings a new party to the front, in the role that is likeliest beside the first.
func (a *application) add() {
	lead := a.parties[0]
	lead.role = cmp.Or(lead.role, record.Holder)
	added := &values{role: record.JointHolder, sharesAddress: lead.hasAny(addressBoxes...)}
	if lead.company {
		added = &values{role: record.Owner}
	}
	a.parties = append(a.parties, added)
	a.front = len(a.parties) - 1
}

// remove takes away the party in front, who must not be the only one.
func (a *application) remove() {
	if a.front == 0 {
		for _, other := range a.parties[1:] {
			if other.sharesAddress {
				other.take(a.parties[0], addressBoxes...)
			}
			other.sharesAddress = false
		}
		a.parties[1].role = record.Holder
	}
	a.parties = slices.Delete(a.parties, a.front, a.front+1)
	a.front = max(a.front-1, 0)
}

func (a *application) title(place int) string {
	return cmp.Or(record.Masked(a.parties[place].at(name)), "Party "+strconv.Itoa(place+1))
}

func roleTitle(role record.Role) string { return words.Capital(words.Phrase(role)) }
