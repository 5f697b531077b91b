package normalise

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// checkRead holds whatever is read from a text to the promises that later steps rely on.
func checkRead(t *testing.T, text string) {
	t.Helper()
	id, _ := Read(filledWith(text), today)
	words := slices.Concat(id.Documents, id.Phones)
	for _, name := range id.Names {
		words = slices.Concat(words, name.Middle, name.Family)
		if name.String() == "" || len(name.Middle) > maxNameParts || len(name.Family) > maxNameParts {
			t.Errorf("%q gives the name %#v", text, name)
		}
	}
	for _, company := range id.Companies {
		words = append(words, company.Words...)
		if len(company.Words) == 0 || len(company.Words) > maxCompanyWords {
			t.Errorf("%q gives the company %#v", text, company)
		}
	}
	if slices.Contains(words, "") {
		t.Errorf("%q gives an empty word", text)
	}
	for _, a := range id.Addresses {
		words = append(words, a.Number, a.Street, a.Box, a.Extra, a.City, a.State, a.ZIP)
		words = append(words, a.Building, a.Floor, a.Unit, a.Subunit)
	}
	for _, word := range words {
		if len(word) > 5*maxWordLength || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
			t.Errorf("%q gives the word %q", text, word)
		}
		if len(Sound(word)) > 2*len(word) {
			t.Errorf("%q sounds %q", word, Sound(word))
		}
	}
}

func FuzzNames(f *testing.F) {
	for written := range wholeNames {
		f.Add(written)
	}
	f.Fuzz(func(t *testing.T, text string) { checkRead(t, text) })
}

func FuzzAddresses(f *testing.F) {
	for written := range addressLines {
		f.Add(written)
	}
	f.Fuzz(func(t *testing.T, text string) { checkRead(t, text) })
}

func FuzzDates(f *testing.F) {
	for _, written := range dateSpellings {
		f.Add(written, false)
	}
	f.Fuzz(func(t *testing.T, text string, dayFirst bool) {
		date, err := ParseDate(text, dayFirst)
		again, _ := ParseDate(date.String(), !dayFirst)
		if date.Compare(again) != 0 || err != nil && date.Known() {
			t.Errorf("%q is read as %#v, %v, and that as %#v", text, date, err, again)
		}
		if other, _ := ParseDate(text, !dayFirst); DateOrder(text) != EitherOrder && other != date {
			t.Errorf("%q proves an order, yet is read as both %v and %v", text, date, other)
		}
	})
}

// Random bytes seldom spell the words that steer the parsers, so this shuffles those words.
func TestAnyOrderOfTellingWordsIsRead(t *testing.T) {
	words := strings.Fields(`12 4b 3rd 83702 n165 1 a n e st rd ct ne hwy county park po box rr apt no fl usa new york
		street mr bishop jr v md d do de o y aka fnu null the llc co spa ann 王`)
	gaps := []string{" ", " ", " ", ", ", "-", ".", "/", " #", " (", "&"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text strings.Builder
		for range 1 + random.IntN(7) {
			text.WriteString(gaps[random.IntN(len(gaps))] + words[random.IntN(len(words))])
		}
		checkRead(t, text.String())
	}
}

func TestHugeValuesComeOutSmall(t *testing.T) {
	for _, piece := range []string{"a", "ab ", "de ", "1", "1-", "apt 1 ", "王", "a@b.c,", "x aka "} {
		checkRead(t, strings.Repeat(piece, 10_000))
	}
}
