package train

import (
	"namesake/app/train/lesson"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/look"
	"namesake/ui/result"
)

// drawFlags shows what the applicant's form was compared with, and under that the flags of each rule set.
func drawFlags(b board, runs []lesson.Run, columns []string) {
	const headHeight = 30
	top := drawParties(b, &runs[len(runs)-1], columns) + look.Near
	for i := range runs {
		part, a := b.below(top).part(i, len(runs)), &runs[i].Trace.Answer
		title := words.Count(len(a.Flags), "flag") + " on the applicant"
		if len(a.Flags) == 0 {
			title = "No flags on the applicant"
		}
		part.text(0, headHeight/2, part.width, title, largeBold)
		if len(runs) > 1 {
			part.aligned(0, headHeight/2, part.width, flushRight, runs[i].Rules.Name, aside)
		}
		if len(a.Flags) == 0 {
			part.paragraph(0, headHeight, part.width, a.NextStep, large.In(look.Muted))
		}
		drawFlagList(part, headHeight, a.Flags)
	}
}

// drawFlagList lists flags from a height down, in smaller type if they need it, and returns where it ended.
func drawFlagList(b board, y float32, flags []answer.Flag) float32 {
	const levelWidth, nameWidth, widthForNames, margin, moreHeight = 100, 164, 600, 7, 22
	left := float32(levelWidth + look.Near)
	named := b.width >= widthForNames
	if named {
		left += nameWidth
	}
	heightOf := func(flag *answer.Flag, style look.Type) float32 {
		return max(badgeHeight+look.Near, b.paragraphHeight(b.width-left, flag.Reason.String(), style)+2*margin)
	}
	style, end := large, y
	for i := range flags {
		end += heightOf(&flags[i], style)
	}
	if end > b.height {
		style = medium
	}
	for i := range flags {
		flag, height := &flags[i], heightOf(&flags[i], style)
		room := b.height + margin - y
		if i < len(flags)-1 {
			room -= moreHeight
		}
		if i > 0 && height > room {
			b.text(0, y+moreHeight/2, b.width, "and "+words.Count(len(flags)-i, "more flag"), aside)
			return y + moreHeight
		}
		middle := y + margin + large.Measure("M").Height/2
		b.box(0, y, b.width, 1, 0, look.Line)
		level := result.RiskSign(flag.Level)
		b.badge(badgeWidth(level), middle, level)
		if named {
			b.fitted(left-nameWidth, middle, nameWidth-look.Near, words.Capital(words.Phrase(flag.Code)), largeBold)
		}
		b.paragraph(left, middle-style.Measure("M").Height/2, b.width-left, flag.Reason.String(), style)
		y += height
	}
	return y
}
