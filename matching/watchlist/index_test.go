package watchlist

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// Stored indexes hold keys made from these numbers. If this fails, give IndexScheme a new name.
func TestAKeyKindKeepsItsNumber(t *testing.T) {
	for number, kind := range []keyKind{spelt, sounded, joined, birthday, afterInitial, bySkeleton, byMeaning, byStem} {
		if int(kind) != number {
			t.Errorf("kind %d has become %d", number, kind)
		}
	}
}

func TestATableGivesJustTheNumbersUnderAKey(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := range 200 {
		keys := []uint32{0, math.MaxUint32}
		for range 30 {
			keys = append(keys, random.Uint32()>>random.IntN(3))
		}
		var rows tableRows
		want := map[uint32][]int{}
		for number := range size {
			key := keys[random.IntN(1+random.IntN(len(keys)))]
			rows.add(key, number)
			want[key] = append(want[key], number)
		}
		made := rows.table().only(func(int) bool { return true })
		for _, key := range keys {
			if got := slices.Collect(made.under(key)); !slices.Equal(got, want[key]) {
				t.Fatalf("of %d rows, key %d has %v, want %v", size, key, got, want[key])
			}
		}
	}
}
