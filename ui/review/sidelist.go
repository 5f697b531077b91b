package review

import (
	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
)

// lister is a list at the side of the screen: that of the cases, or that of the rings.
type lister interface {
	// resume brings the list up to date on coming to the front, and opens its chosen row.
	resume()
	// back answers Esc.
	back()
	// nothing says why the list has no file to open.
	nothing() fyne.CanvasObject
	focusSearch()
	focusRows()
	step(key fyne.KeyName)
}

// sideList is the widgets that every lister has.
type sideList struct {
	content fyne.CanvasObject
	search  *kit.TextBox
	rows    *kit.List
	count   *kit.Text
}

// layOut puts the search box and some controls over the rows, which must have been made.
func (l *sideList) layOut(trail func(), controls ...fyne.CanvasObject) {
	l.count = kit.NewText("", look.Caption)
	head := kit.Column(look.Near, append([]fyne.CanvasObject{l.search}, controls...)...)
	l.content = kit.Column(look.Tight,
		kit.Pad(look.Near-2, look.Near-2, head),
		kit.Grow(1, l.rows), kit.Rule(),
		kit.Row(0, kit.Grow(1, kit.Pad(look.Near+2, 0, l.count)), kit.Button(kit.Plain, "Audit trail", "Ctrl+U", trail)))
}

func (l *sideList) focusSearch() { kit.Focus(l.search) }

func (l *sideList) focusRows() { kit.Focus(l.rows) }

func (l *sideList) step(key fyne.KeyName) {
	kit.Focus(l.rows)
	l.rows.Step(key)
}
