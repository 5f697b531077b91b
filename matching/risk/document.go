package risk

import (
	"slices"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/words"
)

// documentMismatch raises the flag of a scanned document that says something else than the form. It is never high:
// the usual causes are a slip in typing, a marriage and a move.
func (facts *Facts) documentMismatch(flags []answer.Flag) []answer.Flag {
	form, scanned := &facts.Applicant.Read, facts.Scanned
	if scanned == nil || compare.IsCompany(form) {
		return flags
	}
	comparer := compare.Comparer{Names: facts.Names, Census: compare.NewCensus(0)}
	found := comparer.Identities(form, scanned)
	var nouns []string
	if namesDiffer(&found, form, scanned) {
		nouns = append(nouns, "name")
	}
	if born := found[compare.BirthDate].Level; born != compare.Unknown && born != compare.Same {
		nouns = append(nouns, "birth date")
	}
	if numbersDiffer(form.Documents, scanned.Documents) {
		nouns = append(nouns, "ID number")
	}
	level := answer.Medium
	if len(nouns) == 0 {
		level = answer.Low
	}
	if bothHaveLines(form, scanned) && !found[compare.Address].Level.Agrees() {
		nouns = append(nouns, "address")
	}
	if len(nouns) == 0 {
		return flags
	}
	why := reason.Say(reason.DocumentMismatch, reason.Typed(words.List(nouns)))
	return append(flags, flag(DocumentMismatch, level, nil, why))
}

// namesDiffer judges the closest two names, former ones included. Middle names and suffixes come and go.
func namesDiffer(found *compare.Comparison, form, scanned *normalise.Identity) bool {
	const shortestCutSurname = 8
	first, last := found[compare.FirstName], found[compare.LastName]
	if !first.Level.Differs() && !last.Level.Differs() {
		return false
	}
	whole, printed := &form.Names[first.A], &scanned.Names[first.B]
	// A document has only so much room, and cuts off the end of a long name.
	surname := strings.Join(printed.Family, "")
	isCutSurname := len(surname) >= shortestCutSurname &&
		strings.Contains(strings.Join(slices.Concat(whole.Middle, whole.Family), ""), surname)
	isCutGiven := first.Level != compare.OtherSex && strings.HasPrefix(whole.Given, printed.Given)
	return first.Level.Differs() && !isCutGiven || last.Level.Differs() && !isCutSurname
}

// numbersDiffer allows for a state's letters before the number on the form.
func numbersDiffer(typed, scanned []string) bool {
	return len(typed) > 0 && len(scanned) > 0 && !slices.ContainsFunc(typed, func(number string) bool {
		before, found := strings.CutSuffix(number, scanned[0])
		return found && !strings.ContainsAny(before, "0123456789")
	})
}

func bothHaveLines(a, b *normalise.Identity) bool {
	return slices.ContainsFunc(a.Addresses, normalise.Address.HasLine) &&
		slices.ContainsFunc(b.Addresses, normalise.Address.HasLine)
}
