package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"namesake/ui/look"
)

// DialogWidth suits a few sentences and a button.
const DialogWidth = 560

// Dialog shows content under a title, over the window, until Esc or the function that it returns.
func Dialog(title string, width float32, content ...fyne.CanvasObject) (hide func()) {
	return dialog(title, width, content...).OnPressed
}

// LongDialog is a Dialog to be read, which the arrows and the Page keys scroll if the window cannot hold it.
func LongDialog(title string, width float32, content fyne.CanvasObject) {
	const spared = 200
	scroll := Scroll(Pad(look.Near, 0, content))
	height := min(HeightFor(scroll.Content, width-2*look.Wide), mainCanvas().Size().Height-spared)
	back := dialog(title, width, Sized(0, height, scroll))
	back.OnKey = func(key fyne.KeyName) bool {
		scrollPages(scroll, map[fyne.KeyName]float32{fyne.KeyUp: -0.1, fyne.KeyDown: 0.1}[key])
		TurnPage(scroll, key)
		return false
	}
	Focus(back)
}

func dialog(title string, width float32, content ...fyne.CanvasObject) (back *Control) {
	var popUp *widget.PopUp
	back = Button(Plain, "Back", "Esc", func() { popUp.Hide() })
	head := Row(look.Near, Grow(1, Paragraph(title, look.Title)), back)
	rows := append([]fyne.CanvasObject{head}, content...)
	body := Sized(width, 0, Pad(look.Wide, look.Margin, Column(look.Gap, rows...)))
	body.Resize(fyne.NewSize(width, HeightFor(body, width))) // wrapped text knows its height only once it has a width
	popUp = widget.NewModalPopUp(body, mainCanvas())
	popUp.Show()
	return back
}
