package watchlist

import (
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// A shorter number is shared by chance: some registry somewhere has issued every one of them.
const shortestNumber = 5

const shownOfNumber = 4

// wholeTaxID returns a tax ID that can be compared, even a foreign one that the normalizer cannot read.
func wholeTaxID(written *record.Identity, read normalise.TaxID) string {
	switch read.Kind {
	case normalise.LastFour, normalise.Placeholder:
		return ""
	case normalise.NoTaxID:
		return written.TaxID
	}
	return read.Digits
}

// spellingsOfNumber returns the forms under which a number is compared: its letters and digits
// without leading zeros, and the same without a series that stands apart, as in "RL 0451877".
func spellingsOfNumber(value string) []string {
	if value == "" {
		return nil
	}
	written := []string{value}
	if series, rest, found := strings.Cut(value, " "); found && !hasDigit(series) {
		written = append(written, rest)
	}
	var spellings []string
	for _, number := range normalise.Documents(written) {
		if trimmed := strings.TrimLeft(number, "0"); len(number) >= shortestNumber && len(trimmed) >= shownOfNumber {
			spellings = append(spellings, trimmed)
		}
	}
	return spellings
}

// Unusable says that the number could be shared by chance, so that it raises no hit.
func (n Number) Unusable() bool { return len(n.spellings()) == 0 }

// spellings returns the forms of a listed number, which may be several and may stand in a sentence:
// "Passport no. D 0451 877 (expired); 88-1203".
func (n Number) spellings() []string {
	spellings := spellingsOfNumber(n.Value)
	if !strings.ContainsAny(n.Value, " ,;|(\n") {
		return spellings
	}
	outside, _ := cutBrackets(n.Value)
	for _, clause := range strings.FieldsFunc(outside, func(r rune) bool { return strings.ContainsRune(",;|\n", r) }) {
		for _, number := range numbersInClause(clause) {
			spellings = union(spellings, spellingsOfNumber(number))
		}
	}
	return spellings
}

// numbersInClause returns each stretch of a clause that is not prose and, since "8208 No. 555627" is one
// number, all of them together. What follows a word such as "issued" is a date.
func numbersInClause(clause string) []string {
	const longestSeries = 3
	var numbers, stretch []string
	endStretch := func() {
		if text := strings.Join(stretch, " "); hasDigit(text) {
			numbers = append(numbers, text)
		}
		stretch = nil
	}
	for word := range strings.FieldsSeq(clause) {
		lower := strings.ToLower(word)
		if strings.HasPrefix(lower, "issue") || strings.HasPrefix(lower, "expir") || strings.HasPrefix(lower, "valid") {
			break
		}
		if hasDigit(word) || len(word) <= longestSeries && word == strings.ToUpper(word) {
			stretch = append(stretch, word)
		} else {
			endStretch()
		}
	}
	endStretch()
	return append(numbers, strings.Join(numbers, " "))
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// masked shows only the end of a number, since it may be a tax ID.
func masked(number string) string { return "…" + number[len(number)-shownOfNumber:] }
