package train

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"namesake/ui/kit"
)

// dragArea takes clicks and drags on whatever lies under it. The keyboard has its own way to each.
type dragArea struct {
	widget.BaseWidget
	at func(x, width float32)
}

func newDragArea(at func(x, width float32)) *dragArea {
	d := &dragArea{at: at}
	d.ExtendBaseWidget(d)
	return d
}

func (d *dragArea) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(kit.Layers())
}
func (d *dragArea) Tapped(event *fyne.PointEvent) { d.at(event.Position.X, d.Size().Width) }
func (d *dragArea) Dragged(event *fyne.DragEvent) { d.Tapped(&event.PointEvent) }
func (d *dragArea) DragEnd()                      {}
func (d *dragArea) Cursor() desktop.Cursor        { return desktop.PointerCursor }
