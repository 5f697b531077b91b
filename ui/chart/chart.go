package chart

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"namesake/ui/kit"
	"namesake/ui/look"
)

// Chart draws data, and the values of the point that the mouse or the arrow keys are on.
type Chart struct {
	*kit.Control
	data *Data
	plot *plot
	room fyne.Size
	// pointed is -1 for no point.
	pointed   int
	band, tip *kit.Drawing
	marks     *kit.Drawing
}

// New returns a chart of some data, which fills whatever room it is given.
func New(data *Data) *Chart {
	c := &Chart{data: data, pointed: -1}
	c.band, c.tip = kit.NewDrawing(0, 0, c.drawBand), kit.NewDrawing(0, 0, c.drawTip)
	c.marks = kit.NewDrawing(0, 0, func(p *kit.Pen) { c.plotIn(p.Size).draw(p) })
	c.Control = kit.ExtendedControl(c, kit.Layers(c.band, c.marks, c.tip))
	c.OnKey = c.step
	return c
}

// Set replaces the data.
func (c *Chart) Set(data *Data) {
	c.data, c.plot, c.pointed = data, nil, -1
	c.Refresh()
}

func (c *Chart) plotIn(room fyne.Size) *plot {
	if c.plot == nil || room != c.room {
		c.plot, c.room = newPlot(c.data, room), room
	}
	return c.plot
}

// point redraws only what follows the pointer.
func (c *Chart) point(point int) {
	if point != c.pointed {
		c.pointed = point
		c.band.Refresh()
		c.tip.Refresh()
	}
}

func (c *Chart) step(key fyne.KeyName) bool {
	last := c.plotIn(c.Size()).shown - 1
	to, moves := map[fyne.KeyName]int{
		fyne.KeyLeft: c.pointed - 1, fyne.KeyUp: c.pointed - 1, fyne.KeyRight: c.pointed + 1, fyne.KeyDown: c.pointed + 1,
		fyne.KeyHome: 0, fyne.KeyEnd: last,
	}[key]
	if moves {
		c.point(min(max(to, 0), last))
	}
	return moves
}

// MouseIn implements desktop.Hoverable.
func (c *Chart) MouseIn(event *desktop.MouseEvent) { c.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (c *Chart) MouseMoved(event *desktop.MouseEvent) {
	c.point(c.plotIn(c.Size()).pointAt(event.Position))
}

// MouseOut implements desktop.Hoverable.
func (c *Chart) MouseOut() { c.point(-1) }

// Cursor implements desktop.Cursorable.
func (c *Chart) Cursor() desktop.Cursor { return desktop.DefaultCursor }

// FocusGained implements fyne.Focusable. It starts on the latest period, or the highest bar.
func (c *Chart) FocusGained() {
	if c.data.Form == Bars {
		c.step(fyne.KeyHome)
	} else {
		c.step(fyne.KeyEnd)
	}
}

// FocusLost implements fyne.Focusable.
func (c *Chart) FocusLost() { c.point(-1) }

func (c *Chart) drawBand(pen *kit.Pen) {
	switch p := c.plotIn(pen.Size); {
	case c.pointed < 0 || c.pointed >= p.shown:
	case p.Form == Bars:
		pen.Box(-look.Tight, p.top+p.pitch*float32(c.pointed), pen.Width+2*look.Tight, p.pitch, look.Tight, look.AccentWash)
	default:
		width := max(p.pitch, 4)
		pen.Box(p.x(c.pointed)-width/2, p.top, width, p.bottom-p.top, 0, look.AccentWash)
	}
}

// tipLine is a series' value, or with no colour the total.
type tipLine struct {
	colour      look.Colour
	name, value string
}

func (p *plot) tipLines(point int) (lines []tipLine) {
	for i := range p.Series {
		// A column's lines go in the order of its parts, from the top.
		if p.Form == Columns {
			i = len(p.Series) - 1 - i
		}
		lines = append(lines, tipLine{p.Series[i].Colour, p.Series[i].Name, p.Unit.Write(p.Series[i].Values[point])})
	}
	if p.hasTotal() {
		lines = append(lines, tipLine{look.Clear, "Total", p.Unit.Write(p.reach(point))})
	}
	return lines
}

func (c *Chart) drawTip(pen *kit.Pen) {
	const inset, widest = 10, 300
	p := c.plotIn(pen.Size)
	if c.pointed < 0 || c.pointed >= p.shown {
		return
	}
	title, lines := p.Points[c.pointed].Name, p.tipLines(c.pointed)
	var names, values float32
	for _, line := range lines {
		names = max(names, min(look.Caption.Measure(line.name).Width+2, longestName))
		values = max(values, look.Label.Measure(line.value).Width+2)
	}
	width := max(swatch+6+names+look.Margin+values, min(look.Strong.Measure(title).Width+2, widest)) + 2*inset
	height := float32(len(lines)+1)*lineHeight + 2*inset - 2
	x, y := p.tipCorner(pen, c.pointed, width, height)
	pen.Box(x-1, y-1, width+2, height+2, look.ControlRadius+1, look.Border)
	pen.Box(x, y, width, height, look.ControlRadius, look.Card)
	x, y, width = x+inset, y+inset+lineHeight/2-2, width-2*inset
	label(pen, kit.NewText(title, look.Strong), x, y, width)
	for _, line := range lines {
		y += lineHeight
		pen.Box(x, y+2-swatch/2, swatch, swatch, 2, line.colour)
		label(pen, kit.NewText(line.name, look.Caption), x+swatch+6, y+2, names)
		label(pen, kit.NewText(line.value, look.Label.In(look.Ink)).Right(), x, y+2, width)
	}
}

// tipCorner puts the values beside their point, within the chart. On a line it also marks them.
func (p *plot) tipCorner(pen *kit.Pen, point int, width, height float32) (x, y float32) {
	if p.Form == Bars {
		if y = p.top + p.pitch*float32(point+1); y+height > pen.Height {
			y -= p.pitch + height
		}
		return pen.Width - width, max(y, min(0, pen.Height-height))
	}
	for _, s := range p.Series {
		if value := s.Values[point]; p.Form == Lines && orZero(value) == value {
			pen.Box(p.x(point)-6, p.y(value)-6, 12, 12, 6, look.Card)
			pen.Box(p.x(point)-4, p.y(value)-4, 8, 8, 4, s.Colour)
		}
	}
	aside := min(p.pitch/2, 32) + look.Near
	if x = p.x(point) + aside; x+width > pen.Width {
		x = p.x(point) - aside - width
	}
	return x, min(p.top, pen.Height-height)
}

// Draw draws the data alone, with nothing that follows the pointer.
func (d *Data) Draw(pen *kit.Pen) { newPlot(d, pen.Size).draw(pen) }
