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

// judgeReusedNumbers flags a tax ID or a document with which someone else has applied.
func (e *Evidence) judgeReusedNumbers(j *Judgment) {
	for number := range keys.SharedValues(e.This.Form) {
		if !number.Kind.IsIDNumber() {
			continue
		}
		users := where(e.holding(number, e.limits().IDNumberDays, e.Others), e.isSomeoneElses)
		if len(users) > 0 {
			e.judgeReuse(j, number, users)
		}
	}
}

func (e *Evidence) isSomeoneElses(other *Application) bool {
	c := e.Comparer.Identities(e.This.Form, other.Form)
	return risk.NamesAnother(&c) || e.verdict(&c) == answer.Different
}

func (e *Evidence) judgeReuse(j *Judgment, number keys.Key, users []*Application) {
	form, noun := e.This.Form, reason.Typed(number.Kind.Noun())
	// One address under two surnames is no excuse here: a seller of numbers gives his buyers his own.
	strangers := where(users, func(a *Application) bool { return !compare.Related(form, a.Form) && !e.isOwnBusiness(a) })
	isMinor := func(a *Application) bool { return risk.IsMinor(a.Form.Born, e.limits(), a.At) }
	children := where(users, isMinor)
	// The others may have been flagged for it. Whoever has the number on file is their victim, or their relative.
	switch owns := e.This.Standing.Owns(number); {
	case owns && len(strangers) > 0:
		j.raise(ReusedID, answer.Medium, reason.Say(reason.OwnNumberReused, noun, lastDay(strangers)))
	case owns:
	case len(children) > 0 && form.Born.Known() && !isMinor(e.This):
		j.raise(ReusedID, answer.Hold, reason.Say(reason.ChildsNumberReused, noun, lastDay(children)))
		j.tie(number, append(e.borrowers(number, where(strangers, func(a *Application) bool { return !isMinor(a) })), e.This)...)
	case len(strangers) == 0:
		j.raise(ReusedID, answer.Medium, reason.Say(reason.NumberInHousehold, noun, lastDay(users)))
	default:
		level := answer.Medium
		if !risk.MayBeOtherStates(number, form, strangers[0].Form) || len(strangers) > 1 {
			level = answer.High
			j.tie(number, append(e.borrowers(number, strangers), e.This)...)
		}
		people := words.Count(compare.Families(formsOf(strangers)), "other person")
		j.raise(ReusedID, level, reason.Say(reason.NumberReused, reason.OnFile(people), noun, lastDay(strangers)))
	}
}

// isOwnBusiness reports whether one application is a person's and the other a company's, at one address or phone.
// A sole proprietor's business has no tax ID but its owner's.
func (e *Evidence) isOwnBusiness(other *Application) bool {
	return compare.IsCompany(e.This.Form) != compare.IsCompany(other.Form) && e.sharesContactOrHome(other)
}

func (e *Evidence) sharesContactOrHome(other *Application) bool {
	return compare.ShareHome(e.This.Form, other.Form) || e.sharesContact(other)
}

func (e *Evidence) sharesContact(other *Application) bool {
	for value := range keys.SharedValues(e.This.Form) {
		if value.Kind.ReachesSomeone() && keys.Holds(other.Form, value) {
			return true
		}
	}
	return false
}

// borrowers leaves out whoever has the number on file.
func (e *Evidence) borrowers(number keys.Key, users []*Application) []*Application {
	return where(users, func(a *Application) bool { return !a.Standing.Owns(number) })
}

// judgeChangingTaxID flags someone who has applied with another tax ID, and not by a slip.
func (e *Evidence) judgeChangingTaxID(j *Judgment) {
	if len(e.This.Form.TaxID.Digits) <= 4 {
		return
	}
	sameName := where(slices.Concat(e.Own, e.Others), func(a *Application) bool {
		return e.isWithin(e.limits().IDNumberDays, a) && e.givesSameIdentity(a)
	})
	tried := where(sameName, func(a *Application) bool {
		areTwoCustomers := ownsTaxID(e.This) && ownsTaxID(a)
		return !areTwoCustomers && risk.TaxIDsConflict(e.This.Form.TaxID, a.Form.TaxID, e.This.Follows(&a.Occasion))
	})
	if len(tried) == 0 {
		return
	}
	numbers, all := countTaxIDs(tried), append(sameName, e.This)
	isCorrected := func(a *Application) bool { return e.wasCorrected(a, all) }
	why := reason.Say(reason.TriedTaxIDs, reason.OnFile(words.Count(numbers, "other tax ID")), lastDay(tried))
	switch {
	case numbers == 1 && len(where(tried, isCorrected)) == len(tried):
		// With no file, nothing shows that the second number is the right one.
		if !ownsTaxID(e.This) && slices.ContainsFunc(tried, func(a *Application) bool { return e.corrects(e.This, a) }) {
			j.raise(ChangingTaxID, answer.Low, reason.Say(reason.CorrectedTaxID, lastDay(tried)))
		}
	case ownsTaxID(e.This) && (numbers == 1 || !slices.ContainsFunc(tried, e.sharesContact)):
		j.raise(ChangingTaxID, answer.Medium, why)
	default:
		j.raise(ChangingTaxID, answer.High, why)
		// One who gave the number on file is a victim, unless they are reached where this applicant is.
		tied := where(tried, func(a *Application) bool { return !ownsTaxID(a) || e.sharesContact(a) })
		j.tie(OneIdentity, append(tied, e.This)...)
	}
}

func ownsTaxID(a *Application) bool {
	return a.Standing.Owns(keys.Key{Kind: keys.TaxID, A: a.Form.TaxID.Digits})
}

// givesSameIdentity reports whether another form is this one's applicant in everything but its tax ID.
func (e *Evidence) givesSameIdentity(other *Application) bool {
	c := e.Comparer.Identities(e.This.Form, other.Form)
	if compare.IsCompany(e.This.Form) {
		return c[compare.Company].Level == compare.Same && e.sharesContactOrHome(other)
	}
	// Twins share all but a first name, which may be a letter apart, and a tax ID.
	first := c[compare.FirstName].Level
	isOneName := (first == compare.Same || first == compare.Nickname) && !c[compare.MiddleName].Level.Differs()
	if !isOneName || !c[compare.BirthDate].Level.Agrees() || risk.NamesAnother(&c) {
		return false
	}
	c[compare.TaxID] = compare.Finding{}
	if e.sharesContactOrHome(other) {
		return e.verdict(&c) == answer.Match
	}
	// Contacts are cheap to change too, so a name and a birth date must do. Anyone in the country may apply, though,
	// so they must be rare among more people than a small store holds.
	const fewestPeople = 10_000_000
	for _, field := range [...]compare.Field{compare.Address, compare.Phone, compare.Email, compare.Document} {
		c[field] = compare.Finding{}
	}
	return c[compare.BirthDate].Level == compare.Same && !e.Scorer.MayBeCoincidence(&c, max(e.Comparer.Census.Records, fewestPeople))
}

// countTaxIDs counts the numbers that are not slips of each other.
func countTaxIDs(all []*Application) int {
	var distinct []normalise.TaxID
	for _, a := range all {
		isNear := func(id normalise.TaxID) bool { return !risk.TaxIDsConflict(id, a.Form.TaxID, false) }
		if !slices.ContainsFunc(distinct, isNear) {
			distinct = append(distinct, a.Form.TaxID)
		}
	}
	return len(distinct)
}

func (e *Evidence) wasCorrected(a *Application, among []*Application) bool {
	return slices.ContainsFunc(among, func(later *Application) bool { return e.corrects(later, a) })
}

// corrects reports whether one application took another's place at the same bank, soon after and with another tax ID.
func (e *Evidence) corrects(later, earlier *Application) bool {
	soon := time.Duration(e.limits().CorrectionMinutes) * time.Minute
	return later.BankKey() == earlier.BankKey() && later.Follows(&earlier.Occasion) &&
		later.Within(soon, &earlier.Occasion) && later.Form.TaxID != earlier.Form.TaxID
}
