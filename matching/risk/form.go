package risk

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/rules"
	"namesake/matching/words"
)

// IsMinor reports whether someone born on a day, if that is known, is not yet an adult on another.
func IsMinor(born normalise.Date, limits *rules.Flags, on time.Time) bool {
	return born.Known() && !normalise.IsUnborn(born, on) && born.Time().AddDate(limits.AdultAge, 0, 0).After(on)
}

// Age returns a person's whole years on a day, or nil for a company or for someone whose birth date is not known.
func Age(id *normalise.Identity, on time.Time) *int {
	if !id.Born.Known() || compare.IsCompany(id) {
		return nil
	}
	born := id.Born.Time()
	years := on.Year() - born.Year()
	if born.AddDate(years, 0, 0).After(on) {
		years--
	}
	return new(max(years, 0))
}

func (facts *Facts) isMinor(born normalise.Date) bool { return IsMinor(born, facts.Limits, facts.AsOf) }

// formFlags raises what an officer should be told of the form itself. None of it is a sign of fraud.
func (facts *Facts) formFlags(flags []answer.Flag) []answer.Flag {
	form, limits := &facts.Applicant.Read, facts.Limits
	tell := func(code string, level answer.Risk, why reason.Code, args ...reason.Arg) {
		flags = append(flags, flag(code, level, nil, reason.Say(why, args...)))
	}
	if facts.isMinor(form.Born) && !compare.IsCompany(form) {
		age := words.Count(*Age(form, facts.AsOf), "year")
		tell(Minor, answer.Low, reason.MinorAged, reason.Typed(age), reason.Typed(strconv.Itoa(limits.AdultAge)))
	}
	if form.Born.Known() && !compare.IsCompany(form) && facts.isOlder(form.Born.Time(), limits.OldestAge+1) {
		tell(UnlikelyAge, answer.Medium, reason.UnlikelyAge, reason.Typed(strconv.Itoa(limits.OldestAge)))
	}
	if slices.ContainsFunc(form.Addresses, func(a normalise.Address) bool { return a.ZIPIsOutsideState() }) {
		tell(ZIPOutsideState, answer.Low, reason.ZIPOutsideState)
	}
	if hasOnlyPOBoxes(form) {
		tell(POBoxOnly, answer.Low, reason.POBoxOnly)
	}
	expires := facts.DocumentExpires
	if expires.Known() && expires.Time().AddDate(0, 0, limits.ExpiredDays).Before(facts.AsOf) {
		tell(ExpiredDocument, answer.Medium, reason.ExpiredDocument, reason.Typed(words.Day(expires.Time())))
	}
	// A bank has identified its customers already, and must collect these of anyone new (31 CFR 1020.220).
	if missing := missingDetails(form); len(missing) > 0 && facts.Verdict == answer.NoFile {
		tell(MissingDetails, answer.Low, reason.MissingDetails, reason.Typed(words.List(missing)))
	}
	return flags
}

// hasOnlyPOBoxes passes over a rural or a military box, which the rules for banks accept as an address.
func hasOnlyPOBoxes(form *normalise.Identity) bool {
	isPOBox := func(a normalise.Address) bool { return strings.HasPrefix(a.Box, "po") }
	isHome := func(a normalise.Address) bool { return a.Street != "" || a.Box != "" && !isPOBox(a) }
	return slices.ContainsFunc(form.Addresses, isPOBox) && !slices.ContainsFunc(form.Addresses, isHome)
}

func missingDetails(form *normalise.Identity) (missing []string) {
	isWhole := func(name normalise.Name) bool { return name.Given != "" && len(name.Family) > 0 }
	if !slices.ContainsFunc(form.Names, isWhole) && len(form.Companies) == 0 {
		missing = append(missing, "full name")
	}
	if !form.Born.Known() && len(form.Companies) == 0 {
		missing = append(missing, "birth date")
	}
	if !slices.ContainsFunc(form.Addresses, normalise.Address.HasLine) {
		missing = append(missing, "address")
	}
	if kind := form.TaxID.Kind; (kind == normalise.NoTaxID || kind == normalise.LastFour) && len(form.Documents) == 0 {
		missing = append(missing, "tax ID")
	}
	return missing
}

// slips raises the flag of a tax ID or a birth date that is nearly the one on file.
func (facts *Facts) slips(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	if len(own) == 0 {
		return flags
	}
	var nouns []string
	for _, field := range [...]compare.Field{compare.TaxID, compare.BirthDate} {
		switch facts.People[0].Evidence.Comparison[field].Level {
		case compare.OneTypo, compare.Similar, compare.Consecutive, compare.DayMonthSwapped:
			nouns = append(nouns, field.Noun())
		}
	}
	if len(nouns) == 0 {
		return flags
	}
	return append(flags, flag(NearMiss, answer.Low, nil, reason.Say(reason.NearMiss, reason.Typed(words.List(nouns)))))
}

// newContacts raises the flag of an established person of whom nothing is left but the identity, as when it is stolen.
func (facts *Facts) newContacts(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	form := &facts.Applicant.Read
	if len(form.Phones) == 0 || len(form.Emails) == 0 || !hasConfirmed(flags, AddressDiffers) {
		return flags
	}
	for value := range keys.SharedValues(form) {
		if value.Kind.ReachesSomeone() && anyHolds(own, value) {
			return flags
		}
	}
	known := where(own, func(r *group.Reading) bool {
		return len(r.Read.Phones)+len(r.Read.Emails) > 0 && facts.isEstablished(r)
	})
	if len(known) == 0 {
		return flags
	}
	return append(flags, flag(NewContacts, answer.Medium, known, reason.Say(reason.NewContacts)))
}
