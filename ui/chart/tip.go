package chart

import (
	"math"

	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
)

// tip is a box of the values at a point.
type tip struct {
	title string
	lines []tipLine
}

// tipLine is a series' value, or with no color the total.
type tipLine struct {
	colour      look.Colour
	name, value string
}

// draw asks where a tip of its size should go.
func (t tip) draw(pen *kit.Pen, corner func(fyne.Size) (x, y float32)) {
	const inset, widest = 10, 300
	var names, values float32
	for _, line := range t.lines {
		names = max(names, min(look.Caption.Measure(line.name).Width+2, longestName))
		values = max(values, look.Label.Measure(line.value).Width+2)
	}
	width := max(swatch+6+names+look.Margin+values, min(look.Strong.Measure(t.title).Width+2, widest)) + 2*inset
	height := float32(len(t.lines)+1)*lineHeight + 2*inset - 2
	x, y := corner(fyne.NewSize(width, height))
	pen.Box(x-1, y-1, width+2, height+2, look.ControlRadius+1, look.Border)
	pen.Box(x, y, width, height, look.ControlRadius, look.Card)
	x, y, width = x+inset, y+inset+lineHeight/2-2, width-2*inset
	label(pen, kit.NewText(t.title, look.Strong), x, y, width)
	for _, line := range t.lines {
		y += lineHeight
		pen.Box(x, y+2-swatch/2, swatch, swatch, 2, line.colour)
		label(pen, kit.NewText(line.name, look.Caption), x+swatch+6, y+2, names)
		label(pen, kit.NewText(line.value, look.Label.In(look.Ink)).Right(), x, y+2, width)
	}
}

// beside returns where something so wide starts: to the right of a place or, without room there, to its left.
func beside(pen *kit.Pen, x, gap, width float32) float32 {
	if x+gap+width > pen.Width {
		return x - gap - width
	}
	return x + gap
}

func (p *plot) points() int { return p.shown }

// firstPoint is the latest period, or the highest bar.
func (p *plot) firstPoint() int {
	if p.Form == Bars {
		return 0
	}
	return p.shown - 1
}

func (p *plot) pointAt(at fyne.Position) int {
	offset := at.X - p.left
	if p.Form == Bars {
		offset = at.Y - p.top
	}
	if point := int(offset / p.pitch); offset >= 0 && point < p.shown {
		return point
	}
	return -1
}

func (p *plot) drawUnder(pen *kit.Pen, point int) {
	if p.Form == Bars {
		pen.Box(-look.Tight, p.top+p.pitch*float32(point), pen.Width+2*look.Tight, p.pitch, look.Tight, look.AccentWash)
		return
	}
	width := max(p.pitch, 4)
	pen.Box(p.x(point)-width/2, p.top, width, p.bottom-p.top, 0, look.AccentWash)
}

func (p *plot) drawOver(pen *kit.Pen, point int) {
	t := tip{title: p.Points[point].Name}
	for i := range p.Series {
		// A column's lines go in the order of its parts, from the top.
		if p.Form == Columns {
			i = len(p.Series) - 1 - i
		}
		s := &p.Series[i]
		t.lines = append(t.lines, tipLine{s.Colour, s.Name, p.Unit.Write(s.Values[point])})
		if at := fyne.NewPos(p.x(point), p.y(s.Values[point])); p.Form == Lines && !math.IsNaN(s.Values[point]) {
			dot(pen, at, 6, look.Card)
			dot(pen, at, 4, s.Colour)
		}
	}
	if p.hasTotal() {
		t.lines = append(t.lines, tipLine{look.Clear, "Total", p.Unit.Write(p.reach(point))})
	}
	t.draw(pen, func(size fyne.Size) (x, y float32) {
		if p.Form != Bars {
			return beside(pen, p.x(point), min(p.pitch/2, 32)+look.Near, size.Width), min(p.top, pen.Height-size.Height)
		}
		y = p.top + p.pitch*float32(point+1)
		if y+size.Height > pen.Height {
			y -= p.pitch + size.Height
		}
		return pen.Width - size.Width, max(y, min(0, pen.Height-size.Height))
	})
}
