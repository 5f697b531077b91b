package review

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

func (p *filePanel) history() fyne.CanvasObject {
	file := p.current.file
	table := kit.Table{
		{Title: "When", Width: 156},
		{Title: "Who", Width: 90, Share: 0.2},
		{Title: "What", Width: 300, Share: 1},
		{Width: 64},
	}
	rows := []fyne.CanvasObject{table.Head()}
	for _, step := range slices.Backward(file.History()) {
		what := kit.Column(0, kit.Paragraph(step.What, look.Body))
		if step.Note != "" {
			what.Objects = append(what.Objects, kit.Passage(step.Note, look.Quiet))
		}
		var button fyne.CanvasObject = kit.Layers()
		standing := slices.IndexFunc(file.Decisions, func(d decision.Decision) bool { return d.ID == step.Standing })
		if standing >= 0 && !p.readOnly() {
			button = kit.Button(kit.Plain, "Undo", "", func() { p.undo(&file.Decisions[standing]) })
		}
		if step.Other != "" {
			button = kit.Button(kit.Plain, "Open", "", func() { p.current.open(dossier.Subject{ID: step.Other}) })
		}
		when := kit.NewText(words.Moment(step.At), look.Quiet)
		who := kit.NewText(step.By, look.Body).Lines(2)
		rows = append(rows, table.Row(when, who, what, button))
	}
	if len(rows) == 1 {
		return kit.Empty(look.Neutral, look.IconClock, "Nothing has been decided", "Decisions on this record appear here.")
	}
	if len(file.Effects) == 0 {
		return kit.Ruled(rows...)
	}
	effects := kit.Notice(look.Info, look.IconShield, strings.Join(file.Effects, " "))
	return kit.Column(look.Gap, effects, kit.Ruled(rows...))
}
