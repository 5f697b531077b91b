package risk

import (
	"slices"
	"strconv"
	"time"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/reason"
	"namesake/matching/rules"
	"namesake/matching/words"
)

var contactWords = map[keys.Kind]string{keys.Phone: "phone", keys.Email: "email", keys.Address: "address"}

// others raises the flags of what the applicant shares with other people.
func (facts *Facts) others(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	var relatives, strangers []*group.Reading
	var frauds closures
	for i := range facts.People {
		person := &facts.People[i]
		holdsTaxID, contacts := holdsApplicantsTaxID(person), facts.contactsShared(person)
		if person.Verdict == answer.Match || !holdsTaxID && len(contacts) == 0 {
			continue
		}
		theirs := facts.readings(person)
		related := facts.related(own, theirs)
		if holdsTaxID {
			digits := facts.Applicant.Read.TaxID.Digits
			holding := where(theirs, func(r *group.Reading) bool { return r.Read.TaxID.Digits == digits })
			if related {
				relatives = append(relatives, holding...)
			} else {
				strangers = append(strangers, holding...)
			}
		}
		if !related && len(contacts) > 0 {
			closed := facts.linkedFrauds(theirs)
			frauds = append(frauds, closed.sharing(i, contacts)...)
		}
	}
	switch {
	case len(strangers) > 0 || slices.ContainsFunc(facts.Unread, func(k keys.Key) bool { return k.Kind == keys.TaxID }):
		flags = append(flags, flag(SharedTaxID, answer.High, append(strangers, relatives...), reason.Say(reason.SharedTaxID)))
	case len(relatives) > 0:
		flags = append(flags, flag(SharedTaxID, answer.Medium, relatives, reason.Say(reason.RelativesTaxID)))
	}
	flags = frauds.raise(flags, linkedFraudFlag)
	return facts.crowdedContact(flags)
}

// linkedFrauds returns the closures of one person that count against whoever shares a contact with them.
func (facts *Facts) linkedFrauds(theirs []*group.Reading) closures {
	return facts.frauds(adverseAccounts(reportsOf(theirs)), facts.Limits.LinkedFraudYears)
}

// LinkedFraudWeight is higher the more that a record would count against someone who shares its contact.
func LinkedFraudWeight(reading *group.Reading, limits *rules.Flags, asOf time.Time) int {
	facts := Facts{Limits: limits, AsOf: asOf}
	frauds := facts.linkedFrauds([]*group.Reading{reading})
	switch {
	case len(frauds) == 0:
		return 0
	case !frauds[0].isSure():
		return 1
	}
	return 2
}

// holdsApplicantsTaxID passes over someone under review whom nothing on the form contradicts.
func holdsApplicantsTaxID(person *group.Person) bool {
	c := &person.Evidence.Comparison
	identifying := []compare.Field{compare.FirstName, compare.LastName, compare.BirthDate, compare.Suffix, compare.Company}
	contradicted := slices.ContainsFunc(identifying, func(field compare.Field) bool { return c[field].Level.Differs() })
	return c[compare.TaxID].Level == compare.Same && (person.Verdict == answer.Different || contradicted)
}

func (facts *Facts) contactsShared(person *group.Person) []string {
	var shared []string
	c := &person.Evidence.Comparison
	if c[compare.Phone].Level == compare.Same {
		shared = append(shared, contactWords[keys.Phone])
	}
	if c[compare.Email].Level == compare.Same {
		shared = append(shared, contactWords[keys.Email])
	}
	if c[compare.Address].Level == compare.Same && !c[compare.Address].Crowded {
		shared = append(shared, contactWords[keys.Address])
	}
	return shared
}

// related reports whether any of someone's records has a surname that the applicant has or had.
func (facts *Facts) related(own, theirs []*group.Reading) bool {
	return slices.ContainsFunc(theirs, func(other *group.Reading) bool {
		kin := func(r *group.Reading) bool { return compare.Related(&r.Read, &other.Read) }
		return kin(facts.Applicant) || slices.ContainsFunc(own, kin)
	})
}

func (facts *Facts) crowdedContact(flags []answer.Flag) []answer.Flag {
	var contacts []string
	var crowded []keys.Key
	for value := range keys.SharedValues(&facts.Applicant.Read) {
		if (value.Kind == keys.Phone || value.Kind == keys.Email) && facts.Census.Crowded(value) {
			contacts = append(contacts, contactWords[value.Kind])
			crowded = append(crowded, value)
		}
	}
	if len(crowded) == 0 {
		return flags
	}
	holders := where(facts.Records, func(r *group.Reading) bool {
		return slices.ContainsFunc(crowded, func(value keys.Key) bool { return keys.Holds(&r.Read, value) })
	})
	fewest, shared := strconv.Itoa(facts.Limits.CrowdPeople), words.List(slices.Compact(contacts))
	why := reason.Say(reason.CrowdedContact, reason.Typed(fewest), reason.Typed(shared))
	return append(flags, flag(CrowdedContact, answer.Medium, holders, why))
}
