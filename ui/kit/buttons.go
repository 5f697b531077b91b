package kit

import (
	"fyne.io/fyne/v2"

	"namesake/ui/look"
)

const controlHeight = 34

// ButtonStyle says how loud a button is.
type ButtonStyle struct{ fill, hover, edge, ink, hint look.Colour }

// A screen has one Primary button at most.
var (
	Primary   = ButtonStyle{look.Accent, look.AccentHover, look.Clear, look.OnSolid, look.AccentWash}
	Secondary = ButtonStyle{look.Card, look.Inset, look.Border, look.Ink, look.Faint}
	Plain     = ButtonStyle{look.Clear, look.AccentWash, look.Clear, look.Accent, look.Faint}

	disabled = ButtonStyle{look.Inset, look.Inset, look.Clear, look.Faint, look.Faint}
)

// Button returns a button. Its key, if any, is only shown: the screen binds it.
func Button(style ButtonStyle, label, key string, pressed func()) *Control {
	words := look.Strong.Measure(label)
	width := words.Width
	if key != "" {
		width += look.Near + look.Caption.Measure(key).Width
	}
	return NewControl(Sized(width+2*look.Gap+look.Tight, controlHeight), func(c *Control, p *Pen) {
		style := style
		if c.Disabled() {
			style = disabled
		}
		style.paint(c, p, look.ControlRadius)
		x := (p.Width - width) / 2
		p.Text(x, (p.Height-words.Height)/2, label, look.Strong.In(style.ink))
		p.Text(x+words.Width+look.Near, (p.Height-words.Height)/2+1, key, look.Caption.In(style.hint))
	}, pressed)
}

func (s ButtonStyle) paint(c *Control, p *Pen, radius float32) {
	fill := s.fill
	if c.Hovered {
		fill = s.hover
	}
	if s.edge == look.Clear {
		p.Box(0, 0, p.Width, p.Height, radius, fill)
	} else {
		p.Box(0, 0, p.Width, p.Height, radius, s.edge)
		p.Box(1, 1, p.Width-2, p.Height-2, radius-1, fill)
	}
	switch {
	case c.Focused && s == Primary:
		p.Outline(radius, 2, look.Ink)
	case c.Focused:
		p.Outline(radius, 2, look.Accent)
	}
}

// SmallButton returns a button for a line of text's height.
func SmallButton(face fyne.CanvasObject, pressed func()) *Control {
	paint := func(c *Control, p *Pen) { Secondary.paint(c, p, look.ControlRadius) }
	return NewControl(Pad(look.Near, 3, face), paint, pressed)
}

// Link returns a line of a menu.
func Link(label string, pressed func()) *Control {
	line := Row(look.Near, Grow(1, NewText(label, look.Body)), Icon(look.IconNext, 14, look.Accent))
	face := Pad(look.Near, look.Near-2, line)
	return NewControl(face, func(c *Control, p *Pen) { Plain.paint(c, p, look.ControlRadius) }, pressed)
}

// Tile returns a card that is pressed as a whole.
func Tile(face fyne.CanvasObject, pressed func()) *Control {
	return NewControl(Pad(look.Margin, look.Gap, face), func(c *Control, p *Pen) {
		switch {
		case c.Focused:
			p.Slab(look.AccentWash, look.Accent)
		case c.Hovered:
			p.Slab(look.Card, look.Accent)
		default:
			p.Slab(look.Card, look.Line)
		}
	}, pressed)
}

// Switch returns a labeled switch that shows and flips a value.
func Switch(label string, on *bool, changed func()) *Control {
	const width, height, knob, inset = 32, 18, 12, 3
	var control *Control
	face := Pad(look.Tight, look.Near, Row(look.Near, Sized(width, height), NewText(label, look.Body)))
	control = NewControl(face, func(c *Control, p *Pen) {
		Plain.paint(c, p, look.ControlRadius)
		track, x, y := look.Faint, look.Tight+inset, (p.Height-height)/2
		if *on {
			track, x = look.Accent, look.Tight+width-knob-inset
		}
		p.Box(look.Tight, y, width, height, height/2, track)
		p.Box(x, y+inset, knob, knob, knob/2, look.Card)
	}, func() {
		*on = !*on
		control.Refresh()
		changed()
	})
	return control
}
