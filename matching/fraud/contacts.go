package fraud

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/reason"
	"namesake/matching/words"
)

// A chain with so many applications is a ring whatever lies beyond, and its other members' checks find the rest.
const longestChain = 100

// chain is the applications that shared phones and emails lead to from the one that is judged.
type chain struct {
	// contacts are all that were followed, those of the first member first.
	contacts []keys.Key
	// links are the contacts that join two or more households.
	links   []Tie
	members []*Application
}

// ValuesToFollow returns the values whose applications and findings the evidence should hold.
// Once those are added, it may name more.
func (e *Evidence) ValuesToFollow() []keys.Key {
	if len(e.Others)+len(e.Findings) == 0 {
		return slices.Clone(e.OtherTaxIDs)
	}
	return slices.Concat(e.OtherTaxIDs, e.chain().contacts, e.addressesOfFraud(), e.homesWithNumber())
}

func (e *Evidence) chain() (c chain) {
	c.admit(e.This)
	for i := 0; i < len(c.contacts) && len(c.members) < longestChain; i++ {
		contact := c.contacts[i]
		givers := e.unexplainedGivers(contact)
		if spreadOf(givers).strangers() < 2 || e.mayBeWorkplace(contact, givers) {
			continue
		}
		c.links = append(c.links, Tie{contact, givers})
		for _, a := range givers {
			c.admit(a)
		}
	}
	return c
}

func (c *chain) admit(a *Application) {
	if slices.Contains(c.members, a) {
		return
	}
	c.members = append(c.members, a)
	for value := range keys.SharedValues(a.Form) {
		if value.Kind.ReachesSomeone() && isUnexplained(a, value) && !slices.Contains(c.contacts, value) {
			c.contacts = append(c.contacts, value)
		}
	}
}

func isUnexplained(a *Application, contact keys.Key) bool {
	return !a.Standing.Owns(contact) && !a.Standing.IsPublic(contact)
}

// unexplainedGivers returns the recent applications that gave a contact which is not on their applicant's file.
// There are none if an investigator has cleared it.
func (e *Evidence) unexplainedGivers(contact keys.Key) []*Application {
	if e.isCleared(contact) {
		return nil
	}
	givers := e.holding(contact, e.limits().RingDays, slices.Concat([]*Application{e.This}, e.Own, e.Others))
	return e.withoutFellows(where(givers, func(a *Application) bool { return isUnexplained(a, contact) }))
}

func (e *Evidence) isCleared(contact keys.Key) bool {
	return slices.ContainsFunc(e.Findings, func(f *Finding) bool {
		return f.Kind == Innocent && keys.Holds(f.Form, contact)
	})
}

// mayBeWorkplace reports whether most of those who gave a phone live in one state, and gave an address or another
// contact that is on their file. Colleagues do, and a thief with a list of strangers seldom does.
func (e *Evidence) mayBeWorkplace(contact keys.Key, givers []*Application) bool {
	if contact.Kind != keys.Phone {
		return false
	}
	inState := map[string]int{}
	for _, a := range givers {
		if len(a.Form.Addresses) > 0 && (a.Standing.AtHome || ownsAContact(a)) {
			state := a.Form.Addresses[0].State
			inState[state]++
			if state != "" && 3*inState[state] > 2*len(givers) {
				return true
			}
		}
	}
	return false
}

func ownsAContact(a *Application) bool {
	for value := range keys.SharedValues(a.Form) {
		if value.Kind.ReachesSomeone() && a.Standing.Owns(value) {
			return true
		}
	}
	return false
}

// judgeContacts flags an application whose phone or email joins it to unrelated people's.
func (e *Evidence) judgeContacts(j *Judgment) {
	if len(e.Others) == 0 {
		return
	}
	c, fewest := e.chain(), e.limits().RingHouseholds
	for _, contact := range c.contacts {
		if keys.Holds(e.This.Form, contact) {
			e.judgeContact(j, contact)
		}
	}
	whole := spreadOf(c.members)
	if whole.strangers() < fewest {
		return
	}
	j.Ties = append(j.Ties, c.links...)
	if first := c.links[0]; len(c.links) > 1 && len(first.Applications) < len(c.members) {
		noun := reason.Typed(first.Value.Kind.Noun())
		j.raise(SharedContact, answer.High, reason.Say(reason.ContactsChained, noun, unrelated(whole), firstDay(c.members)))
	}
}

// judgeContact says who else has given one of the form's own contacts.
func (e *Evidence) judgeContact(j *Judgment, contact keys.Key) {
	givers := e.unexplainedGivers(contact)
	apart, noun := spreadOf(givers), reason.Typed(contact.Kind.Noun())
	if apart.strangers() < 2 {
		if apart.families >= e.limits().CrowdPeople {
			j.raise(SharedContact, answer.Medium,
				reason.Say(reason.ContactAtOneAddress, unrelated(apart), noun, firstDay(givers)))
		}
		return
	}
	why := reason.Say(reason.ContactShared, unrelated(apart), noun, firstDay(givers))
	switch {
	case apart.strangers() < e.limits().RingHouseholds:
		j.raise(SharedContact, answer.Low, why)
	case e.mayBeWorkplace(contact, givers):
		j.raise(SharedContact, answer.Medium, why, reason.Say(reason.MayBeWorkplace))
	default:
		j.raise(SharedContact, answer.High, why)
	}
}

func unrelated(s spread) reason.Arg {
	people := words.Count(s.people(), "unrelated applicant")
	if s.families < s.people() {
		people = words.Count(s.people(), "applicant") + " with no file"
	}
	if s.sampled {
		people = "at least " + people
	}
	return reason.OnFile(people)
}

// MayBeImpostors reports whether another application in the applicant's name may well not be theirs: they give a
// contact that has long been theirs, and it gave no contact or address of theirs at all.
func (a *Application) MayBeImpostors(other *Application) bool {
	isRooted := other.Standing.AtHome || ownsAContact(other) || compare.ShareContact(a.Form, other.Form)
	return other.Standing.Established && ownsAContact(a) && !isRooted && other.givesContact() &&
		!compare.ShareHome(a.Form, other.Form)
}

func (a *Application) givesContact() bool { return len(a.Form.Phones)+len(a.Form.Emails) > 0 }
