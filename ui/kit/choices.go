package kit

import (
	"slices"

	"fyne.io/fyne/v2"

	"namesake/ui/look"
)

// chooser makes a control show and set the place of one of some options. It is one stop for Tab; Space and the keys
// that have a step move within it, and placeAt says which option a click is on.
func chooser(
	control *Control, count int, chosen *int, changed func(), steps map[fyne.KeyName]int, placeAt func(fyne.Position) int,
) *Control {
	choose := func(place int) {
		place = (place + count) % count
		if place != *chosen {
			*chosen = place
			control.Refresh()
			changed()
		}
	}
	control.OnPressed = func() { choose(*chosen + 1) }
	control.onTappedAt = func(at fyne.Position) { choose(max(0, min(placeAt(at), count-1))) }
	control.OnKey = func(key fyne.KeyName) bool {
		choose(*chosen + steps[key])
		return steps[key] != 0
	}
	return control
}

// Segments returns a row of options that shows and sets the chosen one's place.
func Segments(options []string, chosen *int, changed func()) *Control {
	const height, inset = 28, 2
	var cell float32
	for _, option := range options {
		cell = max(cell, look.Label.Measure(option).Width+2*look.Gap)
	}
	control := NewControl(Sized(cell*float32(len(options))+2*inset, height), func(c *Control, p *Pen) {
		ButtonStyle{fill: look.Inset, hover: look.Inset}.paint(c, p, look.ControlRadius+inset)
		for i, option := range options {
			x, style, size := inset+cell*float32(i), look.Label, look.Label.Measure(option)
			if i == *chosen {
				p.Box(x, inset, cell, p.Height-2*inset, look.ControlRadius, look.Card)
				style = style.In(look.Accent)
			}
			p.Text(x+(cell-size.Width)/2, (p.Height-size.Height)/2, option, style)
		}
	}, nil)
	steps := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}
	return chooser(control, len(options), chosen, changed, steps, func(at fyne.Position) int { return int(at.X / cell) })
}

// Choice is an option, and what choosing it will do.
type Choice struct{ Name, Effect string }

// radios returns a column of choices that shows and sets the chosen one's place.
func radios(choices []Choice, chosen *int) *Control {
	const side, dot = 16, 6
	rows := make([]fyne.CanvasObject, len(choices))
	for i, choice := range choices {
		said := Column(0, NewText(choice.Name, look.Strong))
		if choice.Effect != "" {
			said.Add(Paragraph(choice.Effect, look.Quiet))
		}
		rows[i] = Pad(look.Gap, look.Near, Row(look.Gap, Sized(side, side), Grow(1, said)))
	}
	control := NewControl(Column(0, rows...), func(c *Control, p *Pen) {
		for i, row := range rows {
			top, height := row.Position().Y, row.Size().Height
			disc := func(size float32, fill look.Colour) {
				p.Box(look.Gap+(side-size)/2, top+(height-size)/2, size, size, size/2, fill)
			}
			if i != *chosen {
				disc(side, look.Faint)
				disc(side-2, look.Card)
				continue
			}
			var edge float32
			if c.Focused {
				edge = 2
				p.Box(0, top, p.Width, height, look.ControlRadius, look.Accent)
			}
			p.Box(edge, top+edge, p.Width-2*edge, height-2*edge, look.ControlRadius-edge, look.AccentWash)
			disc(side, look.Accent)
			disc(dot, look.Card)
		}
	}, nil)
	steps := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyUp: -1, fyne.KeyRight: 1, fyne.KeyDown: 1}
	return chooser(control, len(choices), chosen, func() {}, steps, func(at fyne.Position) int {
		below := func(row fyne.CanvasObject) bool { return at.Y <= row.Position().Y+row.Size().Height }
		return slices.IndexFunc(rows, below)
	})
}
