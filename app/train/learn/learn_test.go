package learn_test

import (
	"errors"
	"math"
	"testing"
	"time"

	"namesake/app/check/identify"
	"namesake/app/train/demo"
	"namesake/app/train/learn"
	"namesake/matching/marks"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/matching/train"
	"namesake/store"
	"namesake/store/memory"
)

// The shipped rules were fitted to another seed.
func population(t *testing.T, records, applicants int) (*store.Store, []learn.Question) {
	t.Helper()
	today := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	p := demo.Population{Records: records, Applicants: applicants, Seed: 77, Today: today}
	s := memory.Store()
	for batch := range p.Batches() {
		if _, err := s.Put(t.Context(), batch, false); err != nil {
			t.Fatal(err)
		}
	}
	var questions []learn.Question
	for _, c := range p.KnownApplicants() {
		questions = append(questions, learn.Question{Applicant: c.Applicant, Truth: marks.Truth{Kind: c.Kind, Own: c.Own}})
	}
	return s, questions
}

func builtin(t *testing.T, name string) *rules.Set {
	t.Helper()
	set, err := rules.Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func mark(t *testing.T, s *store.Store, set *rules.Set, questions []learn.Question) *marks.Report {
	t.Helper()
	report, err := learn.Mark(t.Context(), s, identify.New(set, nil), questions)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// Lower these limits when a change makes room.
func TestErrorsDoNotRise(t *testing.T) {
	s, questions := population(t, 40_000, 8_000)
	report := mark(t, s, builtin(t, rules.Default), questions)
	if n := report.All; n.Wrong > 5 || n.Missed > 260 || n.Unseen > 40 || n.Reviews > 260 {
		t.Errorf("the default rules make %+v", n)
	}
	for _, band := range report.Bands {
		// Three standard deviations of a count of rare events, on whichever side is rarer.
		rarer := min(band.Expected, float64(band.Candidates)-band.Expected)
		if math.Abs(float64(band.Right)-band.Expected) > 3*math.Sqrt(rarer)+3 {
			t.Errorf("scores do not mean what they say: %+v", band)
		}
	}
}

func TestTrainingMendsWrongNumbersWithOrWithoutATruth(t *testing.T) {
	s, questions := population(t, 6_000, 3_000)
	start := builtin(t, rules.Default)
	// These claim that nobody ever moves or changes phone.
	for _, field := range []string{"address", "phone"} {
		start.Fields[field]["different"] = rules.Chance{SamePerson: 1e-5, Stranger: 1}
	}
	before := mark(t, s, start, questions).All
	var unanswered []learn.Question
	for _, q := range questions {
		unanswered = append(unanswered, learn.Question{Applicant: q.Applicant, Unanswered: true})
	}
	lessons := map[string][]learn.Question{
		"with a truth": questions, "with applicants alone": unanswered, "with neither": nil,
	}
	for name, known := range lessons {
		fitted, err := learn.Train(t.Context(), s, learn.Training{Start: start, Questions: known})
		if err != nil {
			t.Fatal(err)
		}
		after, want := mark(t, s, fitted, questions).All, builtin(t, rules.Default).Fields["phone"]["different"].SamePerson
		got := fitted.Fields["phone"]["different"].SamePerson
		if math.Abs(got-want) > 0.08 || after.Errors() > before.Errors()*2/3 {
			t.Errorf("%s: a new phone has chance %g, not about %g, and errors went from %d to %d",
				name, got, want, before.Errors(), after.Errors())
		}
	}
}

func TestTrainingGivesTheSameNumbersInAnyStore(t *testing.T) {
	var prints []string
	for range 2 {
		s, _ := population(t, 1_000, 0)
		fitted, err := learn.Train(t.Context(), s, learn.Training{Start: builtin(t, rules.Default)})
		if err != nil {
			t.Fatal(err)
		}
		prints = append(prints, fitted.Fingerprint())
	}
	if prints[0] != prints[1] {
		t.Errorf("two stores of the same records gave rule sets %v", prints)
	}
}

func TestTrainingRefusesWhatItCannotFit(t *testing.T) {
	s, _ := population(t, 10, 0)
	for name, want := range map[string]error{rules.Default: train.ErrTooFewPairs, rules.Classic: train.ErrNotEvidence} {
		if _, err := learn.Train(t.Context(), s, learn.Training{Start: builtin(t, name)}); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestARecordIsNotItsOwnMatch(t *testing.T) {
	s, questions := population(t, 2_000, 300)
	var asRecords []learn.Question
	for _, q := range questions {
		if own := q.Truth.Own; len(own) > 0 {
			asRecords = append(asRecords, learn.Question{Record: own[0], Truth: marks.Truth{Own: own[1:]}})
		}
	}
	if n := mark(t, s, builtin(t, rules.Default), asRecords).All; n.Wrong > 3 || n.Recall() < 0.95 {
		t.Errorf("records checked against the others make %+v", n)
	}
	unknown := []learn.Question{{Record: record.Ref{Source: "none", ID: "1"}}}
	if _, err := learn.Mark(t.Context(), s, identify.New(builtin(t, rules.Default), nil), unknown); err == nil {
		t.Error("a truth that names a record not on file was accepted")
	}
}
