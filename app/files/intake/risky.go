package intake

import (
	"slices"
	"strings"

	"namesake/matching/normalise"
)

// caution says when a kept column's value is marked as not read, so that no answer calls its record clear.
type caution uint8

const (
	never caution = iota
	// ifItMentionsRisk is for remarks, which are mostly harmless.
	ifItMentionsRisk
	// unlessItSaysNo is for a heading that itself speaks of risk.
	unlessItSaysNo
)

var (
	// Stems are looked for anywhere in a heading, and words only whole. A grave stem counts whatever stands beside it.
	graveStems = strings.Fields("fraud chargeoff chargedoff chgoff writeoff writtenoff abuse")
	riskStems  = strings.Fields("deceas death")
	riskWords  = strings.Fields("dod close closed freeze frozen loss kiting owed")

	remarkWords = strings.Fields("reason remark remarks note notes comment comments memo category warning warn " +
		"disposition restriction condition status alert message msg flags risk")
	// notRisks make a heading about another person or another thing: Payable on Death, Closing Balance, Closed By.
	notRisks = strings.Fields("beneficiary bene ben spouse joint payable transfer benefit officer teller " +
		"branch by user balance statement stmt cycle cost costs fee id")
)

// Risky returns the columns that may carry risk, and are not read.
func Risky(columns []Column) []Column {
	return slices.DeleteFunc(slices.Clone(columns), func(column Column) bool { return !column.MayCarryRisk })
}

// cautionFor judges a heading that stands for no field.
func cautionFor(heading string) caution {
	var words []string
	for _, part := range partsOf(heading) {
		words = append(append(words, part), wordsOf(part)...)
	}
	has := func(list []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	folded := Fold(strings.Join(append(words, heading), ""))
	hasStem := func(stems []string) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(folded, stem) })
	}
	switch {
	case hasStem(graveStems), (hasStem(riskStems) || has(riskWords)) && !has(notRisks):
		return unlessItSaysNo
	case has(remarkWords):
		return ifItMentionsRisk
	}
	return never
}

func (c caution) appliesTo(value string) bool {
	switch c {
	case ifItMentionsRisk:
		return normalise.MentionsRisk(value)
	case unlessItSaysNo:
		return !saysNo(value)
	}
	return false
}
