package kit

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"namesake/matching/words"
	"namesake/ui/look"
)

// Panel puts content on a card, edge to edge.
func Panel(content fyne.CanvasObject) *fyne.Container { return Tinted(look.Card, content) }

// Tinted is a Panel of another color.
func Tinted(fill look.Colour, content fyne.CanvasObject) *fyne.Container {
	return Layers(NewDrawing(0, 0, func(p *Pen) { p.Slab(fill, look.Line) }), content)
}

// Card puts objects on a card, one under the other.
func Card(objects ...fyne.CanvasObject) *fyne.Container {
	return Panel(Pad(look.Margin, look.Margin, Column(look.Gap, objects...)))
}

// Slab fills the pen's area with a rounded, edged rectangle. Only its corners are drawn as rounded shapes:
// without a graphics card those cost several times as much a pixel.
func (p *Pen) Slab(fill, edge look.Colour) {
	const r, overlap = look.CardRadius, 2
	for _, y := range []float32{0, p.Height - 2*r} {
		for _, x := range []float32{0, p.Width - 2*r} {
			p.Box(x, y, 2*r, 2*r, r, edge)
			p.Box(x+1, y+1, 2*r-2, 2*r-2, r-1, fill)
		}
	}
	p.Box(r, 0, p.Width-2*r, r+overlap, 0, fill)
	p.Box(r, p.Height-r-overlap, p.Width-2*r, r+overlap, 0, fill)
	p.Box(0, r, p.Width, r+overlap, 0, fill)
	p.Box(0, p.Height-2*r-overlap, p.Width, r+overlap, 0, fill)
	p.middle = &canvas.Rectangle{FillColor: look.Of(fill)}
	p.Put(p.middle, 0, 2*r, p.Width, max(0, p.Height-4*r))
	p.Box(r, 0, p.Width-2*r, 1, 0, edge)
	p.Box(r, p.Height-1, p.Width-2*r, 1, 0, edge)
	p.Box(0, r, 1, p.Height-2*r, 0, edge)
	p.Box(p.Width-1, r, 1, p.Height-2*r, 0, edge)
}

// Edged sets off a control that lies on the page, whose color is close to its own.
func Edged(control fyne.CanvasObject) *fyne.Container {
	return Layers(Fill(look.Border, look.ControlRadius+2), Pad(1, 1, control))
}

// Header is a card's title, with anything that belongs at the other end of its line.
func Header(title string, trailing ...fyne.CanvasObject) *fyne.Container {
	return Row(look.Near, append([]fyne.CanvasObject{Grow(1, NewText(title, look.Heading))}, trailing...)...)
}

// Labelled puts a small label over a control or a value.
func Labelled(label string, object fyne.CanvasObject) *fyne.Container {
	return Column(3, NewText(label, look.Label), object)
}

// Figure is a number that matters, over what it counts.
func Figure(value, label string, colour look.Colour) *fyne.Container {
	return Column(0, NewText(value, look.Display.In(colour)), NewText(label, look.Caption))
}

// Badge is a word and a shape on a tone's wash.
func Badge(word string, icon look.Icon, tone look.Tone) *Drawing {
	const height, side, inset = 22, 14, 7
	style := look.Label.In(tone.Ink)
	size := style.Measure(word)
	width := inset + side + look.Tight + size.Width + inset + 2
	return NewDrawing(width, height, func(p *Pen) {
		p.Box(0, 0, width, height, height/2, tone.Wash)
		p.Icon(inset, (height-side)/2, side, icon, tone.Ink)
		p.Text(inset+side+look.Tight, (height-size.Height)/2, word, style)
	})
}

// Notice is a message on a tone's wash, with any controls that answer it.
func Notice(tone look.Tone, icon look.Icon, message string, controls ...fyne.CanvasObject) *fyne.Container {
	line := append([]fyne.CanvasObject{Icon(icon, 18, tone.Ink), Grow(1, Paragraph(message, look.Body))}, controls...)
	return Layers(Fill(tone.Wash, look.ControlRadius), Pad(look.Gap, look.Near+1, Row(look.Near+2, line...)))
}

// Failure is a notice that says what went wrong.
func Failure(what string, err error) *fyne.Container {
	return Notice(look.Danger, look.IconWarning, what+": "+Reworded(err.Error()))
}

// Empty fills a place that has nothing to show, and says what to do next.
func Empty(tone look.Tone, icon look.Icon, title, advice string, controls ...fyne.CanvasObject) *fyne.Container {
	const disc, side, widest = 56, 26, 420
	emblem := NewDrawing(disc, disc, func(p *Pen) {
		p.Box((p.Width-disc)/2, 0, disc, disc, disc/2, tone.Wash)
		p.Icon((p.Width-side)/2, (disc-side)/2, side, icon, tone.Ink)
	})
	lines := Column(look.Tight, Paragraph(title, look.Heading).Centred(), Paragraph(advice, look.Quiet).Centred())
	message := Column(look.Gap, emblem, lines, Centre(Row(look.Near, controls...)))
	return Column(0, Grow(1), AtMost(widest, message), Grow(1))
}

// Trouble fills a place that an error has left with nothing to show.
func Trouble(title string, err error, controls ...fyne.CanvasObject) *fyne.Container {
	cause := Reworded(err.Error())
	if opening, rest, found := strings.Cut(cause, ": "); found && strings.EqualFold(opening, title) {
		cause = rest
	}
	return Empty(look.Danger, look.IconWarning, title, sentence(cause), controls...)
}

// sentence gives an error a full stop, and a capital unless it starts with something like a path.
func sentence(message string) string {
	if first, _, _ := strings.Cut(message, " "); !strings.ContainsAny(first, `/\._`) {
		message = words.Capital(message)
	}
	return strings.TrimSuffix(message, ".") + "."
}

// Progress is a bar filled to a fraction.
func Progress(fraction float64) *Drawing {
	const height = 8
	return NewDrawing(60, height, func(p *Pen) {
		p.Box(0, 0, p.Width, height, height/2, look.Line)
		p.Box(0, 0, max(height, p.Width*float32(min(fraction, 1))), height, height/2, look.Accent)
	})
}
