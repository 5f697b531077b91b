package data

import (
	"fyne.io/fyne/v2"

	"namesake/app/onfile"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// confirm asks before something is done. Its button does not start with the focus, so a stray Enter does nothing.
func confirm(title, detail, action string, act func(), controls ...fyne.CanvasObject) {
	var hide func()
	button := kit.Button(kit.Primary, action, "", func() {
		hide()
		act()
	})
	content := append([]fyne.CanvasObject{kit.Paragraph(detail, look.Body)}, controls...)
	hide = kit.Dialog(title, kit.DialogWidth, append(content, kit.Row(0, kit.Grow(1), button))...)
}

func confirmUndo(c *changes, id, what string) {
	if c.job.Busy() {
		return
	}
	const detail = "The records that it added are taken off file, and those that it changed or removed are put back."
	confirm("Undo this load?", detail, "Undo the load", func() { c.undo(onfile.UndoRequest{Load: id}) },
		kit.Paragraph(what, look.Strong))
}
