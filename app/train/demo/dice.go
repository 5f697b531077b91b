package demo

import (
	"math"
	"math/rand/v2"
	"slices"
)

// dice are the source of every choice, so that one seed gives one population on every machine.
type dice struct{ *rand.Rand }

func newDice(seed, stream uint64) dice {
	// Neighboring seeds are spread apart, as PCG starts them on like-looking numbers.
	const spread = 0x9e3779b97f4a7c15
	return dice{rand.New(rand.NewPCG(seed*spread+1, stream*spread+1))}
}

func (d dice) chance(p float64) bool { return d.Float64() < p }

// between includes both ends.
func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

// skewed draws from low up to high, a number being as likely as one over its size, like house numbers.
func (d dice) skewed(low, high int) int {
	return int(float64(low) * math.Pow(float64(high)/float64(low), d.Float64()))
}

func (d dice) digits(n int) string {
	digits := make([]byte, n)
	for i := range digits {
		digits[i] = byte('0' + d.IntN(10))
	}
	return string(digits)
}

func pick[T any](d dice, from ...T) T { return from[d.IntN(len(from))] }

// pickEarly favors the start of a list that is ordered commonest first.
func pickEarly[T any](d dice, from []T) T {
	const flatness = 3
	return from[d.skewed(flatness, len(from)+flatness)-flatness]
}

// urn draws values in proportion to their weights.
type urn[T any] struct {
	values []T
	edges  []float64
	total  float64
}

func (u *urn[T]) add(value T, weight float64) {
	u.total += weight
	u.values = append(u.values, value)
	u.edges = append(u.edges, u.total)
}

func (u *urn[T]) draw(d dice) T {
	at, _ := slices.BinarySearch(u.edges, d.Float64()*u.total)
	return u.values[at]
}
