package data

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app/files/load"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// reportButtons are what can be done about a load once it has ended.
type reportButtons struct {
	list, undo *kit.Control
	goOn       func()
}

// reportOf shows what a load did, or nothing where there has been none.
func reportOf(o *outcome, buttons reportButtons) []fyne.CanvasObject {
	if o == nil {
		return nil
	}
	var controls []fyne.CanvasObject
	if stopped := guardOf(o.err); stopped != nil {
		controls = append(controls, kit.Button(kit.Secondary, stopped.button, "", buttons.goOn))
	}
	if o.canBeUndone() {
		controls = append(controls, buttons.undo)
	}
	tone, icon, headline := o.headline()
	parts := []fyne.CanvasObject{kit.Notice(tone, icon, headline, controls...)}
	// The counts of a load that stopped are of what it set out to do.
	if o.err == nil && o.Loaded+o.Refused+o.Removed > 0 {
		parts = append(parts, figures(&o.Report))
	}
	if said := o.Summary(); said != "" {
		parts = append(parts, kit.Notice(look.Caution, look.IconCaution, said+" Each alert has a case in Review."))
	}
	if o.NotRemoved > 0 {
		parts = append(parts, kit.Notice(look.Caution, look.IconCaution, fmt.Sprintf(
			"This full load keeps %s that the file leaves out, since a refused row has no ID that could be read.",
			words.Count(o.NotRemoved, "record"))))
	}
	if o.Refused > 0 {
		parts = append(parts, listing(o, buttons.list))
	}
	if len(o.Notices) > 0 {
		parts = append(parts, noticeTable(&o.Report, o.err == nil && !o.DryRun))
	}
	return []fyne.CanvasObject{kit.Column(look.Gap, append(parts, kit.Rule())...)}
}

// figures say what became of the records, and then what was wrong with the rows.
func figures(r *load.Report) fyne.CanvasObject {
	figure := func(n int, label string, colour look.Colour) fyne.CanvasObject {
		if n == 0 {
			colour = look.Faint
		}
		return kit.Figure(words.Number(n), label, colour)
	}
	would, loaded := "", "rows loaded"
	if r.DryRun {
		would, loaded = "would be ", "rows would load"
	}
	return kit.Grid(look.Gap, 140, kit.Column(look.Near,
		figure(r.Added, would+"added", look.Ink), figure(r.Loaded, loaded, look.Ink),
	), kit.Column(look.Near,
		figure(r.Changed, would+"changed", look.Ink), figure(r.Refused, "rows refused", look.Red),
	), kit.Column(look.Near,
		figure(r.Unchanged, would+"unchanged", look.Ink), figure(r.Problems, "doubtful values", look.Amber),
	), kit.Column(look.Near,
		figure(r.Removed, would+"removed", look.Amber), figure(r.Duplicates, "repeated record IDs", look.Amber),
	))
}

func (o *outcome) canBeUndone() bool {
	return o.LoadID != "" && (o.err != nil || o.Added+o.Changed+o.Removed > 0)
}

func (o *outcome) headline() (look.Tone, look.Icon, string) {
	what, leftOut := "The load", ""
	if o.DryRun {
		what = "The dry run"
	}
	if o.HeldBack > 0 {
		leftOut = fmt.Sprintf(" Left out %s, which “namesake load --restore” brings back unless a dispute or a block "+
			"forbids it.",
			words.Count(o.HeldBack, "deleted record"))
	}
	switch {
	case errors.Is(o.err, context.Canceled) && o.DryRun:
		return look.Caution, look.IconInfo, "The dry run was canceled."
	case errors.Is(o.err, context.Canceled):
		return look.Caution, look.IconInfo,
			"The load was canceled. What was loaded stays, and loading again finishes the job."
	case o.err != nil && o.LoadID != "":
		return look.Danger, look.IconWarning,
			"The load stopped partway: " + inWords(o.err) + " Loading again finishes the job."
	case o.err != nil:
		return look.Danger, look.IconWarning, what + " stopped: " + inWords(o.err)
	case o.Loaded+o.HeldBack+o.Removed == 0:
		return look.Caution, look.IconCaution, "There are no rows to load."
	case o.DryRun:
		return look.Info, look.IconInfo, "This was a dry run: every row was read, and nothing was stored."
	case o.Refused > 0:
		return look.Caution, look.IconCaution,
			"Loaded, except for the refused rows. Correct those and load the file again." + leftOut
	case o.Problems > 0:
		return look.Caution, look.IconCaution, "Loaded, but some values are doubtful. They are listed below." + leftOut
	case o.HeldBack > 0:
		return look.Caution, look.IconCaution, "Loaded " + words.Count(o.Loaded, "row") + "." + leftOut
	case o.Added+o.Changed+o.Removed == 0:
		return look.Good, look.IconDone, "Loaded. Every record was on file already, and none has changed."
	}
	return look.Good, look.IconDone,
		fmt.Sprintf("Loaded in %.1f seconds. The next check will find these records.", o.Seconds)
}

// inWords gives an error in the screen's terms, to end a sentence.
func inWords(err error) string { return strings.TrimSuffix(kit.Reworded(err.Error()), ".") + "." }

// listing offers to write the refused rows out, and then says where they are.
func listing(o *outcome, button *kit.Control) fyne.CanvasObject {
	const advice = "The bank can be sent a file of the refused rows, each with its cause. It holds personal values."
	said := kit.Paragraph(advice, look.Quiet)
	switch {
	case o.unlisted != nil:
		said = kit.Paragraph("Not saved: "+strings.TrimPrefix(o.unlisted.Error(), "--rejects: "), look.Body.In(look.Red))
	case o.listed != "":
		said = kit.Paragraph("Saved "+shell.ShortPath(o.listed), look.Strong)
	}
	return kit.Row(look.Gap, button, kit.Grow(1, said))
}

// noticeTable lists refused rows first. It names each row's line, and never shows its values.
func noticeTable(report *load.Report, stored bool) fyne.CanvasObject {
	table := kit.Table{{Title: "Line", Width: 72}, {Title: "Row", Width: 64}, {Title: "Cause", Width: 300, Share: 1}}
	rows := []fyne.CanvasObject{table.Head()}
	accepted := "read"
	if stored {
		accepted = "loaded"
	}
	for _, refused := range []bool{true, false} {
		for _, notice := range report.Notices {
			if (notice.Kind == load.Refused) != refused {
				continue
			}
			fate, cause := kit.NewText(accepted, look.Quiet), kit.Reworded(notice.Cause)
			if refused {
				fate = kit.NewText("refused", look.Strong.In(look.Red))
			}
			if notice.Column != "" {
				cause = answer.Title(notice.Column) + " " + cause
			}
			if len(report.Files) > 1 {
				cause = filepath.Base(notice.File) + ": " + cause
			}
			line := kit.NewText(words.Number(notice.Line), look.Body)
			rows = append(rows, table.Row(line, fate, kit.Paragraph(cause, look.Body)))
		}
	}
	if max(report.Refused, report.Problems, report.Duplicates) > load.NoticesKept {
		footnote := fmt.Sprintf("These are the first %d of each kind.", load.NoticesKept)
		rows = append(rows, kit.Pad(0, look.Near, kit.Paragraph(footnote, look.Caption)))
	}
	return kit.Ruled(rows...)
}
