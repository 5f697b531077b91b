package fraud

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/risk"
	"namesake/matching/words"
)

// judgeReusedNumbers flags a tax ID or a document with which someone else has applied.
func (e *Evidence) judgeReusedNumbers(j *Judgment) {
	for number := range keys.SharedValues(e.This.Form) {
		if !number.Kind.IsIDNumber() {
			continue
		}
		users := where(e.holding(number, e.limits().IDNumberDays, e.Others), func(a *Application) bool {
			return e.isSomeoneElses(a) && !e.wasSlipInHousehold(a)
		})
		// A shared number can make a match of two forms that no one person would have filled in.
		users = append(users, where(e.holding(number, e.limits().IDNumberDays, e.Own), e.isPlainlyAnothers)...)
		if len(users) > 0 {
			e.judgeReuse(j, number, users)
		}
	}
}

func (e *Evidence) isSomeoneElses(other *Application) bool {
	c := e.Comparer.Identities(e.This.Form, other.Form)
	return risk.NamesAnother(&c) || e.verdict(&c) == answer.Different
}

// isPlainlyAnothers allows for a marriage, and for a nickname that nobody knows.
func (e *Evidence) isPlainlyAnothers(other *Application) bool {
	c := e.Comparer.Identities(e.This.Form, other.Form)
	isOtherName := c[compare.FirstName].Level.Differs() && c[compare.LastName].Level.Differs()
	return isOtherName || c[compare.Company].Level.Differs() || c[compare.BirthDate].Level.Differs()
}

// wasSlipInHousehold reports whether someone at this address gave the number, and corrected it at once.
func (e *Evidence) wasSlipInHousehold(a *Application) bool {
	return compare.ShareHome(e.This.Form, a.Form) && slices.ContainsFunc(e.Others, func(later *Application) bool {
		c := e.Comparer.Identities(a.Form, later.Form)
		return e.corrects(later, a) && !risk.NamesAnother(&c)
	})
}

// homesWithNumber returns the form's addresses at which someone else has given its tax ID. Any correction is there too.
func (e *Evidence) homesWithNumber() (addresses []keys.Key) {
	form := e.This.Form
	for _, other := range e.holding(keys.Key{Kind: keys.TaxID, A: form.TaxID.Digits}, e.limits().IDNumberDays, e.Others) {
		for value := range keys.SharedValues(other.Form) {
			if value.Kind == keys.Address && compare.ShareHome(form, other.Form) {
				addresses = append(addresses, value)
			}
		}
	}
	return addresses
}

func (e *Evidence) judgeReuse(j *Judgment, number keys.Key, users []*Application) {
	form, noun := e.This.Form, reason.Typed(number.Kind.Noun())
	isMinor := func(a *Application) bool { return risk.IsMinor(a.Form.Born, e.limits(), a.At) }
	children := where(users, isMinor)
	// One address under two surnames is no excuse here: a seller of numbers gives his buyers his own.
	strangers := where(users, func(a *Application) bool {
		isRelative := compare.Related(form, a.Form) && !compare.AreFarApart(form, a.Form)
		return !isRelative && !risk.IsOwnBusiness(form, a.Form)
	})
	// A slip puts one spouse's number on the other's form, but not on a third adult's.
	adults := where(users, func(a *Application) bool { return !isMinor(a) && !compare.IsCompany(a.Form) })
	if !isMinor(e.This) && e.countPeople(adults) > 1 {
		strangers = adults
	}
	// The others may have been flagged for it. Whoever has the number on file is their victim, or their relative.
	switch owns := e.This.Standing.Owns(number); {
	case owns && len(strangers) > 0:
		j.raise(ReusedID, answer.Medium, reason.Say(reason.OwnNumberReused, noun, lastDay(strangers)))
	case owns:
	case len(children) > 0 && form.Born.Known() && !isMinor(e.This):
		j.raise(ReusedID, answer.Hold, reason.Say(reason.ChildsNumberReused, noun, lastDay(children)))
		grownUp := slices.DeleteFunc(strangers, isMinor)
		j.tie(number, append(borrowers(number, grownUp), e.This)...)
	case len(strangers) == 0:
		j.raise(ReusedID, answer.Medium, reason.Say(reason.NumberInHousehold, noun, lastDay(users)))
	default:
		level := answer.Medium
		other := strangers[0].Form
		if len(strangers) > 1 || !risk.MayBeOtherStates(number, form, other) && !mayBeProprietor(form, other) {
			level = answer.High
			j.tie(number, append(borrowers(number, strangers), e.This)...)
		}
		people := words.Count(e.countPeople(strangers), "other person")
		j.raise(ReusedID, level, reason.Say(reason.NumberReused, reason.OnFile(people), noun, lastDay(strangers)))
	}
}

// mayBeProprietor is true of a person and a company with one SSN. A sole proprietor's shop needs no other number, and
// may have an address and a phone of its own.
func mayBeProprietor(a, b *normalise.Identity) bool {
	if compare.IsCompany(a) {
		a, b = b, a
	}
	return !compare.IsCompany(a) && compare.IsCompany(b) && a.TaxID.Digits == b.TaxID.Digits && a.Born.Known()
}

func (e *Evidence) countPeople(all []*Application) int {
	return len(compare.Groups(formsOf(all), func(a, b *normalise.Identity) bool {
		c := e.Comparer.Identities(a, b)
		return !risk.NamesAnother(&c) && c[compare.Company].Level != compare.PersonAndCompany
	}))
}

func (e *Evidence) sharesContactOrHome(other *Application) bool {
	return compare.ShareHome(e.This.Form, other.Form) || e.sharesContact(other)
}

func (e *Evidence) sharesContact(other *Application) bool {
	return compare.ShareContact(e.This.Form, other.Form)
}

// borrowers leaves out whoever has the number on file.
func borrowers(number keys.Key, users []*Application) []*Application {
	return where(users, func(a *Application) bool { return !a.Standing.Owns(number) })
}
