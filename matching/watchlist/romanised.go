package watchlist

import (
	"math/bits"
	"slices"
	"strings"
)

// A name from another script reaches English by many routes: Maksim and Maxim, Shevchuk and Chevtchouk.

// digraphs are the spellings of one sound, longest first. A capital stands for a sound that has no letter of its own.
var digraphs = [...][2]string{
	{"shch", "C"}, {"tsch", "C"}, {"dzh", "j"}, {"sch", "C"}, {"tch", "C"},
	{"sh", "C"}, {"ch", "C"}, {"cz", "C"}, {"sz", "C"}, {"zh", "j"}, {"dj", "j"}, {"kh", "h"}, {"gh", "g"}, {"ph", "f"},
	{"th", "t"}, {"dh", "d"}, {"ck", "k"}, {"tz", "ts"}, {"ce", "se"}, {"ci", "si"},
	{"ou", "u"}, {"oo", "u"}, {"ee", "i"}, {"ye", "e"},
	{"x", "ks"}, {"q", "k"}, {"c", "k"}, {"w", "v"}, {"y", "i"},
}

var digraphsByLetter = func() (by [256][][2]string) {
	for _, digraph := range digraphs {
		by[digraph[0][0]] = append(by[digraph[0][0]], digraph)
	}
	return by
}()

// longestPlain bounds the letters of a word that are compared.
const longestPlain = 32

type plainBuffer [longestPlain + 1]byte

// plain spells each sound of a word in one way, and no sound twice.
func plain(word string, buffer *plainBuffer) []byte {
	letters := buffer[:0]
	for word != "" && len(letters) < longestPlain {
		sound, size := firstSound(word)
		for i := range len(sound) {
			if len(letters) == 0 || letters[len(letters)-1] != sound[i] {
				letters = append(letters, sound[i])
			}
		}
		word = word[size:]
	}
	return letters
}

func firstSound(word string) (sound string, size int) {
	for _, digraph := range digraphsByLetter[word[0]] {
		if strings.HasPrefix(word, digraph[0]) {
			return digraph[1], len(digraph[0])
		}
	}
	return word[:1], 1
}

// families has one letter for the sounds that romanizations often exchange. The vowels' is a.
var families = func() (of [256]byte) {
	for letter := range of {
		of[letter] = byte(letter)
	}
	for _, family := range []string{"aeiou", "bp", "dt", "kg", "szCj", "fv"} {
		for i := range len(family) {
			of[family[i]] = family[0]
		}
	}
	return of
}()

// exchanged are further sounds that stand for each other in some language: Gubarev and Hubarev, Iurii and Jurij.
const exchanged = "gh hg kh hk ij ji gj jg uv vu dz zd Ch hC Ck kC mn nm bv vb"

// What it takes to turn one spelling into another, in tenths of a wrong letter.
const (
	slightChange = 4
	nearChange   = 5
	fullChange   = 10
)

var changeCosts = func() (costs [128][128]uint8) {
	for a := range costs {
		for b := range costs {
			switch {
			case a == b:
			case families[a] != families[b]:
				costs[a][b] = fullChange
			case families[a] == 'a':
				costs[a][b] = slightChange
			default:
				costs[a][b] = nearChange
			}
		}
	}
	for pair := range strings.FieldsSeq(exchanged) {
		costs[pair[0]][pair[1]] = nearChange
	}
	return costs
}()

// isFaint is true of the sounds that other scripts leave unwritten, or that English does.
func isFaint(sound byte) bool { return families[sound] == 'a' || sound == 'h' }

func dropCost(sound byte) int {
	if isFaint(sound) {
		return slightChange
	}
	return fullChange
}

// Words sound alike up to a soundGap of closeGap, and are similar up to farGap.
const (
	closeGap = 0.17
	farGap   = 0.28
)

// soundGap is the part of two words' sounds that differs, where a vowel counts for less than a consonant.
func soundGap(one, other string) float64 {
	var bufferA, bufferB plainBuffer
	a, b := plain(one, &bufferA), plain(other, &bufferB)
	var row [len(plainBuffer{}) + 1]int
	for j := range b {
		row[j+1] = row[j] + dropCost(b[j])
	}
	for _, sound := range a {
		diagonal, drop, costs := row[0], dropCost(sound), &changeCosts[sound%128]
		row[0] += drop
		for j := range b {
			least := min(diagonal+int(costs[b[j]%128]), row[j+1]+drop, row[j]+dropCost(b[j]))
			diagonal, row[j+1] = row[j+1], least
		}
	}
	return float64(row[len(b)]) / float64(fullChange*max(len(a), len(b), 1))
}

// consonantBits has a bit for each group of consonants that no romanization leaves out.
var consonantBits = func() (of [256]uint8) {
	for i, letters := range []string{"bp", "dt", "l", "m", "n", "r", "ckgqxszj"} {
		for _, letter := range letters {
			of[letter] = 1 << i
		}
	}
	return of
}()

// mayBeRomanisations spares most pairs of words the cost of soundGap.
func mayBeRomanisations(a, b string) bool {
	var inA, inB uint8
	for i := range len(a) {
		inA |= consonantBits[a[i]]
	}
	for i := range len(b) {
		inB |= consonantBits[b[i]]
	}
	return bits.OnesCount8(inA^inB) <= 1 && 3*min(len(a), len(b)) >= 2*max(len(a), len(b))-1
}

// skeletonKey is that of a word's consonants, which most of its romanizations share. Too many words share only one or
// two, so a word with so few also shows where its vowels are.
func skeletonKey(word string) uint32 {
	const fewest = 3
	var buffer, kept plainBuffer
	letters, bones := plain(word, &buffer), kept[:0]
	for i, sound := range letters {
		letters[i] = families[sound]
		if !isFaint(sound) {
			bones = append(bones, families[sound])
		}
	}
	if len(bones) < fewest {
		return keyOf(bySkeleton, slices.Compact(letters))
	}
	return keyOf(bySkeleton, bones)
}
