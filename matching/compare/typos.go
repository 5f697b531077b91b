package compare

import "namesake/matching/normalise"

// ManyTypos is what Typos returns for more than two.
const ManyTypos = 3

// Typos counts the keystrokes wrong, missed, added or swapped between two normalized values. A check asks this
// hundreds of times, and by stopping at two it needs no table, as a whole edit distance does.
func Typos(a, b string) int {
	a, b = withoutCommonEnds(a, b)
	switch {
	case a == "" || b == "":
		return min(len(a)+len(b), ManyTypos)
	case withinOneTypo(a, b):
		return 1
	// The first characters differ, so one keystroke went wrong there.
	case withinOneTypo(a[1:], b[1:]), withinOneTypo(a[1:], b), withinOneTypo(a, b[1:]),
		startSwapped(a, b) && withinOneTypo(a[2:], b[2:]):
		return 2
	}
	return ManyTypos
}

func withinOneTypo(a, b string) bool {
	if len(a) > len(b)+1 || len(b) > len(a)+1 {
		return false
	}
	a, b = withoutCommonEnds(a, b)
	return max(len(a), len(b)) <= 1 || len(a)+len(b) == 4 && startSwapped(a, b)
}

func withoutCommonEnds(a, b string) (string, string) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

func startSwapped(a, b string) bool { return len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] }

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
