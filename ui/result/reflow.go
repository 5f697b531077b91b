package result

import (
	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
)

// besideOrBelow puts a second object to the right of a first, or under it where the first would have less than a width.
func besideOrBelow(width float32, first, second fyne.CanvasObject) fyne.CanvasObject {
	return &fyne.Container{Layout: &reflow{least: width}, Objects: []fyne.CanvasObject{kit.Grow(1, first), second}}
}

type reflow struct {
	least float32
	// width is that of the last layout.
	width float32
}

func (r *reflow) isBeside(objects []fyne.CanvasObject, width float32) bool {
	return width >= r.least+objects[1].MinSize().Width
}

func (r *reflow) at(objects []fyne.CanvasObject, width float32) fyne.Layout {
	if r.isBeside(objects, width) {
		return kit.Row(look.Margin).Layout
	}
	return kit.Column(look.Near).Layout
}

func (r *reflow) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(objects[1].MinSize().Width, r.at(objects, r.width).MinSize(objects).Height)
}

func (r *reflow) HeightFor(objects []fyne.CanvasObject, width float32) float32 {
	return r.at(objects, width).(kit.Wrapper).HeightFor(objects, width)
}

func (r *reflow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	r.width = size.Width
	r.at(objects, size.Width).Layout(objects, size)
}
