package cluster

import "testing"

func TestASampleNearAStepOfTheCensusGoesOn(t *testing.T) {
	for size, want := range map[int]bool{100_000: false, 115_000: true} { // there is a step at 98,304
		if got := isEnough(size/16, buckets/16); got != want {
			t.Errorf("a sixteenth of %d records is enough: %v", size, got)
		}
	}
}
