package compare

import (
	"slices"
	"strings"

	"namesake/matching/normalise"
)

// companies compares two companies' names. Same and OneTypo mean one name; PartOfName and Similar may be affiliates.
// A legal form counts for little: it is often left out or wrong.
func companies(a, b *normalise.Company) Level {
	// The pork producers of Iowa and of Illinois have one acronym.
	if len(a.Words) == 0 || len(b.Words) == 0 || a.Acronym && b.Acronym {
		return Unknown
	}
	level := asOneName(a, b)
	switch {
	case level == Different && (a.Acronym || b.Acronym):
		return Different
	case level == Different:
		return asRelatedNames(a, b)
	case areRegisteredApart(a, b) || areRegisteredApart(b, a):
		return Similar
	}
	return level
}

// areRegisteredApart is true of one name in two states, and of a corporation and the partnership that it runs.
func areRegisteredApart(a, b *normalise.Company) bool {
	return a.State != b.State && a.State != "" && b.State != "" || a.Form == "lp" && (b.Form == "inc" || b.Form == "corp")
}

// asOneName returns Same, OneTypo or Different.
func asOneName(a, b *normalise.Company) Level {
	one, other := strings.Join(a.Words, ""), strings.Join(b.Words, "")
	if one == other || one+a.Form == other || one == other+b.Form {
		return Same
	}
	if movesInitials(a.Words, b.Words) || movesInitials(b.Words, a.Words) {
		return Same
	}
	switch cost := alignmentCost(a.Words, b.Words); {
	case cost == 0:
		return Same
	case cost < unlike:
		return OneTypo
	}
	return Different
}

// movesInitials is true of C R Bard and Bard C R, as registries file it.
func movesInitials(a, b []string) bool {
	return len(a) == len(b) && len(a[0]) <= 2 && a[0] == b[len(b)-1] && slices.Equal(a[1:], b[:len(b)-1])
}

// asRelatedNames returns PartOfName, Similar or Different.
func asRelatedNames(a, b *normalise.Company) Level {
	onlyA, onlyB := unpairedWords(a.Words, b.Words), unpairedWords(b.Words, a.Words)
	paired := min(len(a.Words)-len(onlyA), len(b.Words)-len(onlyB))
	fewer, more := min(len(a.Words), len(b.Words)), max(len(a.Words), len(b.Words))
	leadAlike := wordsResemble(a.Words[0], b.Words[0])
	switch {
	case paired == fewer && fewer < more:
		return PartOfName
	case paired == more, leadAlike && paired > 1 && 2*paired >= more:
		return Similar
	case a.Words[0] == b.Words[0] && isDistinctive(a.Words[0]):
		return Similar
	case paired > 0 && areDesignations(onlyA) && areDesignations(onlyB):
		return Similar
	case isAcronymOf(a, b) || isAcronymOf(b, a):
		return Similar
	}
	return Different
}

// unpairedWords returns the words of a that have no like word in b, using each once.
func unpairedWords(a, b []string) (left []string) {
	b = slices.Clone(b)
	for _, word := range a {
		j := slices.IndexFunc(b, func(other string) bool { return wordsResemble(word, other) })
		if j < 0 {
			left = append(left, word)
		} else {
			b = slices.Delete(b, j, j+1)
		}
	}
	return left
}

func wordsResemble(a, b string) bool {
	return wordCost(a, b) < unlike || areSpelled(a, b) && Words(a, b) != Different
}

func isDistinctive(word string) bool {
	return len(word) > 2 && !normalise.IsCommonCompanyWord(word) && normalise.Designation(word) == ""
}

func isCommonOrNumber(word string) bool { return normalise.IsCommonCompanyWord(word) || hasDigit(word) }

func areDesignations(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !isDesignation(word) })
}

// isDesignation is true of the 2, West and B that tell one of a series from the next.
func isDesignation(word string) bool { return len(word) == 1 || normalise.Designation(word) != "" }

// isAcronymOf is true of IBM, and of KTRC for Kern Tool Rental Co.
func isAcronymOf(short, long *normalise.Company) bool {
	if len(short.Words) > 1 || len(short.Words[0]) < 2 || len(long.Words) < 2 {
		return false
	}
	words := long.Words
	if long.Form != "" {
		words = append(slices.Clip(words), long.Form)
	}
	return normalise.Contracts(short.Words[0], words, 1, 1)
}
