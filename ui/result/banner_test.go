package result

import (
	"testing"

	"namesake/matching/answer"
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
