package identify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/rules"
)

const (
	closedForFraud = "; status=closed; closure_reason=fraud; closed=2026-06-30"
	robert         = "name=Robert Smith; dob=1981-03-14"
	orchard        = "; address=220 Orchard St, Dayton, OH 45406"
)

// accounts returns so many records, in which each # is the record's number. The last is closed for fraud.
func accounts(line string, n int) []string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = strings.ReplaceAll(line, "#", fmt.Sprintf("%04d", i+1))
	}
	lines[n-1] += closedForFraud
	return lines
}

func smithsBornThatDay() (lines []string) {
	for _, first := range []string{"Alice", "Carmen", "Diana", "Edith", "Fiona", "Grace", "Rhoda"} {
		lines = append(lines, "name="+first+" Smith; dob=1981-03-14")
	}
	return lines
}

type crowdedCase struct {
	name, form string
	// own are the applicant's records, and others the rest of the store.
	own, others []string
	verdict     answer.Verdict
	flags       string
}

func crowdedCases(many int) []crowdedCase {
	const phone, taxID = "; phone=937-555-0121", "; tax_id=531-27-6408"
	const company, ein = "company=Quillfeather Freight LLC", "; tax_id=84-3391027"
	frauds := crowd(phone+closedForFraud, many)
	oldFrauds := slices.Concat(
		crowd(phone+"; status=closed; closure_reason=fraud; closed=2020-01-31", many),
		crowd(phone+"; status=closed; closure_reason=fraud", many),
	)
	return []crowdedCase{
		{
			"behind namesakes", "name=Bob Smith; dob=1981-03-14" + phone, accounts(robert+"; phone=208-555-0143", 1),
			slices.Concat(namesakes("Robert Smith", 250), smithsBornThatDay()), answer.Match, "fraud_closure",
		},
		{"33 accounts", "name=Gideon Ashcombe; dob=1979-08-18",
			accounts("name=Gideon Ashcombe; dob=1979-08-18", 33), nil, answer.Match, "fraud_closure"},
		{"17 accounts and a common name", robert,
			accounts(robert+taxID, 17), namesakes("Robert Smith", 40), answer.Match, "fraud_closure"},
		{"many accounts, by name and birth date", robert, accounts(robert+taxID, many), nil, answer.Match, "fraud_closure"},
		{"many accounts, by SSN", robert + taxID,
			accounts(robert+taxID+"; phone=208-555-#", many), nil, answer.Match, "fraud_closure"},
		{"many accounts, by address", "name=Robert Smith" + orchard,
			accounts(robert+orchard, many), nil, answer.Match, "fraud_closure?"},
		{
			"many accounts, and a stranger with the SSN", robert + taxID, accounts(robert+taxID, many),
			[]string{"name=Edith Vantongeren; dob=1950-02-03" + taxID}, answer.Match, "fraud_closure shared_tax_id",
		},
		{"a company, by EIN", company + ein, accounts(company+ein+orchard, many), nil, answer.Match, "fraud_closure"},
		{"a company, by address", company + orchard, accounts(company+orchard, many), nil, answer.Match, "fraud_closure?"},
		{"a chain of stores", company + ein,
			accounts("company=Quillfeather Freight Store #"+ein, many), nil, answer.Match, "fraud_closure"},
		{
			"a maiden name behind one old phone", robert + taxID,
			slices.Concat(accounts(robert+taxID+"; phone=208-555-#", many)[:many-1],
				accounts("name=Robert Hale; dob=1981-03-14; phone=208-555-0150", 1)),
			nil, answer.Match, "fraud_closure",
		},
		{"a phone of many frauds", robert + phone, nil, frauds, answer.NoFile, "fraud_linked_contact crowded_contact"},
		{
			"a phone of many old frauds and a new one", robert + phone, nil,
			append(oldFrauds, "name=Edith Vantongeren"+phone+closedForFraud),
			answer.NoFile, "fraud_linked_contact crowded_contact",
		},
		{
			"a slip in the name and in the birth date", "name=Robert Snith; dob=1981-03-15" + phone,
			accounts("name=Robert Smith; dob=1981-03-14", 1), nil, answer.Match, "fraud_closure near_miss",
		},
		{"a slip in the name, and no birth date on file", "name=Kewis Wendt; dob=1965-03-01",
			accounts("name=Lewis Wendt", 1), nil, answer.Review, "fraud_closure?"},
		{"a common name and a new phone", "name=Robert Smith" + phone,
			nil, namesakes("Robert Smith", many), answer.TooBroad, ""},
		{"an initial and a new phone", "name=G Ashcombe" + phone,
			nil, []string{"name=Gideon Ashcombe; dob=1979-08-18"}, answer.TooBroad, ""},
	}
}

func flagsOf(a *answer.Answer) string {
	var codes []string
	for _, flag := range a.Flags {
		if flag.Confirmed {
			codes = append(codes, flag.Code)
		} else {
			codes = append(codes, flag.Code+"?")
		}
	}
	return strings.Join(codes, " ")
}

func TestNoCrowdHidesARecordOrAFlag(t *testing.T) {
	matcher := newMatcher(t, rules.Default)
	for _, many := range []int{201, 250, 1200} {
		for _, test := range crowdedCases(many) {
			a := withoutMissingDetails(run(t, matcher, test.form, slices.Concat(test.own, test.others)...).Answer)
			if a.Verdict != test.verdict || flagsOf(&a) != test.flags {
				t.Errorf("%s (%d): %s with flags %q, want %s with %q",
					test.name, many, a.Verdict, flagsOf(&a), test.verdict, test.flags)
				continue
			}
			if len(test.own) > 0 && len(a.Candidates[0].Records) != len(test.own) {
				t.Errorf("%s (%d): %d of %d records", test.name, many, len(a.Candidates[0].Records), len(test.own))
			}
		}
	}
}

func TestASearchPastItsLimitIsNeverClear(t *testing.T) {
	set := newMatcher(t, rules.Default).Scorer().Rules().Clone()
	set.Search.ReadLimit = 100
	matcher, others := identify.New(set, nil), namesakes("Robert Smith", 101)
	for want, onFile := range map[answer.Verdict][]string{
		answer.TooBroad: others,
		answer.Match:    append(slices.Clone(others), robert+orchard),
	} {
		a := run(t, matcher, robert+orchard, onFile...).Answer
		if a.Verdict != want || a.Risk != answer.Unknown || !a.HasGap(answer.TooManyRecords) {
			t.Errorf("got %s with risk %s and gaps %v, want %s and a search that says it is incomplete",
				a.Verdict, a.Risk, a.Gaps, want)
		}
	}
}

// BenchmarkCrowds times one check of each crowded case, at two sizes.
func BenchmarkCrowds(b *testing.B) {
	matcher := newMatcher(b, rules.Default)
	for _, many := range []int{900, 9000} {
		for _, test := range crowdedCases(many) {
			b.Run(fmt.Sprint(test.name, " ", many), func(b *testing.B) {
				s := storeOf(b, slices.Concat(test.own, test.others))
				for b.Loop() {
					runOn(b, matcher, test.form, s)
				}
			})
		}
	}
}

func TestEachFraudsterWhoSharesAContactHasAStatement(t *testing.T) {
	const phone, closed = "; phone=937-555-0121", "; status=closed; closure_reason=fraud; closed="
	a := run(t, newMatcher(t, rules.Default), robert+orchard+phone,
		"name=Edith Vantongeren; dob=1950-02-03"+orchard+closed+"2026-05-04",
		"name=Kwame Asante; dob=1979-12-04"+phone+closed+"2026-09-30").Answer
	const want = "Shares the phone of someone closed for fraud in September 2026; " +
		"shares the address of someone else closed for fraud in May 2026."
	if got := a.Flags[0].Reason.String(); got != want {
		t.Errorf("got %q", got)
	}
	if got := a.Flags[0].Reason.Withheld().String(); got != "Shares a contact with someone closed for fraud." {
		t.Errorf("another bank's officer is told %q", got)
	}
}
