package approvals

import (
	"cmp"

	"fyne.io/fyne/v2"

	"namesake/app/casework/approval"
	"namesake/matching/marks"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// A fitted rule set changes hundreds of numbers, which nobody reads in a dialog.
const mostChangesShown = 40

// describe says what is proposed, by whom, and what it would do.
func describe(p *approval.Proposal) []fyne.CanvasObject {
	by := "Proposed by " + words.JoinWith(" of ", p.By, p.Bank) + " on " + words.Moment(p.At) + "."
	said := kit.Column(look.Tight, kit.Paragraph(p.Says, look.Strong), kit.Paragraph(by, look.Quiet))
	if p.Note != "" {
		said.Add(kit.Paragraph(p.By+" wrote: "+p.Note, look.Body))
	}
	if p.Rules == nil {
		return []fyne.CanvasObject{said, kit.Notice(look.Caution, look.IconStop, p.Effect())}
	}
	parts := []fyne.CanvasObject{said}
	if p.Rules.Warning != "" {
		parts = append(parts, kit.Notice(look.Danger, look.IconWarning, p.Rules.Warning))
	}
	if p.Rules.Test != nil {
		parts = append(parts, errorsOf(p.Rules.Test))
	}
	return parts
}

func errorsOf(test *approval.Test) fyne.CanvasObject {
	table := kit.Table{{Width: 160, Share: 1}}
	for _, title := range []string{"Wrong", "Missed", "For review"} {
		table = append(table, kit.TableColumn{Title: title, Width: 100, Numeric: true})
	}
	row := func(name string, n marks.Tally, style look.Type) fyne.CanvasObject {
		return table.TextRow(style, name, words.Number(n.Wrong), words.Number(n.Missed), words.Number(n.Reviews))
	}
	return kit.Column(look.Tight,
		kit.Ruled(table.Head(), row("These rules", test.Proposed, look.Strong), row("Rules in use", test.InUse, look.Body)),
		kit.Paragraph(test.String(), look.Quiet))
}

func changesOf(rules *approval.Rules) fyne.CanvasObject {
	table := kit.Table{
		{Title: words.Count(len(rules.Changes), "changed setting"), Width: 260, Share: 2},
		{Title: "In use", Width: 120, Share: 1},
		{Title: "Proposed", Width: 120, Share: 1},
	}
	rows := []fyne.CanvasObject{table.Head()}
	for _, change := range rules.Changes[:min(len(rules.Changes), mostChangesShown)] {
		rows = append(rows, table.TextRow(look.Body, change.Setting, cmp.Or(change.From, "none"), cmp.Or(change.To, "none")))
	}
	if len(rules.Changes) > mostChangesShown {
		rows = append(rows, kit.Paragraph("The command “namesake approvals” lists the rest.", look.Quiet))
	}
	return kit.Ruled(rows...)
}
