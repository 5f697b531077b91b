package fraud

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/risk"
)

// FindingKind is what an investigator found an application to be. Stores keep these words.
type FindingKind string

const (
	// Confirmed applications are fraud. Their identity may be invented, stolen or the applicant's own.
	Confirmed FindingKind = "confirmed"
	// Impostor applications are in the name of someone on file.
	Impostor FindingKind = "impostor"
	// Innocent applications looked like a ring, and share their contacts for some good reason.
	Innocent FindingKind = "innocent"
)

// Finding is an application that an investigator has dealt with. Its Standing is that of the person whom it names,
// so whatever that owns is a victim's, and is never held against anyone.
type Finding struct {
	Application
	Kind FindingKind
}

const daysInYear = 365

// namesRealPerson reports whether the identity is known not to be invented.
func (f *Finding) namesRealPerson() bool { return f.Kind == Impostor || f.Standing.Established }

// judgeFindings flags the identity and the contacts of applications that are known to have been fraud.
func (e *Evidence) judgeFindings(j *Judgment) {
	for _, f := range e.Findings {
		if f.Kind == Innocent {
			continue
		}
		c := e.Comparer.Identities(e.This.Form, f.Form)
		// Without a birth date or a number, a shared name and phone could as well be a father's and his son's.
		isNamed := c[compare.TaxID].Level.Agrees() || c[compare.BirthDate].Level.Agrees() || c[compare.Company].Level.Agrees()
		sameIdentity := isNamed && (risk.ClaimsIdentity(&c) && c[compare.TaxID].Level == compare.Same || e.verdict(&c) == answer.Match)
		if sameIdentity && e.isWithin(e.limits().ConfirmedFraudYears*daysInYear, &f.Application) {
			e.judgeIdentity(j, f)
		}
		if e.isWithin(e.limits().LinkedFraudYears*daysInYear, &f.Application) {
			e.judgeValues(j, f, sameIdentity)
		}
	}
}

func (e *Evidence) judgeIdentity(j *Judgment, f *Finding) {
	day := dayOf(&f.Application)
	misused := reason.Say(reason.IdentityMisused, day)
	switch {
	case !f.namesRealPerson():
		j.raise(ConfirmedFraud, answer.High, reason.Say(reason.ConfirmedIdentity, day))
	case !e.This.Standing.AtHome && !ownsAContact(e.This):
		j.raise(IdentityMisused, answer.High, misused, reason.Say(reason.NoContactOfVictim))
	case e.givesOwnContactUnlike(f):
		j.raise(IdentityMisused, answer.Low, misused)
	default:
		j.raise(IdentityMisused, answer.Medium, misused)
	}
}

// givesOwnContactUnlike reports whether the applicant is reached at a phone or an email that has long been theirs, and
// that a fraudulent form did not give.
func (e *Evidence) givesOwnContactUnlike(f *Finding) bool {
	for value := range keys.SharedValues(e.This.Form) {
		if value.Kind.ReachesSomeone() && e.This.Standing.Owns(value) && !keys.Holds(f.Form, value) {
			return true
		}
	}
	return false
}

// judgeValues flags the numbers and contacts that a fraudulent application brought with it.
func (e *Evidence) judgeValues(j *Judgment, f *Finding, sameIdentity bool) {
	for value := range keys.SharedValues(e.This.Form) {
		if !keys.Holds(f.Form, value) {
			continue
		}
		var level answer.Risk
		switch {
		case value.Kind == keys.Address:
			level = e.addressLevel(f, value, sameIdentity)
		case !isUnexplained(&f.Application, value):
		case value.Kind.ReachesSomeone():
			level = e.contactLevel(f, value, sameIdentity)
		case !sameIdentity && !e.This.Standing.Owns(value):
			level = answer.High
		}
		if level == "" {
			continue
		}
		j.raise(ConfirmedFraud, level, reason.Say(reason.ConfirmedValue, reason.Typed(value.Kind.Noun()), dayOf(&f.Application)))
		if level == answer.High {
			j.tie(value, &f.Application, e.This)
		}
	}
}

func (e *Evidence) contactLevel(f *Finding, contact keys.Key, sameIdentity bool) answer.Risk {
	mayBeVictim := sameIdentity && f.namesRealPerson() && e.givesOwnContactUnlike(f)
	hadItBefore := !sameIdentity && !isUnexplained(e.This, contact)
	if mayBeVictim || hadItBefore || e.isFamilyOf(f, sameIdentity) {
		return answer.Medium
	}
	return answer.High
}

// isFamilyOf is never true of an impostor, whose name and whose relatives are not his own.
func (e *Evidence) isFamilyOf(f *Finding, sameIdentity bool) bool {
	form := e.This.Form
	return !sameIdentity && f.Kind != Impostor && compare.Kin(form, f.Form) && compare.ShareHome(form, f.Form)
}

// addressLevel is high only for a while, since the next tenant is not to blame, and never for a shelter or the like.
func (e *Evidence) addressLevel(f *Finding, address keys.Key, sameIdentity bool) answer.Risk {
	if f.Standing.AtHome || !shareDoor(e.This.Form, f.Form) {
		return ""
	}
	isRooted := e.This.Standing.AtHome && !sameIdentity || e.givesOwnContactUnlike(f)
	if isRooted || e.isFamilyOf(f, sameIdentity) || e.isCrowded(address) || !e.isWithin(e.limits().RingDays, &f.Application) {
		return answer.Medium
	}
	return answer.High
}

// shareDoor is stricter than compare.ShareHome, which takes a building for any apartment in it.
func shareDoor(a, b *normalise.Identity) bool {
	return slices.ContainsFunc(a.Addresses, func(one normalise.Address) bool {
		return slices.ContainsFunc(b.Addresses, func(other normalise.Address) bool {
			return one.Unit == other.Unit && compare.Addresses(&one, &other) == compare.Same
		})
	})
}

// isCrowded reports whether many families have an address, on file or in applications that nothing is known against.
func (e *Evidence) isCrowded(address keys.Key) bool {
	honest := where(e.holding(address, e.limits().IDNumberDays, e.Others), func(a *Application) bool {
		return !slices.ContainsFunc(e.Findings, func(f *Finding) bool { return f.Inquiry == a.Inquiry })
	})
	return e.Comparer.Census.Crowded(address) || compare.Families(formsOf(honest))+1 >= e.limits().CrowdPeople-1
}

// addressesOfFraud returns the keys of the form's addresses that a finding has too.
func (e *Evidence) addressesOfFraud() (addresses []keys.Key) {
	for value := range keys.SharedValues(e.This.Form) {
		holdsIt := func(f *Finding) bool { return f.Kind != Innocent && keys.Holds(f.Form, value) }
		if value.Kind == keys.Address && slices.ContainsFunc(e.Findings, holdsIt) {
			addresses = append(addresses, value)
		}
	}
	return addresses
}
