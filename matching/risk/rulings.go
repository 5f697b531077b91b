package risk

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/reason"
)

// ClaimsIdentity reports whether one side gives the other's tax ID, and no other name or birth date.
func ClaimsIdentity(c *compare.Comparison) bool {
	taxID := c[compare.TaxID].Level
	return taxID.Agrees() && !NamesAnother(c)
}

// underRulings raises the flags of an applicant who has been ruled not to be the person whose identity they give.
// That person's alerts are there to stop just such an applicant, so they still hold.
func (facts *Facts) underRulings(flags []answer.Flag) []answer.Flag {
	var victims, claimed []*group.Reading
	for i := range facts.People {
		switch person := &facts.People[i]; {
		case person.Verdict != answer.Different || !person.Decided || facts.imitatesApplicant(person):
		case facts.isImitatedByApplicant(person):
			victims = append(victims, facts.readings(person)...)
		case ClaimsIdentity(&person.Evidence.Comparison):
			claimed = append(claimed, facts.readings(person)...)
		}
	}
	if len(victims) > 0 {
		flags = append(flags, flag(Impostor, answer.Hold, victims, reason.Say(reason.Impostor)))
	}
	for _, alert := range alertFlags(nil, reportsOf(slices.Concat(victims, claimed))) {
		if !hasConfirmed(flags, alert.Code) {
			alert.Reason = append(alert.Reason, reason.Say(reason.OnClaimedIdentity))
			flags = append(flags, alert)
		}
	}
	return flags
}

// isImitatedByApplicant reports whether the applicant, or one of their records, has been ruled a person's impostor.
func (facts *Facts) isImitatedByApplicant(person *group.Person) bool {
	return slices.ContainsFunc(facts.Constraints, func(c group.Constraint) bool {
		return c.Impostor && facts.isApplicants(c.A) && person.Holds(c.B)
	})
}

// imitatesApplicant reports whether a person has been ruled the applicant's impostor.
func (facts *Facts) imitatesApplicant(person *group.Person) bool {
	return slices.ContainsFunc(facts.Constraints, func(c group.Constraint) bool {
		return c.Impostor && person.Holds(c.A) && facts.isApplicants(c.B)
	})
}

// isApplicants reports whether a side of a constraint is the applicant or one of their records.
func (facts *Facts) isApplicants(place int) bool {
	return place == group.Applicant || facts.People[0].Verdict == answer.Match && facts.People[0].Holds(place)
}
