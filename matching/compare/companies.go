package compare

import (
	"strings"

	"namesake/matching/normalise"
)

// companies compares two companies' names. A legal form counts for nothing: it is often left out or wrong.
func companies(a, b *normalise.Company) Level {
	if len(a.Words) == 0 || len(b.Words) == 0 {
		return Unknown
	}
	one, other := strings.Join(a.Words, ""), strings.Join(b.Words, "")
	if one == other {
		return Same
	}
	// Initials and numbers are all that tell "ABC 12" from "ABD 13", so a typo needs a real word.
	paired := min(pairedWords(a.Words, b.Words), pairedWords(b.Words, a.Words))
	fewer, more := min(len(a.Words), len(b.Words)), max(len(a.Words), len(b.Words))
	switch {
	case paired == more && (Typos(one, other) == 1 || more > 1 && Words(a.Words[0], b.Words[0]) != Different):
		return OneTypo
	case paired == fewer && fewer < more:
		return PartOfName
	case paired == more, 2*paired >= more && Words(a.Words[0], b.Words[0]) != Different && paired > 1:
		return Similar
	case len(a.Words) != len(b.Words) && len(one) > 8 && Typos(one, other) == 1:
		return OneTypo
	}
	return Different
}

// pairedWords counts the words of a that have a like word in b, using each once.
func pairedWords(a, b []string) int {
	var used uint64
	paired := 0
	for _, word := range a {
		for j, other := range b {
			if used>>j&1 == 0 && companyWordsAgree(word, other) {
				used |= 1 << j
				paired++
				break
			}
		}
	}
	return paired
}

func companyWordsAgree(a, b string) bool {
	spelt := max(len(a), len(b)) > 3 && a[0] > '9' && b[0] > '9'
	return a == b || spelt && (Words(a, b) != Different || abbreviates(a, b) || abbreviates(b, a))
}

// abbreviates reports whether short is long without its vowels and perhaps more: Htg for Heating.
func abbreviates(short, long string) bool {
	if len(short) < 3 || len(long) < len(short)+2 || short[0] != long[0] || strings.ContainsAny(short[1:], "aeiou") {
		return false
	}
	for i := range len(long) {
		if short != "" && short[0] == long[i] {
			short = short[1:]
		}
	}
	return short == ""
}
