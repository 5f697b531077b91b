package compare

import (
	"github.com/hbollon/go-edlib"

	"namesake/matching/normalise"
)

// ManyTypos is what Typos returns for more than two.
const ManyTypos = 3

// Typos counts the keystrokes wrong, missed, added or swapped between two normalized values.
func Typos(a, b string) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 0 || len(b) == 0 || len(a)+len(b) == 2 {
		return min(max(len(a), len(b)), ManyTypos)
	}
	// The edit distance allocates, and most pairs are settled without it.
	if len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0] {
		return 1
	}
	if unpaired(a, b) >= ManyTypos {
		return ManyTypos
	}
	return min(edlib.OSADamerauLevenshteinDistance(a, b), ManyTypos)
}

// unpaired counts the characters of one value that the other lacks: a floor under the edit distance.
func unpaired(a, b string) int {
	var spare [64]int16
	for i := range len(a) {
		spare[a[i]%64]++
	}
	paired := 0
	for i := range len(b) {
		if spare[b[i]%64] > 0 {
			spare[b[i]%64]--
			paired++
		}
	}
	return max(len(a), len(b)) - paired
}

// Words compares two words as spelled: Same, OneTypo, Similar or Different.
// The shorter the words, the fewer slips it takes to make another word.
func Words(a, b string) Level {
	if a == b {
		return Same
	}
	longer := max(len(a), len(b))
	switch typos := Typos(a, b); {
	case typos == 1 && longer >= 3:
		return OneTypo
	case typos == 2 && longer >= 7:
		return Similar
	case typos == ManyTypos && (longer < 6 || unpaired(a, b) > longer/2):
		return Different
	case len(a) > 1 && len(b) > 1 && normalise.Sound(a) == normalise.Sound(b):
		return Similar
	case typos == 2 && longer >= 5 && a[0] == b[0] && unpaired(a, b) < 2:
		return Similar
	}
	return Different
}
