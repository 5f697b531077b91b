package compare

import (
	"strconv"
	"strings"

	"namesake/matching/normalise"
)

const (
	// Brothers and sisters who applied together were issued numbers this close: until June 2011, each office gave out
	// SSNs in order, and a gap of two spans triplets.
	consecutiveGap = 2
	// A typo in a shorter number is as likely to be someone else's number.
	shortestWithTypo = 6
	localPhoneDigits = 7
)

// TaxIDs compares two tax IDs.
func TaxIDs(a, b normalise.TaxID) Level {
	switch {
	case a.Digits == "" || b.Digits == "":
		return Unknown
	case a.Kind == normalise.LastFour || b.Kind == normalise.LastFour:
		if strings.HasSuffix(a.Digits, b.Digits) || strings.HasSuffix(b.Digits, a.Digits) {
			return LastFour
		}
		return OtherLastFour
	case a.Digits == b.Digits:
		return Same
	case consecutive(a.Digits, b.Digits):
		return Consecutive
	}
	level := serials(a.Digits, b.Digits)
	if level == Different && (replaces(a, b) || replaces(b, a)) {
		return Unknown
	}
	return level
}

// replaces reports whether a is an SSN and b the ITIN that its holder may have had before.
func replaces(a, b normalise.TaxID) bool { return a.Kind == normalise.SSN && b.Kind == normalise.ITIN }

func consecutive(a, b string) bool {
	x, _ := strconv.Atoi(a)
	y, _ := strconv.Atoi(b)
	return max(x-y, y-x) <= consecutiveGap
}

// serials compares two numbers that were issued at random.
func serials(a, b string) Level {
	switch typos := Typos(a, b); {
	case typos == 0:
		return Same
	case min(len(a), len(b)) < shortestWithTypo || typos == ManyTypos:
		return Different
	case typos == 1:
		return OneTypo
	}
	return Similar
}

func documents(a, b *string) Level {
	level := serials(*a, *b)
	if level == Same && len(*a) < 4 {
		return Unknown
	}
	return level
}

func phones(a, b *string) Level {
	// A country or area code that only one side has changes nothing.
	n := min(len(*a), len(*b))
	if n < localPhoneDigits {
		return Unknown
	}
	level := serials((*a)[len(*a)-n:], (*b)[len(*b)-n:])
	if level == Similar {
		return Different
	}
	return level
}

func emails(a, b *string) Level {
	// One letter is all that tells jsmith1 from jsmith2, so there is no level between.
	if *a == *b {
		return Same
	}
	return Different
}
