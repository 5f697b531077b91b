package risk

import (
	"slices"
	"strconv"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/rules"
)

// LooksAltered reports whether a form could be someone's details, with the tax ID and perhaps the name and the birth
// date each changed a little. Strangers are all but never so close in all three. Brothers and sisters are.
func LooksAltered(c *compare.Comparison, form, other *normalise.Identity, limits *rules.Flags) bool {
	switch c[compare.TaxID].Level {
	case compare.OneTypo, compare.Similar, compare.Consecutive:
	default:
		return false
	}
	born, first := c[compare.BirthDate].Level, c[compare.FirstName].Level
	usesMiddleName := goesByMiddleName(form, other) || goesByMiddleName(other, form)
	sameFirst, sameLast := first.Agrees() || usesMiddleName, c[compare.LastName].Level.Agrees()
	// Twins have one birthday, and often have names that are alike.
	isNickname := first == compare.Nickname && !c[compare.MiddleName].Level.Differs()
	ownFirst := first == compare.Same || usesMiddleName || isNickname
	issuedTogether := areIssuedTogether(form.TaxID, other.TaxID)
	isSibling := sameLast && (!sameFirst && (issuedTogether || born == compare.Same) ||
		!ownFirst && issuedTogether && born == compare.Same)
	isBornNear := born.Agrees() || areBornNear(form.Born, other.Born, limits.AlteredBirthYears)
	return isBornNear && (sameFirst || sameLast) && !isSibling
}

func goesByMiddleName(a, b *normalise.Identity) bool {
	return slices.ContainsFunc(a.Names, func(used normalise.Name) bool {
		isMiddleOf := func(full normalise.Name) bool { return slices.Contains(full.Middle, used.Given) }
		return len(used.Given) > 1 && slices.ContainsFunc(b.Names, isMiddleOf)
	})
}

// areIssuedTogether reports whether two numbers are as close as those of children who were registered on one day.
func areIssuedTogether(a, b normalise.TaxID) bool {
	const widestGap = 10
	x, _ := strconv.Atoi(a.Digits)
	y, _ := strconv.Atoi(b.Digits)
	return max(x-y, y-x) <= widestGap
}

// areBornNear reports whether two birthdays are within a month of each other, and within so many years.
func areBornNear(a, b normalise.Date, years int) bool {
	const month = 31 * day
	if !a.Known() || !b.Known() {
		return false
	}
	for shift := -years; shift <= years; shift++ {
		if a.Time().AddDate(shift, 0, 0).Sub(b.Time()).Abs() <= month {
			return true
		}
	}
	return false
}

// alteredIdentity raises the flag of a form that is a little off, in several ways, from someone with a bad history.
// An applicant who has long had this tax ID is not that person.
func (facts *Facts) alteredIdentity(flags []answer.Flag, own []*group.Reading) []answer.Flag {
	form := &facts.Applicant.Read
	hasLongHadIt := func(r *group.Reading) bool { return r.Read.TaxID == form.TaxID && facts.isEstablished(r) }
	var worst answer.Flag
	for i := range facts.People {
		person := &facts.People[i]
		if person.Verdict == answer.Match || person.Decided || !facts.looksLikeAltered(person) {
			continue
		}
		for _, theirs := range facts.closedAccounts(nil, reportsOf(facts.readings(person))) {
			if theirs.Confirmed && theirs.Level.Rank() > worst.Level.Rank() {
				worst = theirs
			}
		}
	}
	if worst.Code == "" || slices.ContainsFunc(own, hasLongHadIt) {
		return flags
	}
	// A debt's reason begins with its amount, and a fraud's ends with its date.
	told := worst.Reason[0].Args
	why := reason.Say(reason.AlteredToHideDebt, told[0])
	if worst.Code == FraudClosure {
		why = reason.Say(reason.AlteredToHideFraud, told[len(told)-1])
	}
	worst.Code, worst.Reason = AlteredIdentity, reason.Reason{why}
	return append(flags, worst)
}

func (facts *Facts) looksLikeAltered(person *group.Person) bool {
	return slices.ContainsFunc(person.Members, func(m group.Member) bool {
		return LooksAltered(&person.Evidence.Comparison, &facts.Applicant.Read, &facts.Records[m.Record].Read, facts.Limits)
	})
}
