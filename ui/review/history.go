package review

import (
	"cmp"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

// timeLine puts the subject's applications and the accounts of whoever they may be on one axis, latest first.
func timeLine(file *dossier.Dossier, a *answer.Answer, today time.Time) fyne.CanvasObject {
	var periods []result.Period
	for _, application := range slices.Backward(file.Applications) {
		periods = append(periods, result.Period{
			Title: cmp.Or(words.Join(application.Bank, application.Branch), "No bank named"), From: application.At, To: application.At,
			Outcome: "Applied " + application.At.Format(dayAndTime), Icon: look.IconFile, Colour: look.Accent,
		})
	}
	for i := range a.Candidates {
		c := &a.Candidates[i]
		for _, period := range result.Accounts(c.Records, today) {
			if c.Verdict == answer.Review {
				period.Title += ", if " + c.Name
			}
			if c.Verdict != answer.Different {
				periods = append(periods, period)
			}
		}
	}
	if len(periods) == 0 {
		return kit.Empty(look.Neutral, look.IconClock, "Nothing to put on a time line", "There is no account on file, and no application in the last year.")
	}
	return result.TimeLine("Applications, accounts", periods, today)
}

func (p *filePanel) history() fyne.CanvasObject {
	file := p.hand.file
	table := kit.Table{{Title: "When", Width: 124}, {Title: "Who", Width: 90, Share: 0.2}, {Title: "What", Width: 300, Share: 1}, {Width: 64}}
	rows := []fyne.CanvasObject{table.Head()}
	for _, step := range slices.Backward(file.History()) {
		what := kit.Column(0, kit.Paragraph(step.What, look.Body))
		if step.Note != "" {
			what.Objects = append(what.Objects, kit.Paragraph(step.Note, look.Quiet))
		}
		var undo fyne.CanvasObject = kit.Layers()
		if i := slices.IndexFunc(file.Decisions, func(d decision.Decision) bool { return d.ID == step.Standing }); i >= 0 && !p.readOnly() {
			undo = kit.Button(kit.Plain, "Undo", "", func() { p.undo(&file.Decisions[i]) })
		}
		rows = append(rows, table.Row(kit.NewText(step.At.Format(dayAndTime), look.Quiet), kit.NewText(step.By, look.Body).Lines(2), what, undo))
	}
	if len(rows) == 1 {
		return kit.Empty(look.Neutral, look.IconClock, "Nothing has been decided", "Decisions on this record appear here.")
	}
	return kit.Ruled(rows...)
}
