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

// reportOf shows what a load did, or nothing where there has been none.
func reportOf(o *outcome, listRefused *kit.Control) []fyne.CanvasObject {
	if o == nil {
		return nil
	}
	parts := []fyne.CanvasObject{kit.Notice(o.headline())}
	if o.Loaded+o.Refused > 0 {
		figure := func(n int, label string, colour look.Colour) fyne.CanvasObject {
			if n == 0 {
				colour = look.Faint
			}
			return kit.Grow(1, kit.Figure(words.Number(n), label, colour))
		}
		loaded := "rows loaded"
		if o.DryRun {
			loaded = "rows would load"
		}
		parts = append(parts, kit.Row(look.Gap,
			figure(o.Loaded, loaded, look.Ink), figure(o.Refused, "rows refused", look.Red),
			figure(o.Problems, "values not read", look.Amber), figure(o.Duplicates, "repeated record IDs", look.Amber)))
	}
	if o.Refused > 0 {
		parts = append(parts, listing(o, listRefused))
	}
	if len(o.Notices) > 0 {
		parts = append(parts, noticeTable(&o.Report))
	}
	return []fyne.CanvasObject{kit.Column(look.Gap, append(parts, kit.Rule())...)}
}

func (o *outcome) headline() (look.Tone, look.Icon, string) {
	what, leftOut := "The load", ""
	if o.DryRun {
		what = "The dry run"
	}
	if o.HeldBack > 0 {
		leftOut = fmt.Sprintf(" Left out %s, which “namesake load --restore” brings back.",
			words.Count(o.HeldBack, "deleted record"))
	}
	switch {
	case errors.Is(o.err, context.Canceled) && o.DryRun:
		return look.Caution, look.IconInfo, "The dry run was canceled."
	case errors.Is(o.err, context.Canceled):
		return look.Caution, look.IconInfo,
			"The load was canceled. What was loaded stays, and loading again finishes the job."
	case o.err != nil:
		return look.Danger, look.IconWarning, what + " stopped: " + kit.Reworded(o.err.Error())
	case o.Loaded+o.HeldBack == 0:
		return look.Caution, look.IconCaution, "There are no rows to load."
	case o.DryRun:
		return look.Info, look.IconInfo, "This was a dry run: every row was read, and nothing was stored."
	case o.Refused > 0:
		return look.Caution, look.IconCaution,
			"Loaded, except for the refused rows. Correct those and load the file again." + leftOut
	case o.Problems > 0:
		return look.Caution, look.IconCaution, "Loaded, but some values were not read. They are listed below." + leftOut
	case o.HeldBack > 0:
		return look.Caution, look.IconCaution, "Loaded " + words.Count(o.Loaded, "row") + "." + leftOut
	}
	return look.Good, look.IconDone,
		fmt.Sprintf("Loaded in %.1f seconds. The next check will find these records.", o.Seconds)
}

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
func noticeTable(report *load.Report) fyne.CanvasObject {
	table := kit.Table{{Title: "Line", Width: 72}, {Title: "Row", Width: 64}, {Title: "Cause", Width: 300, Share: 1}}
	rows := []fyne.CanvasObject{table.Head()}
	for _, refused := range []bool{true, false} {
		for _, notice := range report.Notices {
			if (notice.Kind == load.Refused) != refused {
				continue
			}
			fate, cause := kit.NewText("loaded", look.Quiet), kit.Reworded(notice.Cause)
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
