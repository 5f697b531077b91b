package chart

import (
	"math"

	"fyne.io/fyne/v2"

	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

const (
	lineHeight = 18
	swatch     = 10
	// longestName is the most room that a series' name gets.
	longestName = 170
)

// plot is where a chart's marks go within some room.
type plot struct {
	*Data
	left, top, right, bottom float32
	scale                    scale
	// shown is how many points there is room for, and pitch the room that each has.
	shown int
	pitch float32
	// legend is where each series' entry starts.
	legend []fyne.Position
}

func (d *Data) figureIn(room fyne.Size) figure { return newPlot(d, room) }

// Draw draws the data alone, with nothing that follows the pointer.
func (d *Data) Draw(pen *kit.Pen) { newPlot(d, pen.Size).draw(pen) }

func newPlot(d *Data, room fyne.Size) *plot {
	p := &plot{Data: d, shown: len(d.Points)}
	p.top, p.right, p.bottom = lineHeight/2, room.Width, room.Height-lineHeight-look.Tight
	if len(d.Series) > 1 {
		var at fyne.Position
		for _, s := range d.Series {
			width := swatch + 6 + min(look.Caption.Measure(s.Name).Width, longestName)
			if at.X > 0 && at.X+width > room.Width {
				at = fyne.NewPos(0, at.Y+lineHeight)
			}
			p.legend = append(p.legend, at)
			at.X = at.X + width + look.Margin
		}
		p.top += at.Y + lineHeight + look.Near
	}
	if d.Form == Bars {
		p.fitBars(room)
		return p
	}
	const tickRoom = 34
	p.scale = d.scale(p.shown, min(max(int((p.bottom-p.top)/tickRoom), 2), 6))
	for i := range p.scale.steps + 1 {
		p.left = max(p.left, look.Caption.Measure(p.tick(i)).Width+look.Near)
	}
	p.pitch = (p.right - p.left) / float32(max(p.shown, 1))
	return p
}

func (p *plot) tick(i int) string { return p.Unit.tick(float64(i) * p.scale.step) }

func (p *plot) barsPerPoint() int {
	if p.Stacked {
		return 1
	}
	return len(p.Series)
}

func (p *plot) fitBars(room fyne.Size) {
	const tickRoom = 64
	least := max(20, 6*float32(p.barsPerPoint())+look.Near)
	p.top -= lineHeight / 2
	p.shown = max(min(p.shown, int((p.bottom-p.top)/least)), min(p.shown, 1))
	p.pitch = min((p.bottom-p.top)/float32(max(p.shown, 1)), 5*least)
	p.bottom = p.top + p.pitch*float32(p.shown)
	var values float32
	for i, point := range p.Points[:p.shown] {
		p.left = max(p.left, min(look.Body.Measure(point.Short).Width, 0.38*room.Width)+look.Gap)
		values = max(values, look.Caption.Measure(p.Unit.Write(p.reach(i))).Width)
	}
	p.left = max(p.left, look.Caption.Measure(p.omitted()).Width+look.Wide)
	p.right = p.right - values - look.Near
	p.scale = p.Data.scale(p.shown, min(max(int((p.right-p.left)/tickRoom), 2), 8))
}

func (p *plot) omitted() string {
	if p.shown == len(p.Points) {
		return ""
	}
	return "and " + words.Number(len(p.Points)-p.shown) + " more"
}

func (p *plot) x(point int) float32     { return p.left + p.pitch*(float32(point)+0.5) }
func (p *plot) y(value float64) float32 { return p.bottom - (p.bottom-p.top)*p.scale.part(value) }
func (p *plot) along(value float64) float32 {
	return p.left + (p.right-p.left)*p.scale.part(value)
}

// label draws one line around a middle height, cut short if need be.
func label(pen *kit.Pen, text *kit.Text, x, middle, width float32) {
	height := text.MinSize().Height
	pen.Put(text, x, middle-height/2, width, height)
}

func dot(pen *kit.Pen, at fyne.Position, radius float32, colour look.Colour) {
	pen.Box(at.X-radius, at.Y-radius, 2*radius, 2*radius, radius, colour)
}

// gridLine draws a level line, with its value at the left.
func gridLine(pen *kit.Pen, left, right, y float32, isAxis bool, value *kit.Text) {
	colour := look.Line
	if isAxis {
		colour = look.Border
	}
	pen.Box(left, y, right-left, 1, 0, colour)
	label(pen, value.Right(), -1, y, left-look.Near+2)
}

// block draws a box whose edges, rather than whose size, are whole pixels, so that stacked ones meet.
func block(pen *kit.Pen, left, top, right, bottom float32, colour look.Colour) {
	whole := func(v float32) float32 { return float32(math.Round(float64(v))) }
	left, top, right, bottom = whole(left), whole(top), whole(right), whole(bottom)
	if right > left && bottom > top {
		pen.Box(left, top, right-left, bottom-top, 0, colour)
	}
}

func (p *plot) draw(pen *kit.Pen) {
	for i, at := range p.legend {
		pen.Box(at.X, at.Y+(lineHeight-swatch)/2, swatch, swatch, 2, p.Series[i].Colour)
		label(pen, kit.NewText(p.Series[i].Name, look.Caption), at.X+swatch+6, at.Y+lineHeight/2, longestName)
	}
	switch p.Form {
	case Columns:
		p.drawAxes(pen)
		p.drawColumns(pen)
	case Lines:
		p.drawAxes(pen)
		p.drawLines(pen)
	case Bars:
		p.drawBars(pen)
	}
}

func (p *plot) drawAxes(pen *kit.Pen) {
	for i := range p.scale.steps + 1 {
		gridLine(pen, p.left, p.right, p.y(float64(i)*p.scale.step), i == 0, kit.NewText(p.tick(i), look.Caption))
	}
	if p.shown == 0 {
		return
	}
	// Labels count back from the latest period, which is the one most looked for.
	room := look.Caption.Measure(p.Points[p.shown-1].Short).Width*1.6 + look.Gap
	every := int(math.Ceil(float64(room / p.pitch)))
	if every > 4 && p.shown > 4*7 {
		every = (every + 6) / 7 * 7
	}
	for point := p.shown - 1; point >= 0; point -= every {
		text := p.Points[point].Short
		width := look.Caption.Measure(text).Width
		pen.Box(p.x(point), p.bottom, 1, 4, 0, look.Border)
		pen.Text(min(max(p.x(point)-width/2, 0), p.right-width), p.bottom+6, text, look.Caption)
	}
}

func (p *plot) drawColumns(pen *kit.Pen) {
	const widest = 56
	width := max(min(float32(math.Round(float64(p.pitch*0.72))), widest), 1)
	for point := range p.shown {
		left, below := float32(math.Round(float64(p.x(point)-width/2))), 0.0
		for _, s := range p.Series {
			above := below + orZero(s.Values[point])
			block(pen, left, p.y(above), left+width, p.y(below), s.Colour)
			below = above
		}
	}
}

func (p *plot) drawLines(pen *kit.Pen) {
	const roomForDots = 24
	// The first series matters most, so it goes on top.
	for i := len(p.Series) - 1; i >= 0; i-- {
		s := &p.Series[i]
		has := func(point int) bool { return point >= 0 && point < p.shown && !math.IsNaN(s.Values[point]) }
		for point := range p.shown {
			if !has(point) {
				continue
			}
			here := fyne.NewPos(p.x(point), p.y(s.Values[point]))
			if has(point - 1) {
				pen.Line(fyne.NewPos(p.x(point-1), p.y(s.Values[point-1])), here, 2, s.Colour)
			}
			if p.pitch >= roomForDots || !has(point-1) && !has(point+1) {
				dot(pen, here, 3, s.Colour)
			}
		}
	}
}

func (p *plot) drawBars(pen *kit.Pen) {
	for i := range p.scale.steps + 1 {
		x, colour := p.along(float64(i)*p.scale.step), look.Line
		if i == 0 {
			colour = look.Border
		}
		pen.Box(x, p.top, 1, p.bottom-p.top+4, 0, colour)
		pen.Text(x-look.Caption.Measure(p.tick(i)).Width/2, p.bottom+6, p.tick(i), look.Caption)
	}
	pen.Text(0, p.bottom+6, p.omitted(), look.Caption.In(look.Faint))
	bars := float32(p.barsPerPoint())
	thickness := float32(math.Floor(float64(min(p.pitch*0.72/bars, 44))))
	for point := range p.shown {
		middle := p.top + p.pitch*(float32(point)+0.5)
		label(pen, kit.NewText(p.Points[point].Short, look.Body), 0, middle, p.left-look.Gap+2)
		top, start := float32(math.Round(float64(middle-thickness*bars/2))), 0.0
		for _, s := range p.Series {
			end := start + orZero(s.Values[point])
			block(pen, p.along(start), top, p.along(end), top+thickness, s.Colour)
			if p.Stacked {
				start = end
				continue
			}
			p.drawFigure(pen, s.Values[point], top, thickness)
			top += thickness
		}
		if p.Stacked {
			p.drawFigure(pen, start, top, thickness)
		}
	}
}

// drawFigure writes a bar's value at its end, unless the bar is too thin for that.
func (p *plot) drawFigure(pen *kit.Pen, value float64, top, thickness float32) {
	const thinnest = 11
	if thickness < thinnest || math.IsNaN(value) {
		return
	}
	text, style := p.Unit.Write(value), look.Caption.In(look.Ink)
	if p.barsPerPoint() > 1 {
		style.Size = min(style.Size, thickness)
	}
	size, x := style.Measure(text), p.along(value)+look.Tight
	pen.Box(x, top, size.Width+look.Tight, thickness, 0, look.Card)
	pen.Text(x+2, top+(thickness-size.Height)/2, text, style)
}
