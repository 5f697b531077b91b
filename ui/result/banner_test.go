package result

import (
	"testing"

	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/risk"
	"namesake/ui/look"
)

func TestOnlyAnAnswerThatIsAllClearIsGreen(t *testing.T) {
	complete := answer.Answer{Verdict: answer.NoFile, Risk: answer.None, Gaps: []answer.Gap{}}
	if AnswerSign(&complete).Tone != look.Good || Headline(&complete) != "No file on this applicant" {
		t.Errorf("a complete answer is %+v, %q", AnswerSign(&complete), Headline(&complete))
	}
	for _, code := range answer.GapCodes {
		a := complete
		a.Gaps = []answer.Gap{{Code: code}}
		if sign := AnswerSign(&a); sign.Tone != look.Caution || sign.Word != code.Label() {
			t.Errorf("with the gap %s the sign is %+v", code, sign)
		}
	}
}

func TestAVictimIsNotCalledARisk(t *testing.T) {
	flag := func(code string, level answer.Risk) answer.Flag {
		return answer.Flag{Code: code, Level: level, Confirmed: true}
	}
	poBox, victim := flag(risk.POBoxOnly, answer.Low), flag(fraud.IdentityMisused, answer.Low)
	unscreened := []answer.Gap{{Code: answer.NoWatchlist}}
	for _, c := range []struct {
		risk  answer.Risk
		flags []answer.Flag
		gaps  []answer.Gap
		word  string
		tone  look.Tone
	}{
		{answer.Low, []answer.Flag{poBox}, nil, "Low risk", look.Neutral},
		{answer.Low, []answer.Flag{poBox}, unscreened, answer.NoWatchlist.Label(), look.Caution},
		{answer.Unknown, []answer.Flag{poBox}, []answer.Gap{{Code: answer.SearchIncomplete}}, "Risk unknown", look.Caution},
		{answer.Low, []answer.Flag{poBox, flag(fraud.SharedContact, answer.Low)}, nil, "Low risk", look.Neutral},
		{answer.Low, []answer.Flag{poBox, victim}, nil, "Verify ID", look.Info},
		{answer.Medium, []answer.Flag{flag(fraud.IdentityMisused, answer.Medium)}, nil, "Verify ID", look.Caution},
		{answer.High, []answer.Flag{flag(fraud.IdentityMisused, answer.High)}, nil, "High risk", look.Danger},
		{answer.Hold, []answer.Flag{flag(risk.Freeze, answer.Hold), victim}, nil, "Hold", look.Danger},
	} {
		a := answer.Answer{Verdict: answer.Match, Risk: c.risk, Flags: c.flags, Gaps: c.gaps}
		if sign := AnswerSign(&a); sign.Word != c.word || sign.Tone != c.tone {
			t.Errorf("%v is %q in %v, want %q in %v", a.FlagCodes(), sign.Word, sign.Tone, c.word, c.tone)
		}
	}
}
