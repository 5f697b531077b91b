package normalise

import (
	"strings"
	"testing"
)

func TestEachGroupHasASoundOfItsOwn(t *testing.T) {
	heard := map[string]string{}
	for _, group := range []string{
		"smith smyth smythe", "katherine catherine kathryn", "mohamed muhammad mohammed", "thompson tompson thomson",
		"garski garsky", "geoffrey jeffrey jeffery", "stephen steven", "philip fillip", "clark clarke", "lee leigh lea",
		"sara sarah", "knight night", "wright right", "dixon dickson", "christina kristina", "nicholas nicolas",
		"osama usama", "faisal fysl", "siddiqui sdyqy", "schwartz shwarz", "rodgers rogers", "gonzalez gonzales",
		// Soundex would run these together.
		"paul", "paula", "robert", "rupert", "robertson", "john", "jim", "2nd",
	} {
		words := strings.Fields(group)
		sound := Sound(words[0])
		if other, taken := heard[sound]; taken {
			t.Errorf("%s and %s both sound %q", words[0], other, sound)
		}
		heard[sound] = words[0]
		for _, word := range words[1:] {
			if got := Sound(word); got != sound {
				t.Errorf("%s sounds %q, but %s sounds %q", word, got, words[0], sound)
			}
		}
	}
}
