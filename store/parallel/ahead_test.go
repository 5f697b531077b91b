package parallel

import (
	"errors"
	"testing"
)

func TestAheadKeepsTheOrderAndTheErrorAndStops(t *testing.T) {
	const failsAt = 10_000
	broken, running := errors.New("broken"), false
	numbers := func(yield func(int, error) bool) {
		running = true
		defer func() { running = false }()
		for i := range failsAt {
			if !yield(i, nil) {
				return
			}
		}
		yield(0, broken)
	}
	for _, wanted := range []int{1, 300, failsAt + 1} {
		var next int
		var last error
		for i, err := range Ahead(numbers) {
			last = err
			if err == nil && i != next {
				t.Fatalf("got %d in place of %d", i, next)
			}
			next++
			if next == wanted {
				break
			}
		}
		if next != wanted || running || errors.Is(last, broken) != (wanted > failsAt) {
			t.Errorf("of %d got %d and then %v; still running: %t", wanted, next, last, running)
		}
	}
}
