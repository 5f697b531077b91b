package normalise

import (
	"cmp"
	"slices"
	"strings"
)

// cutTags drops what registries and lawyers add after a name, and notes the state. It always leaves a word.
func (r *reader) cutTags(words []word, company *Company) []word {
	for {
		code, n := r.closingTag(words)
		if n == 0 {
			return words
		}
		company.State, words = cmp.Or(company.State, code), words[:len(words)-n]
	}
}

// closingTag finds /DE/, /NEW, (Delaware) or ", a Delaware corporation", and gives its state and its length.
func (r *reader) closingTag(words []word) (code string, n int) {
	if len(words) < 2 {
		return "", 0
	}
	_, form := r.closing(words[1:], legalForm)
	place, n := r.closing(words[:len(words)-form], state)
	if start := len(words) - form - n - 1; form > 0 && n > 0 && start > 0 {
		if article := words[start]; (article.text == "a" || article.text == "an") && article.has(afterComma|aside) {
			return place.as(state), len(words) - start
		}
	}
	place, n = r.closing(words[1:], state)
	n = max(n, 1)
	first, before := words[len(words)-n], words[len(words)-n-1]
	setApart := first.has(afterSlash) || first.has(aside) && !before.has(aside)
	afterForm := before.is(companyOnlyForm) || before.text == "corp"
	switch {
	case place != nil || first.text == "new" || first.text == "old":
		if setApart || afterForm && len(first.text) <= 3 && !first.is(legalForm) {
			return place.as(state), n
		}
	case first.has(afterSlash) && before.is(legalForm) && len(first.text) <= 3 && !first.has(hasDigit):
		return "", 1 // a country or a kind of filer: /CN/, /ADR/
	}
	return "", 0
}

// cutAcronym divides a name from its acronym, whichever of the two is in brackets.
func (r *reader) cutAcronym(words []word) (name []word, acronym string) {
	if !anyHas(words, aside) {
		return words, ""
	}
	inside := slices.DeleteFunc(slices.Clone(words), func(w word) bool { return !w.has(aside) })
	outside := slices.DeleteFunc(slices.Clone(words), func(w word) bool { return w.has(aside) })
	if short := r.acronymOf(inside, outside); short != "" {
		return outside, short
	}
	if short := r.acronymOf(outside, inside); short != "" {
		return inside, short
	}
	return words, ""
}

// placeInitials tell a subsidiary from its parent, whatever else they may spell.
var placeInitials = []string{"us", "usa", "uk", "hk", "uae"}

// acronymOf returns short as one word, if it is made of the first letters of long.
func (r *reader) acronymOf(short, long []word) string {
	const longestPiece = 4
	short = r.joinInitials(slices.Clone(short))
	if len(short) != 1 || len(long) < 2 || short[0].is(legalForm|state) || slices.Contains(placeInitials, short[0].text) {
		return ""
	}
	if len(short[0].text) < 2 || !Contracts(short[0].text, r.texts(long), 1, longestPiece) {
		return ""
	}
	return short[0].text
}

// Contracts reports whether short is the start of each word in turn, with so many letters of each.
// Minor words and legal forms may be left out.
func Contracts(short string, words []string, fewest, most int) bool {
	// ends has a bit for each length of short that the words so far can spell.
	ends := uint64(1)
	for _, word := range words {
		var next uint64
		if IsMinorWord(word) || IsLegalForm(word) {
			next = ends
		}
		for at := range len(short) {
			for n := fewest; ends>>at&1 == 1 && n <= min(most, len(word)) && strings.HasPrefix(short[at:], word[:n]); n++ {
				next |= 1 << (at + n)
			}
		}
		if ends = next; ends == 0 {
			return false
		}
	}
	return ends>>len(short)&1 == 1
}
