package preview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"

	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// PathBox returns a box in which a file's path is typed.
func PathBox(chosen func(path string)) *kit.TextBox {
	box := kit.NewTextBox("Type a file's path and press Enter")
	box.OnSubmitted = func(typed string) {
		if path := shell.FullPath(typed); path != "" {
			chosen(path)
		}
	}
	return box
}

// DropZone invites a file.
func DropZone(title, advice string) fyne.CanvasObject {
	invitation := kit.Tinted(look.Inset, kit.Empty(look.Info, look.IconUpload, title, advice))
	return kit.Pad(look.Margin, 0, kit.Column(0, kit.Grow(1, invitation), kit.Sized(0, look.Margin)))
}

// Browse lets a file be picked in a dialog.
func Browse(window fyne.Window, chosen func(path string), failed func(error)) {
	picker := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if err != nil {
			failed(err)
		} else if file != nil {
			_ = file.Close() // It was opened only to be named.
			chosen(file.URI().Path())
		}
	}, window)
	picker.Show()
	picker.Resize(fyne.NewSize(900, 580).Min(window.Canvas().Size().SubtractWidthHeight(32, 32)))
}
