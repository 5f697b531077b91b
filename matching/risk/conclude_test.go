package risk

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"namesake/matching/answer"
)

func screened(verdict answer.Verdict, level answer.Risk) *answer.Answer {
	a := &answer.Answer{Verdict: verdict, Watchlist: answer.Screening{Status: answer.NoHit}}
	if level != answer.None {
		a.Flags = []answer.Flag{{Level: level, Confirmed: true}}
	}
	return a
}

// withGap gives an answer whatever leads to a kind of gap.
func withGap(a *answer.Answer, code answer.GapCode) *answer.Answer {
	switch code {
	case answer.SearchIncomplete:
		a.Verdict = answer.TooBroad
	case answer.NoWatchlist:
		a.Watchlist = answer.Screening{Status: answer.NotScreened}
	case answer.NoName:
		a.Watchlist = answer.Screening{Status: answer.NotScreened, Lists: []answer.Watchlist{{}}}
	default:
		a.Gaps = []answer.Gap{{Code: code, Column: "dob"}}
	}
	return a
}

func TestEveryGapIsInTheNextStepAtEveryRisk(t *testing.T) {
	unseen := []answer.GapCode{answer.SearchIncomplete, answer.TooManyRecords}
	hideWorse := append([]answer.GapCode{answer.NotUnderstood, answer.PartyNotChecked}, unseen...)
	for _, code := range answer.GapCodes {
		for _, verdict := range []answer.Verdict{answer.Match, answer.Review, answer.NoFile} {
			for _, level := range []answer.Risk{answer.None, answer.Low, answer.Medium, answer.High, answer.Hold} {
				a := withGap(screened(verdict, level), code)
				Conclude(a)
				want := level
				if slices.Contains(hideWorse, code) && level.Rank() < answer.High.Rank() ||
					slices.Contains(unseen, code) && level == answer.High {
					want = answer.Unknown
				}
				reassures := strings.Contains(a.NextStep, "with the application") || strings.Contains(a.NextStep, "new customer")
				givesRemedy := Remedy(code) != "" && strings.Contains(a.NextStep, Remedy(code))
				if a.Risk != want || a.AllClear() || reassures || !givesRemedy {
					t.Errorf("%s, %s, %s: risk %s, want %s; next step %q", code, verdict, level, a.Risk, want, a.NextStep)
				}
				again := *a
				Conclude(&again)
				if !reflect.DeepEqual(&again, a) {
					t.Errorf("concluded twice, %+v became %+v", a, again)
				}
			}
		}
	}
}

func TestAGapGoesWithItsCause(t *testing.T) {
	a := screened(answer.Match, answer.None)
	a.Candidates = []answer.Candidate{{Fields: []answer.Field{{Field: "tax_id", Level: "one_typo"}}}}
	Conclude(a)
	if a.AllClear() {
		t.Error("a tax ID one slip off is all clear")
	}
	a.Verdict = answer.NoFile
	Conclude(a)
	if !a.AllClear() {
		t.Errorf("with the match overruled, gaps are %v", a.Gaps)
	}
}

func TestAReviewIsNotAllClear(t *testing.T) {
	a := screened(answer.Review, answer.None)
	Conclude(a)
	if a.Risk != answer.None || a.AllClear() {
		t.Errorf("risk %s, all clear %v", a.Risk, a.AllClear())
	}
}
