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

func (f figure) face() fyne.CanvasObject {
	return kit.Pad(look.Gap, look.Near, kit.Column(0,
		kit.NewText(f.label, look.Label), kit.NewText(f.value, look.Display),
		kit.NewText(f.remark, look.Caption.In(cmp.Or(f.alarm, look.Muted))).Lines(2)))
}
