package kit

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"namesake/ui/look"
)

// DialogWidth suits a few sentences and a button.
const DialogWidth = 560

// Dialog shows content under a title, over the window, until Esc or the function that it returns.
// It is as wide as the window allows, and scrolls if the window cannot hold it.
func Dialog(title string, width float32, content ...fyne.CanvasObject) (hide func()) {
	return dialog(title, floating{width: width}, nil, Column(look.Gap, content...)).OnPressed
}

// LongDialog is a Dialog that is only to be read, and so has the focus on its way back.
func LongDialog(title string, width float32, content fyne.CanvasObject) {
	Focus(dialog(title, floating{width: width}, nil, content))
}

// TallDialog is a Dialog of the window's height, with a control that stays in view above content that changes.
func TallDialog(title string, width float32, control, content fyne.CanvasObject) (toTop func()) {
	f := floating{width: width, tall: true}
	dialog(title, f, control, content)
	return topScroll().ScrollToTop
}

func dialog(title string, f floating, control, content fyne.CanvasObject) (back *Control) {
	var popUp *widget.PopUp
	back = Button(Plain, "Back", "Esc", func() { popUp.Hide() })
	head := Column(look.Gap, Row(look.Near, Grow(1, Paragraph(title, look.Title)), back))
	if control != nil {
		head.Add(control)
	}
	const above = look.Margin - look.Near
	body := f.around(
		Column(0, Sized(0, above), Pad(look.Wide, look.Near, head)),
		Column(0, Pad(look.Wide, look.Tight, content), Sized(0, look.Gap)))
	popUp = widget.NewModalPopUp(body, mainCanvas())
	popUp.Show()
	return back
}

// Flyout shows content at the foot of the window, until Esc, a click outside it or the function that it returns.
func Flyout(left, width float32, content fyne.CanvasObject) (hide func()) {
	body := floating{width: width}.around(Layers(), content)
	popUp := widget.NewPopUp(body, mainCanvas())
	popUp.Resize(popUp.MinSize())
	popUp.ShowAtPosition(fyne.NewPos(left, mainCanvas().Size().Height-popUp.MinSize().Height-look.Near))
	return popUp.Hide
}

// OverlayKey gives a key to whatever lies over the window. Fyne's dialogs answer to none.
func OverlayKey(key fyne.KeyName) {
	if key == fyne.KeyEscape {
		mainCanvas().Overlays().Top().Hide()
	} else if scroll := topScroll(); scroll != nil {
		scrollPages(scroll, map[fyne.KeyName]float32{fyne.KeyUp: -0.1, fyne.KeyDown: 0.1}[key])
		TurnPage(scroll, key)
	}
}

// topScroll returns the scroll of the dialog that is on top, or nil if that is not one of these.
func topScroll() *container.Scroll {
	for _, body := range childrenOf(mainCanvas().Overlays().Top()) {
		if c, ok := body.(*fyne.Container); ok {
			if f, ok := c.Layout.(floating); ok {
				return f.scroll
			}
		}
	}
	return nil
}

// floating lays out a head over a scroll, as large as they need to be and the window allows.
type floating struct {
	width  float32
	tall   bool
	head   fyne.CanvasObject
	scroll *container.Scroll
}

func (f floating) around(head, content fyne.CanvasObject) *fyne.Container {
	f.head, f.scroll = head, Scroll(content)
	body := &fyne.Container{Layout: f, Objects: []fyne.CanvasObject{head, f.scroll}}
	// Wrapped text knows its height only once it has a width.
	size := body.MinSize()
	content.Resize(fyne.NewSize(size.Width, HeightFor(content, size.Width)))
	body.Resize(size)
	return body
}

func (f floating) MinSize([]fyne.CanvasObject) fyne.Size {
	const tallest = 800
	room := mainCanvas().Size().Subtract(fyne.NewSquareSize(2 * look.Margin))
	width := min(f.width, room.Width)
	if f.tall {
		return fyne.NewSize(width, min(tallest, room.Height))
	}
	// Rounded up, since a fraction too little brings a scroll bar.
	height := math.Ceil(float64(HeightFor(f.head, width) + HeightFor(f.scroll.Content, width)))
	return fyne.NewSize(width, min(float32(height), room.Height))
}

func (f floating) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	top := HeightFor(f.head, size.Width)
	Place(f.head, 0, 0, size.Width, top)
	Place(f.scroll, 0, top, size.Width, size.Height-top)
}
