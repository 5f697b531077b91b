package train

import (
	"fyne.io/fyne/v2"

	"namesake/app/check/whynot"
	"namesake/app/train/lesson"
	"namesake/ui/look"
)

// whyNot says, under each rule set on show, what became of the followed record.
func whyNot(runs []lesson.Run, focus string) fyne.CanvasObject {
	if len(runs) > 1 && runs[0].Row(focus).Reason == runs[1].Row(focus).Reason {
		runs = runs[1:]
	}
	return newBoard(stepWidth, whyNotHeight, func(b board) {
		for i := range runs {
			b := b.part(i, len(runs))
			row := runs[i].Row(focus)
			name := row.Name
			if name == "" {
				name = "the namesakes"
			}
			question, reason, colour := "Why not "+name+"?", row.Reason, look.Amber
			if row.Step == whynot.Matched {
				question, reason, colour = "Why "+name+"?", row.Candidate.Reason.String(), look.Accent
				if closest := row.Candidate.Records[0].ID; closest != row.Written.ID {
					reason = "It is one person with record " + closest + ", and they are compared together. " + reason
				}
			}
			x := b.text(0, 11, b.width, question, largeBold) + look.Near
			b.text(x, 11, b.width-x, row.Step.Title(), largeBold.In(colour))
			style := large
			if len(runs) > 1 {
				b.aligned(0, 11, b.width, flushRight, runs[i].Rules.Name, aside)
				style = look.Body
			}
			b.paragraph(0, 24, b.width, reason, style)
		}
	})
}
