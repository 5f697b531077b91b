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
	// Cleared applications were under some suspicion, and turned out to be honest.
	Cleared FindingKind = "cleared"
)

// Finding is an application that an investigator has dealt with. Its Standing is that of the person whom it names,
// so whatever that owns is a victim's, and is never held against anyone.
type Finding struct {
	Application
	Kind FindingKind
	// Suspicions are the flags that were Cleared.
	Suspicions []answer.Flag
	// IsLocal says that the application's own bank cleared it, which counts for no other bank.
	IsLocal bool
}

// IsFraud reports whether the application was found to be one.
func (f *Finding) IsFraud() bool { return f.Kind == Confirmed || f.Kind == Impostor }

const daysInYear = 365

// namesRealPerson reports whether the identity is known not to be invented.
func (f *Finding) namesRealPerson() bool { return f.Kind == Impostor || f.Standing.Established }

// judgeFindings flags the identity and the contacts of applications that are known to have been fraud.
func (e *Evidence) judgeFindings(j *Judgment) {
	for _, f := range e.Findings {
		if !f.IsFraud() {
			continue
		}
		sameIdentity := e.givesIdentityOf(f)
		if sameIdentity && e.isWithin(e.limits().ConfirmedFraudYears*daysInYear, &f.Application) {
			e.judgeIdentity(j, f)
		}
		if e.isWithin(e.limits().LinkedFraudYears*daysInYear, &f.Application) {
			e.judgeValues(j, f, sameIdentity)
		}
	}
}

// givesIdentityOf also knows an invented identity with its details changed a little.
func (e *Evidence) givesIdentityOf(f *Finding) bool {
	c := e.Comparer.Identities(e.This.Form, f.Form)
	taxID := c[compare.TaxID].Level
	isAltered := !f.namesRealPerson() && !e.This.Standing.Established &&
		risk.LooksAltered(&c, e.This.Form, f.Form, e.limits())
	// Without a birth date or a number, a shared name and phone could as well be a father's and his son's.
	isNamed := taxID.Agrees() || c[compare.BirthDate].Level.Agrees() || c[compare.Company].Level.Agrees()
	return isAltered || taxID == compare.Same && risk.ClaimsIdentity(&c) || isNamed && e.verdict(&c) == answer.Match
}

func (e *Evidence) judgeIdentity(j *Judgment, f *Finding) {
	day := dayOf(&f.Application)
	misused := reason.Say(reason.IdentityMisused, day)
	switch {
	case !f.namesRealPerson():
		j.raiseFraud(f, answer.High, reason.Say(reason.ConfirmedIdentity, day))
	case !e.This.Standing.AtHome && !ownsAContact(e.This):
		j.raise(IdentityMisused, answer.High, misused, reason.Say(reason.NoContactOfVictim))
	case e.givesOwnContactUnlike(f):
		j.raise(IdentityMisused, answer.Low, misused)
	default:
		j.raise(IdentityMisused, answer.Medium, misused)
	}
}

// raiseFraud also dates the flag, so that a logged answer loses it when the finding is too old to report.
func (j *Judgment) raiseFraud(f *Finding, level answer.Risk, why reason.Phrase) {
	j.raise(ConfirmedFraud, level, why)
	place := slices.IndexFunc(j.Flags, func(flag answer.Flag) bool { return flag.Code == ConfirmedFraud })
	if flag := &j.Flags[place]; flag.Level == level {
		flag.Dated = max(flag.Dated, f.At.Format(time.DateOnly))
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
		why := reason.Say(reason.ConfirmedValue, reason.Typed(value.Kind.Noun()), dayOf(&f.Application))
		if f.Inquiry == "" {
			why = reason.Say(reason.ImpostorsValue, reason.Typed(value.Kind.Noun()))
		}
		j.raiseFraud(f, level, why)
		if level == answer.High {
			j.tie(value, &f.Application, e.This)
		}
	}
}

func (e *Evidence) contactLevel(f *Finding, contact keys.Key, sameIdentity bool) answer.Risk {
	mayBeVictim := sameIdentity && f.namesRealPerson() && e.givesOwnContactUnlike(f)
	// A company's contact is public if any one customer has it, and that may be the impostor's account.
	isPublic := e.This.Standing.IsPublic(contact) && !compare.IsCompany(e.This.Form)
	hadItBefore := !sameIdentity && (e.This.Standing.Owns(contact) || isPublic)
	isHouseholds := !sameIdentity && (e.isCleared(contact) || e.isOfCrowdedSite(contact))
	if mayBeVictim || hadItBefore || isHouseholds || e.isFamilyOf(f, sameIdentity) {
		return answer.Medium
	}
	return answer.High
}

// isOfCrowdedSite reports whether a contact is the house phone of a shelter or the like, where this applicant lives.
func (e *Evidence) isOfCrowdedSite(contact keys.Key) bool {
	residents := where(e.unsuspected(contact), func(a *Application) bool {
		return compare.ShareBuilding(e.This.Form, a.Form)
	})
	return e.areCrowd(residents)
}

// unsuspected returns other people's applications that gave a value, and that nothing is known against.
func (e *Evidence) unsuspected(value keys.Key) []*Application {
	return where(e.holding(value, e.limits().IDNumberDays, e.Others), func(a *Application) bool {
		return !slices.ContainsFunc(e.Findings, func(f *Finding) bool { return f.IsFraud() && f.Inquiry == a.Inquiry })
	})
}

// areCrowd counts this applicant and a fraudulent one too.
func (e *Evidence) areCrowd(others []*Application) bool {
	return compare.Families(formsOf(others))+2 >= e.limits().CrowdPeople
}

// isFamilyOf is true only of a real person's own application. An impostor's relatives have another name.
func (e *Evidence) isFamilyOf(f *Finding, sameIdentity bool) bool {
	form := e.This.Form
	return !sameIdentity && f.Kind == Confirmed && f.namesRealPerson() && compare.Kin(form, f.Form) &&
		compare.ShareHome(form, f.Form)
}

// addressLevel is high only for a while, since the next tenant is not to blame, and never for a shelter or the like.
func (e *Evidence) addressLevel(f *Finding, address keys.Key, sameIdentity bool) answer.Risk {
	if f.Standing.AtHome || !shareDoor(e.This.Form, f.Form) {
		return ""
	}
	isRooted := e.This.Standing.AtHome && !sameIdentity || e.givesOwnContactUnlike(f)
	if isRooted || e.isFamilyOf(f, sameIdentity) || e.isCrowded(address) ||
		!e.isWithin(e.limits().RingDays, &f.Application) {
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
	return e.Comparer.Census.Crowded(address) || e.areCrowd(e.unsuspected(address))
}

// addressesOfFraud returns the keys of the form's addresses that a finding has too.
func (e *Evidence) addressesOfFraud() (addresses []keys.Key) {
	for value := range keys.SharedValues(e.This.Form) {
		holdsIt := func(f *Finding) bool { return f.IsFraud() && keys.Holds(f.Form, value) }
		if value.Kind == keys.Address && slices.ContainsFunc(e.Findings, holdsIt) {
			addresses = append(addresses, value)
		}
	}
	return addresses
}
