package marks_test

import (
	"testing"

	"namesake/matching/answer"
	"namesake/matching/marks"
	"namesake/matching/record"
)

func TestEachKindOfErrorIsCounted(t *testing.T) {
	candidate := func(verdict answer.Verdict, score float64, ids ...string) answer.Candidate {
		c := answer.Candidate{Verdict: verdict, Score: score}
		for _, id := range ids {
			c.Records = append(c.Records, answer.Record{Record: record.Record{Source: "B", ID: id}})
		}
		return c
	}
	a := answer.Answer{Candidates: []answer.Candidate{
		candidate(answer.Match, 0.9, "1", "2", "stranger"),
		candidate(answer.Review, 0.5, "3"),
		candidate(answer.Different, 0.01, "4"),
	}}
	truth := marks.Truth{Kind: "twin", Own: []record.Ref{
		{ID: "1"}, {ID: "B/2"}, {Source: "B", ID: "3"}, {ID: "4"}, {Source: "C", ID: "stranger"},
	}}
	report := marks.NewReport()
	report.Add(&a, &truth)
	want := marks.Tally{Applicants: 1, Own: 5, Wrong: 1, Missed: 3, Unseen: 2, Reviews: 1}
	if report.All != want || *report.ByKind["twin"] != want {
		t.Errorf("got %+v, want %+v", report.All, want)
	}
	if band := report.Bands[5]; band != (marks.Band{From: 0.8, Candidates: 1, Expected: 0.9, Right: 1}) {
		t.Errorf("the band around 90%% is %+v", band)
	}
}
