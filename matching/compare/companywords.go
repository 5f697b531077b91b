package compare

import (
	"slices"
	"strings"

	"namesake/matching/normalise"
)

// The costs of reading one name as another. Two typos, or several abbreviations, still make one name.
const (
	shortened = 1
	mistyped  = 3
	unlike    = 7
)

// longestRun is the most words that one word may stand for.
const longestRun = 5

// alignmentCost is the cheapest way to read each name, in order, as the other.
func alignmentCost(a, b []string) int {
	// cost[i*width+j] is that of the first i words of a and the first j of b.
	width := len(b) + 1
	cost := slices.Repeat([]int{unlike}, (len(a)+1)*width)
	cost[0] = 0
	for at := range cost {
		if cost[at] >= unlike {
			continue
		}
		i, j := at/width, at%width
		step := func(inA, inB, price int) {
			to := at + inA*width + inB
			cost[to] = min(cost[to], cost[at]+price)
		}
		if i == len(a) || j == len(b) {
			continue
		}
		step(1, 1, costInName(a, b, i, j))
		if i > 0 && normalise.IsMinorWord(a[i]) {
			step(1, 0, shortened)
		}
		if j > 0 && normalise.IsMinorWord(b[j]) {
			step(0, 1, shortened)
		}
		for n := 2; n <= longestRun; n++ {
			if j+n <= len(b) {
				step(1, n, runCost(a[i], b[j:j+n], len(a) > 1))
			}
			if i+n <= len(a) {
				step(n, 1, runCost(b[j], a[i:i+n], len(b) > 1))
			}
		}
	}
	return cost[len(cost)-1]
}

// costInName is wordCost, with what only the rest of the names can justify.
func costInName(a, b []string, i, j int) int {
	switch {
	case a[i] == b[j]:
		return 0
	case len(a) == 1 && len(b) == 1:
		return typoCost(a[i], b[j])
	case isCutShort(a, i, b[j]) || isCutShort(b, j, a[i]):
		return shortened
	}
	return wordCost(a[i], b[j])
}

// isCutShort reports whether a name's i-th word is the start of another word. A leading word is a name in itself,
// as Penn is beside Pennington.
func isCutShort(name []string, i int, whole string) bool {
	const shortestStart, narrowestColumn = 4, 20
	start := name[i]
	if i == 0 || !strings.HasPrefix(whole, start) || hasDigit(whole) || isDesignation(whole) {
		return false
	}
	if isDesignation(start) || normalise.IsCommonCompanyWord(start) {
		return false
	}
	fillsColumn := i == len(name)-1 && len(strings.Join(name, " ")) >= narrowestColumn
	return len(start) >= shortestStart || fillsColumn
}

// sharedAbbreviations pairs how an abbreviation is read with what else it may stand for.
var sharedAbbreviations = [][2]string{
	{"associates", "association"}, {"associates", "associated"}, {"saint", "street"}, {"america", "american"},
	{"technologies", "technical"}, {"electric", "electrical"}, {"medical", "medicine"}, {"district", "distributors"},
	{"co", "county"}, {"cty", "county"}, {"cty", "city"}, {"ind", "industries"}, {"ind", "independent"},
	{"fin", "financial"}, {"fin", "finance"}, {"inv", "investments"}, {"int", "international"}, {"cap", "capital"},
	{"res", "resources"}, {"ch", "church"}, {"ed", "education"}, {"dr", "doctor"}, {"bus", "business"}, {"no", "number"},
	{"cr", "credit"}, {"tr", "trust"}, {"fd", "fund"}, {"pub", "public"}, {"tel", "telephone"}, {"nat", "national"},
	{"vol", "volunteer"}, {"metro", "metropolitan"},
}

func wordCost(a, b string) int {
	if a == b {
		return 0
	}
	one, other := normalise.Designation(a), normalise.Designation(b)
	switch {
	case one != "" && one == other:
		return 0
	case one != "" && other != "":
		return unlike
	case slices.Contains(sharedAbbreviations, [2]string{a, b}), slices.Contains(sharedAbbreviations, [2]string{b, a}):
		return shortened
	case abbreviates(a, b), abbreviates(b, a), isPossessive(a, b), isPossessive(b, a):
		return shortened
	}
	return typoCost(a, b)
}

func typoCost(a, b string) int {
	if areSpelled(a, b) && Typos(a, b) == 1 {
		return mistyped
	}
	return unlike
}

// areSpelled is false of initials and numbers, which are all that tell "ABC 12" from "ABD 13".
func areSpelled(a, b string) bool {
	return max(len(a), len(b)) > 3 && (!hasDigit(a) || !hasDigit(b)) && a[0] > '9' && b[0] > '9'
}

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

func isPossessive(long, short string) bool {
	return len(short) > 1 && strings.TrimSuffix(long, "s") == short
}

// abbreviates reports whether short is long without its vowels and perhaps more: Htg for Heating.
func abbreviates(short, long string) bool {
	if len(short) < 3 || len(long) < len(short)+2 || short[0] != long[0] {
		return false
	}
	if strings.ContainsAny(short[1:], "aeiou0123456789") {
		return false
	}
	for i := range len(long) {
		if short != "" && short[0] == long[i] {
			short = short[1:]
		}
	}
	return short == ""
}

// runCost compares one word with several: OneMain, Biotech for Bio Technologies, or the US of US Steel.
// Initials that are all of a name say too little.
func runCost(word string, run []string, hasOtherWords bool) int {
	const shortestPiece, shortestMistyped = 3, 9
	if word[0] != run[0][0] {
		return unlike
	}
	joined := strings.Join(run, "")
	switch {
	case word == joined:
		return 0
	case isDesignation(run[len(run)-1]) && len(run[len(run)-1]) <= shortestPiece, hasDigit(joined):
		return unlike
	case normalise.Contracts(word, run, shortestPiece, len(word)-1):
		return shortened
	case hasOtherWords && len(word) > 1 && normalise.Contracts(word, run, 1, 1):
		return shortened
	case len(word) >= shortestMistyped:
		return typoCost(word, joined)
	}
	return unlike
}
