package watchlist

import "testing"

// Stored indexes hold keys made from these numbers. If this fails, give IndexScheme a new name.
func TestAKeyKindKeepsItsNumber(t *testing.T) {
	for number, kind := range []keyKind{spelt, sounded, joined, birthday, afterInitial, bySkeleton, byMeaning, byStem} {
		if int(kind) != number {
			t.Errorf("kind %d has become %d", number, kind)
		}
	}
}
