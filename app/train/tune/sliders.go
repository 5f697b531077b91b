// Package tune changes rule sets by hand, and counts what each change costs over the demo population.
package tune

import (
	"maps"
	"math"
	"slices"

	"namesake/matching/rules"
)

// Weights are kept in whole ten-thousandths, so that a saved file's add up to exactly 1.
const weightParts = 10_000

// SetLine moves the lowest score that is a match. The line for a review gives way to it.
func SetLine(set *rules.Set, match float64) {
	set.Verdicts = rules.Verdicts{Match: match, Review: min(set.Verdicts.Review, match)}
}

// SetWeight gives a field of a weighted sum a weight, and rescales the others to keep the sum at 1.
func SetWeight(set *rules.Set, field string, weight float64) {
	delete(set.Weights, field)
	others, sum := slices.Sorted(maps.Keys(set.Weights)), 0.0
	for _, other := range others {
		sum += set.Weights[other]
	}
	parts := math.Round(min(max(weight, 0), 1) * weightParts)
	if len(others) == 0 {
		parts = weightParts
	}
	// Rounding the running total, not each weight, leaves no remainder.
	var share, dealt float64
	for _, other := range others {
		if sum > 0 {
			share += set.Weights[other] / sum
		} else {
			share += 1 / float64(len(others))
		}
		upTo := math.Round(share * (weightParts - parts))
		set.Weights[other] = (upTo - dealt) / weightParts
		dealt = upTo
	}
	set.Weights[field] = parts / weightParts
}
