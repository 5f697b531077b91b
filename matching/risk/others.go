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
func (in *Facts) others(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	var relatives, strangers []*group.Reading
	var frauds closures
	for i := range in.People {
		person := &in.People[i]
		holdsTaxID, contacts := holdsApplicantsTaxID(person), in.contactsShared(person)
		if person.Verdict == answer.Match || !holdsTaxID && len(contacts) == 0 {
			continue
		}
		theirs := in.entries(person)
		related := in.related(own, theirs)
		if holdsTaxID {
			holding := where(theirs, func(e *group.Reading) bool { return e.Read.TaxID.Digits == in.Applicant.Read.TaxID.Digits })
			if related {
				relatives = append(relatives, holding...)
			} else {
				strangers = append(strangers, holding...)
			}
		}
		if closed := in.closures(accountsOf(theirs), in.Limits.LinkedFraudYears).frauds(); !related && len(contacts) > 0 && len(closed) > 0 {
			frauds = append(frauds, closed.sharing(i, contacts)...)
		}
	}
	switch {
	case len(strangers) > 0 || slices.ContainsFunc(in.Unread, func(k keys.Key) bool { return k.Kind == keys.TaxID }):
		flags = append(flags, flag(SharedTaxID, answer.High, append(strangers, relatives...), reason.Say(reason.SharedTaxID)))
	case len(relatives) > 0:
		flags = append(flags, flag(SharedTaxID, answer.Medium, relatives, reason.Say(reason.RelativesTaxID)))
	}
	flags = frauds.raise(flags, linkedFraudFlag)
	return in.crowdedContact(flags)
}

// LinkedFraudWeight is higher the more that a record would count against someone who shares its contact.
func LinkedFraudWeight(entry *group.Reading, limits *rules.Flags, asOf time.Time) int {
	in := Facts{Limits: limits, AsOf: asOf}
	frauds := in.closures(accountsOf([]*group.Reading{entry}), limits.LinkedFraudYears).frauds()
	switch {
	case len(frauds) == 0:
		return 0
	case frauds[0].mayBeOld:
		return 1
	}
	return 2
}

// holdsApplicantsTaxID passes over someone under review whom nothing on the form contradicts.
func holdsApplicantsTaxID(person *group.Person) bool {
	c := &person.Evidence.Comparison
	contradicted := slices.ContainsFunc([]compare.Field{compare.FirstName, compare.LastName, compare.BirthDate, compare.Suffix, compare.Company},
		func(field compare.Field) bool { return c[field].Level.Differs() })
	return c[compare.TaxID].Level == compare.Same && (person.Verdict == answer.Different || contradicted)
}

func (in *Facts) contactsShared(person *group.Person) []string {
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
func (in *Facts) related(own, theirs []*group.Reading) bool {
	return slices.ContainsFunc(theirs, func(other *group.Reading) bool {
		kin := func(e *group.Reading) bool { return compare.Related(&e.Read, &other.Read) }
		return kin(in.Applicant) || slices.ContainsFunc(own, kin)
	})
}

func (in *Facts) crowdedContact(flags []answer.Flag) []answer.Flag {
	var contacts []string
	var crowded []keys.Key
	for value := range keys.SharedValues(&in.Applicant.Read) {
		if (value.Kind == keys.Phone || value.Kind == keys.Email) && in.Census.Crowded(value) {
			contacts, crowded = append(contacts, contactWords[value.Kind]), append(crowded, value)
		}
	}
	if len(crowded) == 0 {
		return flags
	}
	holders := where(in.Records, func(e *group.Reading) bool {
		return slices.ContainsFunc(crowded, func(value keys.Key) bool { return keys.Holds(&e.Read, value) })
	})
	why := reason.Say(reason.CrowdedContact, reason.Typed(strconv.Itoa(in.Limits.CrowdPeople)), reason.Typed(words.List(slices.Compact(contacts))))
	return append(flags, flag(CrowdedContact, answer.Medium, holders, why))
}
