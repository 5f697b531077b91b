package result

import (
	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
)

const (
	iconFolded   look.Icon = "M9 5.5L15.5 12L9 18.5"
	iconUnfolded look.Icon = "M5.5 9L12 15.5L18.5 9"
)

// fold is a line that opens on more, which is not built until then.
type fold struct {
	Content fyne.CanvasObject
	line    *kit.Control
	more    kit.Slot
	build   func() fyne.CanvasObject
}

// newFold returns a closed fold. Its key, if any, is only shown.
func newFold(label string, key fyne.KeyName, build func() fyne.CanvasObject) *fold {
	const side = 16
	f := &fold{more: kit.NewSlot(), build: build}
	face := kit.Pad(look.Tight, look.Near-2, kit.Row(look.Near-2, kit.Sized(side, side),
		kit.Grow(1, kit.Paragraph(label, look.Strong.In(look.Accent))), kit.NewText(string(key), look.Caption)))
	f.line = kit.NewControl(face, func(c *kit.Control, p *kit.Pen) {
		paintChoice(c, p, false)
		icon := iconFolded
		if f.more.Visible() {
			icon = iconUnfolded
		}
		p.Icon(look.Tight, (p.Height-side)/2, side, icon, look.Accent)
	}, f.toggle)
	f.Content = kit.Column(look.Tight, f.line, f.more.Container)
	return f
}

// toggle opens or closes the fold, if there is one.
func (f *fold) toggle() {
	if f == nil {
		return
	}
	if f.more.Visible() {
		f.more.Set()
	} else {
		f.more.Set(f.build())
		kit.Reveal(f.Content)
	}
	f.line.Refresh()
}

// paintChoice draws what lies behind a line that can be pressed.
func paintChoice(c *kit.Control, p *kit.Pen, chosen bool) {
	if chosen || c.Hovered {
		p.Box(0, 0, p.Width, p.Height, look.ControlRadius, look.AccentWash)
	}
	if c.Focused {
		p.Outline(look.ControlRadius, 2, look.Accent)
	}
}
