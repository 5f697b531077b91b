package watchlist

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/normalise"
)

// A listed name counts inside a longer text only if it has so many bits, and is thus unlikely to be there by chance.
// They were set on real names of US people and companies, to raise no hit that the words around the name would clear.
const (
	longestQuote = 8
	// A text of up to longestName words may be one person's name, of which the quote is only a part.
	longestName        = 5
	rareInName         = 26
	rareInLongerText   = 20
	rareInOrganisation = 40
	// quotedScore is for a name that other words surround.
	quotedScore = 0.9
)

// quote is neighboring words of a typed text that are, in any order, all the words of a listed name.
// It needs no reading of either name, so it holds whatever their kinds and however odd they are.
type quote struct {
	words []string
	// whole says that the text has no other words.
	whole   bool
	company bool
	bits    float64
}

// wholeKey does not depend on the order of the words.
func wholeKey(words []string) (key uint32) {
	for _, word := range words {
		key += keyOf(spelt, word)
	}
	return key
}

// quotesIn returns, by entry, the words of a text that may quote it. Keys can collide, so each is yet to be confirmed.
func (w weigher) quotesIn(text bag) (quotes map[int][]quote) {
	lookUp := func(words []string) {
		for entry := range w.list.wholes.under(wholeKey(words)) {
			q := quote{words: words, whole: len(words) == len(text.words), company: text.organisation}
			for _, word := range words {
				q.bits += w.quotedBits(word)
			}
			if q.whole || q.bits >= rareInName || q.bits >= rareInLongerText && len(text.words) > longestName {
				if quotes == nil {
					quotes = map[int][]quote{}
				}
				quotes[entry] = append(quotes[entry], q)
			}
		}
	}
	lookUp(text.words)
	for size := 2; size <= longestQuote && size < len(text.words); size++ {
		for from := 0; from+size <= len(text.words); from++ {
			lookUp(text.words[from : from+size])
		}
	}
	return quotes
}

func (w weigher) quotedBits(word string) float64 {
	if normalise.IsLegalForm(word) {
		return 1
	}
	return w.rarity(word)
}

// score is zero unless the quote is of that name, and counts.
func (q *quote) score(name Name) float64 {
	sorted := slices.Sorted(slices.Values(q.words))
	isQuoted := slices.ContainsFunc(namesIn(name.Text), func(text string) bool {
		return slices.Equal(sorted, slices.Sorted(slices.Values(allWords(text))))
	})
	switch {
	case !isQuoted || name.Weak:
		return 0
	case q.whole:
		return 1
	case !name.Organisation || q.bits >= rareInOrganisation:
		return quotedScore
	}
	return 0
}

// fields returns a row for each word, with equal parts of a score.
func (q *quote) fields(score float64) (fields []answer.Field) {
	field := "name"
	if q.company {
		field = "company"
	}
	for _, word := range q.words {
		row := sameField(field, word, word)
		row.Weight = score / float64(len(q.words))
		fields = append(fields, row)
	}
	return fields
}
