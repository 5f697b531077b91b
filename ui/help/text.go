package help

import (
	"slices"
	"strings"

	"namesake/assets"
	"namesake/matching/words"
)

// About returns the paragraphs that say what a screen is for.
func About(screen string) (paragraphs []string) {
	for title, paragraph := range assets.Rows(assets.ScreenHelp) {
		if title == screen {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	return paragraphs
}

// entry is a term and what it means.
type entry struct{ term, meaning string }

func glossary() (entries []entry) {
	for term, meaning := range assets.Rows(assets.Glossary) {
		entries = append(entries, entry{term, meaning})
	}
	for code, meaning := range assets.Rows(assets.FlagMeanings) {
		entries = append(entries, entry{words.Capital(words.Phrase(code)) + " (a flag)", meaning})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return strings.Compare(strings.ToLower(a.term), strings.ToLower(b.term))
	})
	return entries
}

// search returns the entries that have every word of a query: first the term itself, then terms that have the words.
func search(entries []entry, query string) []entry {
	query = strings.ToLower(strings.TrimSpace(query))
	hasAll := func(text string) bool {
		text = strings.ToLower(text)
		return !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(text, word) })
	}
	var exact, byTerm, byMeaning []entry
	for _, e := range entries {
		switch {
		case strings.EqualFold(e.term, query):
			exact = append(exact, e)
		case hasAll(e.term):
			byTerm = append(byTerm, e)
		case hasAll(e.term + " " + e.meaning):
			byMeaning = append(byMeaning, e)
		}
	}
	return slices.Concat(exact, byTerm, byMeaning)
}
