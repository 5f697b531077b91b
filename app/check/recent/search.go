package recent

import (
	"slices"
	"strings"

	"namesake/app/logs/inquiry"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store/stored"
)

const (
	dateWord = "20060102"
	// No real party has more to be found by.
	mostBytes = 400
)

// wordsOf returns what finds a check, each word after a space: every party's names, numbers and birth date.
func wordsOf(parties []*inquiry.Inquiry) string {
	var all strings.Builder
	for _, in := range parties {
		party := &in.Applicant
		texts := []string{lastFour(party.TaxID), party.ID, party.ApplicationID}
		if born, err := normalise.ParseDate(party.BirthDate, party.DayFirst); err == nil && born.Known() {
			texts = append(texts, born.Time().Format(dateWord))
		}
		for _, name := range party.Names {
			texts = append(texts, name.Full, name.First, name.Middle, name.Last)
		}
		words := normalise.Fold(strings.Join(slices.Concat(texts, party.Companies, party.Documents), " "))
		all.WriteString(" " + words[:min(len(words), mostBytes)])
	}
	return all.String()
}

func lastFour(taxID string) string {
	digits := record.Digits(taxID)
	return digits[max(0, len(digits)-4):]
}

// search is what was typed to find a check. A check must have a word that starts as one choice of each term does.
type search [][]string

func searchFor(text string) (terms search) {
	const wordsInDate = 3
	fields := strings.Fields(text)
	for i := 0; i < len(fields); i++ {
		field := fields[i]
		if date := spelledDate(fields[i:min(i+wordsInDate, len(fields))]); date != "" {
			terms, i = append(terms, []string{date}), i+wordsInDate-1
			continue
		}
		switch date := asDate(field); {
		case record.IsTaxID(field):
			terms = append(terms, []string{" " + lastFour(field), " " + record.Digits(field)})
		case date != "":
			terms = append(terms, []string{date, " " + normalise.Fold(field)})
		default:
			for _, word := range normalise.Words(field) {
				terms = append(terms, []string{" " + word})
			}
		}
	}
	return terms
}

// spelledDate reads such as March 14, 1981. The parser would also take a whole date with a name beside it.
func spelledDate(fields []string) string {
	if slices.ContainsFunc(fields, func(field string) bool { return asDate(field) != "" }) {
		return ""
	}
	return asDate(strings.Join(fields, " "))
}

func asDate(text string) string {
	day, err := normalise.ParseDate(text, false)
	if err != nil || !day.Known() {
		return ""
	}
	return " " + day.Time().Format(dateWord)
}

func (s search) finds(line *stored.RecentCheck) bool {
	// A name's first letters may by chance be those of any ID.
	const shortestID = 6
	starts := func(word string) bool {
		return strings.Contains(line.Words, word) || len(word) > shortestID && strings.HasPrefix(line.Inquiry, word[1:])
	}
	return !slices.ContainsFunc(s, func(choices []string) bool { return !slices.ContainsFunc(choices, starts) })
}
