package train

import (
	"fmt"

	"namesake/app/train/lesson"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/look"
	"namesake/ui/result"
)

// drawAnswer shows the two verdicts that an officer is given: who this is, and how great the risk.
func drawAnswer(b board, run *lesson.Run) {
	const plateHeight = 84
	a, y := &run.Trace.Answer, float32(28)
	b.text(0, y/2-2, b.width, "What the officer sees under the "+run.Rules.Name+" rules", largeBold)
	half := (b.width - look.Near) / 2
	drawPlate(b, 0, y, half, plateHeight, "Identity", result.VerdictSign(a.Verdict))
	risk := result.RiskSign(a.Risk)
	if a.Risk == answer.None && !a.AllClear() {
		risk = result.AnswerSign(a)
	}
	drawPlate(b, half+look.Near, y, half, plateHeight, "Risk", risk)
	y += plateHeight + look.Gap
	y += b.paragraph(0, y, b.width, a.NextStep, largeBold) + look.Near
	y = drawFlagList(b, y, a.Flags)
	if y+large.Measure("M").Height > b.height {
		return
	}
	if len(a.Watchlist.Lists) > 0 && len(a.Watchlist.Hits) == 0 {
		b.paragraph(0, y+look.Tight, b.width, a.ScreeningSummary(), large)
	}
	for _, hit := range a.Watchlist.Hits {
		y += b.paragraph(0, y+look.Tight, b.width, hitInWords(&hit), aside)
	}
}

func drawPlate(b board, x, y, width, height float32, title string, sign result.Sign) {
	b.box(x, y, width, height, look.CardRadius, sign.Tone.Wash)
	b.icon(x+look.Margin, y+height/2, 36, sign.Icon, sign.Tone.Ink)
	b.text(x+64, y+height/2-16, width-68, title, asideBold.In(sign.Tone.Ink))
	b.text(x+64, y+height/2+10, width-68, sign.Word, fitting(sign.Word, width-76, look.Display.In(sign.Tone.Ink)))
}

func hitInWords(hit *answer.Hit) string {
	var parts []string
	for _, field := range hit.Fields {
		level := words.Phrase(field.Level)
		parts = append(parts, fmt.Sprintf("%s / %s: %s, +%.2f", field.Applicant, field.OnFile, level, field.Weight))
	}
	return words.Join(parts...)
}
