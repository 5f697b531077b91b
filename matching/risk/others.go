package risk

import (
	"slices"
	"strconv"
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

// sharedContacts raises the flags of the phones, emails and addresses that the applicant shares with people on file.
func (facts *Facts) sharedContacts(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	flags = facts.linkedClosures(own).raise(flags, linkedFraudFlag)
	return facts.crowdedContact(flags)
}

// linkedClosures returns the frauds of the unrelated people who share a contact with the applicant.
func (facts *Facts) linkedClosures(own []*group.Reading) (frauds closures) {
	for i := range facts.People {
		person := &facts.People[i]
		contacts := contactsShared(person)
		if person.Verdict == answer.Match || len(contacts) == 0 || facts.imitatesApplicant(person) {
			continue
		}
		theirs := facts.readings(person)
		if facts.areKin(own, theirs) {
			continue
		}
		if closed := facts.linkedFrauds(theirs); len(closed) > 0 {
			frauds = append(frauds, closed.sharing(i, contacts, facts.isReachedThrough(own, theirs))...)
		}
	}
	return frauds
}

// isReachedThrough reports whether the form gives someone else's phone or email, and nothing innocent explains that:
// it is not long the applicant's own too, nor a crowd's, and the two don't live together. A company lives with nobody.
func (facts *Facts) isReachedThrough(own, theirs []*group.Reading) bool {
	established := where(own, facts.isEstablished)
	isPerson := !compare.IsCompany(&facts.Applicant.Read)
	if livedTogether(established, theirs) || isPerson && slices.ContainsFunc(theirs, facts.sharesFormsHome) {
		return false
	}
	for value := range keys.SharedValues(&facts.Applicant.Read) {
		isTheirs := value.Kind.ReachesSomeone() && anyHolds(theirs, value)
		if isTheirs && !anyHolds(established, value) && !facts.isHonestCrowds(value) {
			return true
		}
	}
	return false
}

// isHonestCrowds reports whether a crowd has a contact, and few of them have been closed for fraud.
func (facts *Facts) isHonestCrowds(contact keys.Key) bool {
	const recordsForEachFraud = 5
	if !facts.Census.Crowded(contact) {
		return false
	}
	holders := holdersOf(facts.Records, contact)
	frauds := where(holders, func(r *group.Reading) bool { return LinkedFraudWeight(r, facts.Limits, facts.AsOf) > 0 })
	return len(where(holders, facts.isEstablished)) >= recordsForEachFraud*len(frauds)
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

func contactsShared(person *group.Person) (shared []string) {
	c := &person.Evidence.Comparison
	for _, field := range [...]compare.Field{compare.Phone, compare.Email, compare.Address} {
		if c[field].Level == compare.Same && (field != compare.Address || !c[field].Crowded) {
			shared = append(shared, field.Noun())
		}
	}
	return shared
}

// areKin reports whether any of someone's records has a surname that the applicant has or had.
func (facts *Facts) areKin(own, theirs []*group.Reading) bool {
	return anyPair(append([]*group.Reading{facts.Applicant}, own...), theirs, compare.Kin)
}

// inHousehold reports whether someone is a relative who is not far away, or lives or has lived with the applicant.
// The form's address alone shows nothing, since a thief writes his victim's, but he does not give her phone.
func (facts *Facts) inHousehold(own, theirs []*group.Reading) bool {
	mine, form := append([]*group.Reading{facts.Applicant}, own...), []*group.Reading{facts.Applicant}
	mayBeNear := func(a, b *normalise.Identity) bool { return !compare.AreFarApart(a, b) }
	return anyPair(mine, theirs, compare.Related) && anyPair(mine, theirs, mayBeNear) || livedTogether(own, theirs) ||
		livedTogether(form, theirs) && anyPair(form, theirs, compare.ShareContact)
}

func livedTogether(own, theirs []*group.Reading) bool { return anyPair(own, theirs, compare.ShareHome) }

func anyPair(these, those []*group.Reading, fits func(a, b *normalise.Identity) bool) bool {
	return slices.ContainsFunc(these, func(one *group.Reading) bool {
		return slices.ContainsFunc(those, func(other *group.Reading) bool { return fits(&one.Read, &other.Read) })
	})
}

func (facts *Facts) crowdedContact(flags []answer.Flag) []answer.Flag {
	var contacts []string
	var crowded []keys.Key
	for value := range keys.SharedValues(&facts.Applicant.Read) {
		if value.Kind.ReachesSomeone() && facts.Census.Crowded(value) {
			contacts = append(contacts, value.Kind.Noun())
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
