package describe

import (
	"slices"
	"strings"
	"testing"

	"namesake/matching/answer"
	"namesake/matching/risk"
)

func flagged(level answer.Risk, codes ...string) *answer.Answer {
	a := &answer.Answer{Verdict: answer.Match, Watchlist: answer.Screening{Status: answer.NoHit}}
	for _, code := range codes {
		a.Flags = append(a.Flags, answer.Flag{Code: code, Level: level, Confirmed: true})
	}
	risk.Conclude(a)
	return a
}

func TestOnlyASignOfTheftDoubtsWhoIsApplying(t *testing.T) {
	for code, want := range map[string]bool{risk.FraudLinkedContact: true, risk.FraudClosure: false} {
		a := flagged(answer.High, code)
		if strings.HasPrefix(Headline(a), "Someone else") != want || strings.Contains(NextStep(a), "photo ID") != want {
			t.Errorf("%s: %q, %q", code, Headline(a), NextStep(a))
		}
	}
}

func TestNobodyIsToldToReferWhatHasACase(t *testing.T) {
	a := flagged(answer.High, risk.FraudClosure)
	before := NextStep(a)
	a.CaseID = "C7"
	if after := NextStep(a); before != risk.ReferStep || after != "Don't open the account yet." {
		t.Errorf("without a case %q, and with one %q", before, after)
	}
}

func TestEachRequestIsSaidOnce(t *testing.T) {
	const want = "“We need to verify a few details before we can open the account. May I see a photo ID? " +
		"What is a good number to call you back? What were your previous address and phone?”"
	if got := Say(flagged(answer.High, risk.FraudClosure, risk.NewContacts)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAHitSaysInWordsWhatAFieldTells(t *testing.T) {
	hit := answer.Hit{Fields: []answer.Field{{Field: "dob", Level: "same", Weight: 0.01}}}
	if got := table(hit.Breakdown()); !slices.Contains(got, "Birth date | Same | 100% | Strong support") {
		t.Errorf("got %q", got)
	}
}
