package identify_test

import (
	"flag"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record/recordtest"
	"namesake/matching/rules"
)

// The values of each column lie close together, so that every level comes up.
var columns = [][]string{
	{
		"name=Robert Hale", "name=Bob J Hale Jr", "name=Hale Robert", "name=R Hale-Soto", "name=Rboert James Soto Sr",
		"name=Roberta Hail", "name=Hale", "name=Soto Hale", "company=Hale Freight LLC", "company=Hale Freight Lines",
	},
	{"dob=1975-04-09", "dob=1975-09-04", "dob=4/9/85", "dob=1948-01-01", "dob=1977-12-30"},
	{
		"tax_id=318-52-9046", "tax_id=318-52-9047", "tax_id=318-25-9046",
		"tax_id=XXX-XX-9046", "tax_id=912-78-4406", "tax_id=569-17-2038",
	},
	{
		"address=220 Oak St, Seattle, WA 98101", "address=3220 Oak St #4, Seattle",
		"address=9 Elm Rd, Seattle, WA 98109", "address=PO Box 9, Erie, PA",
	},
	{"phone=208-555-0143", "phone=555-0143", "phone=208-555-0134", "phone=813-555-0190"},
	{"email=rh@example.org", "email=hales@example.org"},
	{"document=K58372046", "document=K58372064", "document=Z1209"},
}

func form(t *rapid.T, without int) string {
	var values []string
	for i, column := range columns {
		if i != without && rapid.IntRange(0, 3).Draw(t, "filled") > 0 {
			values = append(values, rapid.SampledFrom(column).Draw(t, "value"))
		}
	}
	return strings.Join(values, "; ")
}

func property(t *testing.T, holds func(*rapid.T, string)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{rules.Default, rules.Classic} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) { holds(t, name) }))
	}
}

func oddsUnder(t *testing.T) func(ruleSet, a, b string) float64 {
	comparer := compare.Comparer{Names: names.Builtin(), Census: compare.NewCensus(1_000_000)}
	evidence, classic := newMatcher(t, rules.Default).Scorer(), newMatcher(t, rules.Classic).Scorer()
	return func(ruleSet, a, b string) float64 {
		one, other := normalise.Of(&recordtest.Record(a).Identity), normalise.Of(&recordtest.Record(b).Identity)
		c := comparer.Identities(&one, &other)
		if ruleSet == rules.Classic {
			return classic.Judge(&c, comparer.Census.Records).Odds
		}
		return evidence.Judge(&c, comparer.Census.Records).Odds
	}
}

func TestComparisonsAreSymmetric(t *testing.T) {
	odds := oddsUnder(t)
	property(t, func(t *rapid.T, ruleSet string) {
		a, b := form(t, -1), form(t, -1)
		if there, back := odds(ruleSet, a, b), odds(ruleSet, b, a); math.Abs(there-back) > there*1e-9 {
			t.Fatalf("%q and %q have odds %g, and %g the other way", a, b, there, back)
		}
	})
}

func TestAFieldThatAgreesNeverLowersAScore(t *testing.T) {
	odds := oddsUnder(t)
	property(t, func(t *rapid.T, ruleSet string) {
		column := rapid.IntRange(0, len(columns)-1).Draw(t, "column")
		a, b, added := form(t, column), form(t, column), "; "+rapid.SampledFrom(columns[column]).Draw(t, "added")
		isPersonal := strings.Contains(added, "dob=") || strings.Contains(added, "tax_id=")
		if isPersonal && strings.Contains(a+b, "company=") && strings.Contains(a+b, "name=") {
			t.Skip("a birth date or an SSN says that a name is a person's, and so not the company's")
		}
		if before, after := odds(ruleSet, a, b), odds(ruleSet, a+added, b+added); after < min(before, 1e14)*(1-1e-9) {
			t.Fatalf("adding %q to %q and %q lowers the odds from %g to %g", added, a, b, before, after)
		}
	})
}

func TestEveryBreakdownAddsUpToItsScore(t *testing.T) {
	evidence, classic := newMatcher(t, rules.Default), newMatcher(t, rules.Classic)
	property(t, func(t *rapid.T, ruleSet string) {
		matcher := evidence
		if ruleSet == rules.Classic {
			matcher = classic
		}
		onFile := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string { return form(t, -1) }), 1, 6).Draw(t, "on file")
		for i, candidate := range run(t, matcher, form(t, -1), onFile...).Answer.Candidates {
			sum := 0.0
			for _, row := range candidate.Fields {
				sum += row.Weight
			}
			for _, row := range candidate.Adjustments {
				sum += row.Weight
			}
			if candidate.Unit == answer.Bits {
				sum = 1 / (1 + math.Exp2(-sum))
			}
			garbled := strings.Contains(candidate.Reason.String(), "%!")
			if math.Abs(sum-candidate.Score) > 0.003 || i > 0 && candidate.Verdict == answer.Match || garbled {
				t.Fatalf("candidate %d adds up to %g: %+v", i, sum, candidate)
			}
		}
	})
}
