package insights

import (
	"cmp"

	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
)

// figure is a number that matters, and a few words that put it in its place.
type figure struct {
	value, label, remark string
	// alarm is the color of a remark that needs attention.
	alarm look.Colour
}

// tile takes an equal share of its row, and is a control unless there is nothing to do.
func (f figure) tile(pressed func()) fyne.CanvasObject {
	face := kit.Pad(look.Gap, look.Near, kit.Column(0,
		kit.NewText(f.label, look.Label), kit.NewText(f.value, look.Display),
		kit.NewText(f.remark, look.Caption.In(cmp.Or(f.alarm, look.Muted))).Lines(3)))
	if pressed == nil {
		return kit.Grow(1, kit.Panel(face))
	}
	return kit.Grow(1, kit.NewControl(face, func(c *kit.Control, pen *kit.Pen) {
		const side = 14
		if c.Hovered || c.Focused {
			pen.Slab(look.AccentWash, look.Accent)
		} else {
			pen.Slab(look.Card, look.Line)
		}
		pen.Icon(pen.Width-side-look.Near, look.Near+1, side, look.IconNext, look.Accent)
	}, pressed))
}
