package train

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"namesake/ui/kit"
)

// grip hears of clicks and drags on whatever lies under it. The keyboard has its own way to each.
type grip struct {
	widget.BaseWidget
	at func(x, width float32)
}

func newGrip(at func(x, width float32)) *grip {
	g := &grip{at: at}
	g.ExtendBaseWidget(g)
	return g
}

func (g *grip) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(kit.Layers()) }
func (g *grip) Tapped(event *fyne.PointEvent)       { g.at(event.Position.X, g.Size().Width) }
func (g *grip) Dragged(event *fyne.DragEvent)       { g.Tapped(&event.PointEvent) }
func (g *grip) DragEnd()                            {}
func (g *grip) Cursor() desktop.Cursor              { return desktop.PointerCursor }
