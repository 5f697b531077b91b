package train

import (
	"errors"
	"math"
	"slices"
	"testing"

	"namesake/matching/compare"
	"namesake/matching/rules"
)

func builtin(t *testing.T, name string) *rules.Set {
	t.Helper()
	set, err := rules.Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// ownPairs returns pairs of one person's records, whose birth dates agree at a level.
func ownPairs(count int, born compare.Level) []Pair {
	pair := Pair{Same: 1}
	pair.Comparison[compare.BirthDate].Level = born
	return slices.Repeat([]Pair{pair}, count)
}

func fit(t *testing.T, start *rules.Set, pairs ...[]Pair) *rules.Set {
	t.Helper()
	fitted, err := Fit(start, &Sample{Records: 100_000, Applicants: 1000, Pairs: slices.Concat(pairs...)})
	if err != nil {
		t.Fatal(err)
	}
	return fitted
}

func TestFitRefusesWhatItCannotLearnFrom(t *testing.T) {
	few, enough := Sample{Pairs: ownPairs(49, compare.Same)}, Sample{Pairs: ownPairs(50, compare.Same)}
	if _, err := Fit(builtin(t, rules.Default), &few); !errors.Is(err, ErrTooFewPairs) {
		t.Errorf("49 pairs: %v", err)
	}
	if _, err := Fit(builtin(t, rules.Classic), &enough); !errors.Is(err, ErrNotEvidence) {
		t.Errorf("a weighted sum: %v", err)
	}
}

func TestChancesMoveOnlyAsFarAsThePairsJustify(t *testing.T) {
	start := builtin(t, rules.Default)
	before := start.Fingerprint()
	fitted := fit(t, start, ownPairs(7000, compare.Same), ownPairs(3000, compare.OneTypo))

	if got := fitted.Fields["dob"]["one_typo"].SamePerson; math.Abs(got-0.3) > 0.01 {
		t.Errorf("three typos in ten are fitted as %g", got)
	}
	floor := tidy(start.Fields["dob"]["different"].SamePerson / steepestFall)
	if got := fitted.Fields["dob"]["different"].SamePerson; got != floor {
		t.Errorf("a level that the sample lacks fell to %g, want %g", got, floor)
	}
	if got, want := fitted.Fields["phone"]["same"], start.Fields["phone"]["same"]; got != want {
		t.Errorf("a field that no pair has moved from %v to %v", want, got)
	}
	if start.Fingerprint() != before {
		t.Error("the starting set was changed")
	}
}

func TestLookAlikesCountForTheRivalThatExplainsThem(t *testing.T) {
	var twins Pair
	for field, level := range map[compare.Field]compare.Level{
		compare.TaxID: compare.Consecutive, compare.BirthDate: compare.Same,
		compare.FirstName: compare.Different, compare.LastName: compare.Same,
	} {
		twins.Comparison[field].Level = level
	}
	start := builtin(t, rules.Default)
	fitted := fit(t, start, ownPairs(900, compare.Same), slices.Repeat([]Pair{twins}, 500))
	if got := fitted.Rivals["twin"].Odds; math.Abs(got-0.5) > 0.05 {
		t.Errorf("about one twin to two own records is fitted as odds of %g", got)
	}
}
