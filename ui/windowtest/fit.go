package windowtest

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
)

// Fits fails the test unless the window holds the front screen whole, and no text in view is cut by a side.
func (w *Window) Fits(what string) {
	w.t.Helper()
	if faults := w.settled().Faults; len(faults) > 0 {
		const mostTold = 4
		w.t.Errorf("%s does not fit:\n%s", what, strings.Join(faults[:min(len(faults), mostTold)], "\n"))
	}
}

// Size returns the window's size in pixels, and how many of them Fyne's unit is.
func (w *Window) Size() (width, height int, scale float32) {
	w.t.Helper()
	v := w.settled()
	return v.Width, v.Height, v.Scale
}

// fitting finds what does not fit in a window.
type fitting struct {
	faults    []string
	foundPage bool
}

// bounds are what can be seen. Text may pass the top and the bottom of what scrolls.
type bounds struct {
	from, to fyne.Position
	scrolls  bool
}

func faultsOf(c fyne.Canvas) []string {
	var f fitting
	for _, object := range append([]fyne.CanvasObject{c.Content()}, c.Overlays().List()...) {
		f.visit(object, fyne.Position{}, bounds{to: fyne.Position{}.Add(c.Size())})
	}
	return f.faults
}

func (f *fitting) visit(object fyne.CanvasObject, origin fyne.Position, in bounds) {
	if !object.Visible() {
		return
	}
	at := origin.Add(object.Position())
	if scroll, ok := object.(*container.Scroll); ok {
		f.checkPage(scroll)
		end := at.Add(object.Size())
		in.from = fyne.NewPos(max(in.from.X, at.X), max(in.from.Y, at.Y))
		in.to, in.scrolls = fyne.NewPos(min(in.to.X, end.X), min(in.to.Y, end.Y)), true
	} else if _, clips := object.(fyne.Scrollable); clips {
		return // such as a graph, which the user moves about
	}
	var children []fyne.CanvasObject
	switch o := object.(type) {
	case *canvas.Text:
		f.checkText(o, at, in)
	case *fyne.Container:
		children = o.Objects
	case interface{ SelectedText() string }: // A text box slides its text along.
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		f.visit(child, at, in)
	}
}

// checkPage looks at the window's first scroll, which is the shell's last resort for a screen that is too large.
func (f *fitting) checkPage(scroll *container.Scroll) {
	least, room := scroll.Content.MinSize(), scroll.Size()
	if !f.foundPage && (least.Width > room.Width+1 || least.Height > room.Height+1) {
		f.faults = append(f.faults, fmt.Sprintf("the screen needs %v, and has %v", least, room))
	}
	f.foundPage = true
}

func (f *fitting) checkText(text *canvas.Text, at fyne.Position, in bounds) {
	end := at.Add(text.MinSize())
	cutAcross := at.X < in.from.X-1 || end.X > in.to.X+1
	cutDown := at.Y < in.from.Y-1 || end.Y > in.to.Y+1
	if text.Text != "" && (cutAcross || cutDown && !in.scrolls) {
		fault := fmt.Sprintf("%q lies from %v to %v, outside %v to %v", text.Text, at, end, in.from, in.to)
		f.faults = append(f.faults, fault)
	}
}
