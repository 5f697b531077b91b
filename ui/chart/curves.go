package chart

import (
	"math"

	"fyne.io/fyne/v2"

	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// Curves show how one count trades against another as a setting moves.
// Their axes go by square roots, since the choices that matter are all in the corner.
type Curves struct {
	// Across and Up name the two counts.
	Across, Up, Note string
	Curves           []Curve
	// Zoom enlarges the type and the marks.
	Zoom float32
}

// Curve is the counts at some settings, and at the one that is chosen.
type Curve struct {
	Colour look.Colour
	Spots  []Spot
	Chosen Spot
}

// Spot is a setting, in full and in short, and its counts.
type Spot struct {
	Name, Short string
	Across, Up  int
}

// rootAxis runs from 0 to a count, between two places.
type rootAxis struct {
	most     int
	from, to float32
}

func (a rootAxis) at(n int) float32 {
	return a.from + (a.to-a.from)*float32(math.Sqrt(float64(n)/float64(a.most)))
}

// ticks returns round numbers that are at least so far apart.
func (a rootAxis) ticks(apart float32) []int {
	ticks := []int{0}
	for power := 1; power <= a.most; power *= 10 {
		for _, n := range []int{power, 2 * power, 5 * power} {
			if n <= a.most && math.Abs(float64(a.at(n)-a.at(ticks[len(ticks)-1]))) >= float64(apart) {
				ticks = append(ticks, n)
			}
		}
	}
	return ticks
}

// curvePlot is where curves go within some room.
type curvePlot struct {
	*Curves
	across, up rootAxis
	// spots are the points: those of every curve, and then each one's chosen.
	spots        []colouredSpot
	plain, title look.Type
}

type colouredSpot struct {
	Spot
	colour look.Colour
}

func (c *Curves) figureIn(room fyne.Size) figure {
	const left, top, foot = 50, 30, 44
	p := &curvePlot{
		Curves: c,
		plain:  look.Type{Size: 14 * c.Zoom, Colour: look.Muted},
		title:  look.Type{Size: 14 * c.Zoom, Bold: true, Colour: look.Ink},
	}
	var chosen []colouredSpot
	for _, curve := range c.Curves {
		for _, spot := range curve.Spots {
			p.spots = append(p.spots, colouredSpot{spot, curve.Colour})
		}
		chosen = append(chosen, colouredSpot{curve.Chosen, curve.Colour})
	}
	p.spots = append(p.spots, chosen...)
	var across, up int
	for _, spot := range p.spots {
		across, up = max(across, spot.Across), max(up, spot.Up)
	}
	p.across = rootAxis{across + across/8 + 2, left * c.Zoom, room.Width - look.Wide*c.Zoom}
	p.up = rootAxis{up + up/8 + 2, room.Height - foot*c.Zoom, top * c.Zoom}
	return p
}

func (p *curvePlot) at(spot Spot) fyne.Position {
	return fyne.NewPos(p.across.at(spot.Across), p.up.at(spot.Up))
}

func (p *curvePlot) draw(pen *kit.Pen) {
	const tickRoom = 30
	z, left, width := p.Zoom, p.across.from, p.across.to-p.across.from
	for _, n := range p.up.ticks(tickRoom * z) {
		gridLine(pen, left-look.Near*z, p.across.to, p.up.at(n), n == 0, kit.NewText(words.Number(n), p.plain))
	}
	for _, n := range p.across.ticks(tickRoom * z) {
		pen.Box(p.across.at(n), p.up.to, 1, p.up.from-p.up.to, 0, look.Line)
		label(pen, kit.NewText(words.Number(n), p.plain).Centred(), p.across.at(n)-40*z, p.up.from+16*z, 80*z)
	}
	label(pen, kit.NewText(p.Up, p.title), 0, 10*z, pen.Width)
	label(pen, kit.NewText(p.Note, p.plain).Right(), 0, 10*z, p.across.to)
	label(pen, kit.NewText(p.Across, p.title).Centred(), left, pen.Height-9*z, width)
	for i := range p.Curves.Curves {
		// The last of several curves is taken for the lowest, so its name goes under it, out of the others' way.
		p.drawCurve(pen, &p.Curves.Curves[i], i > 0 && i == len(p.Curves.Curves)-1)
	}
}

func (p *curvePlot) drawCurve(pen *kit.Pen, curve *Curve, namedUnder bool) {
	const labelRoom = 22
	z, chosen := p.Zoom, p.at(curve.Chosen)
	labelled := chosen
	for i, spot := range curve.Spots {
		at := p.at(spot)
		if i > 0 {
			pen.Line(p.at(curve.Spots[i-1]), at, 2.5*z, curve.Colour)
		}
		dot(pen, at, 4*z, curve.Colour)
		if min(distance(at, labelled, 2), distance(at, chosen, 5)) > labelRoom*z {
			label(pen, kit.NewText(spot.Short, p.plain), at.X+6*z, at.Y-12*z, 2*labelRoom*z)
			labelled = at
		}
	}
	dot(pen, chosen, 10*z, curve.Colour)
	dot(pen, chosen, 5*z, look.Card)
	style, y := look.Type{Size: 16 * z, Bold: true, Colour: look.Ink}, chosen.Y-18*z
	if namedUnder {
		y = chosen.Y + 20*z
	}
	width := style.Measure(curve.Chosen.Name).Width + 2
	label(pen, kit.NewText(curve.Chosen.Name, style), min(chosen.X+12*z, pen.Width-width), y, width)
}

// distance counts a step sideways for so many times less, as a label is so much wider than it is tall.
func distance(a, b fyne.Position, wider float32) float32 {
	return float32(math.Hypot(float64((a.X-b.X)/wider), float64(a.Y-b.Y)))
}

func (p *curvePlot) points() int     { return len(p.spots) }
func (p *curvePlot) firstPoint() int { return len(p.spots) - 1 }

func (p *curvePlot) pointAt(at fyne.Position) int {
	nearest, reach := -1, 24*p.Zoom
	for point, spot := range p.spots {
		if away := distance(at, p.at(spot.Spot), 1); away <= reach {
			nearest, reach = point, away
		}
	}
	return nearest
}

func (p *curvePlot) drawUnder(pen *kit.Pen, point int) {
	dot(pen, p.at(p.spots[point].Spot), 15*p.Zoom, look.AccentWash)
}

func (p *curvePlot) drawOver(pen *kit.Pen, point int) {
	spot := p.spots[point]
	at := p.at(spot.Spot)
	counts := tip{title: words.Capital(spot.Name), lines: []tipLine{
		{spot.colour, p.Across, words.Number(spot.Across)},
		{spot.colour, p.Up, words.Number(spot.Up)},
	}}
	counts.draw(pen, func(size fyne.Size) (x, y float32) {
		return beside(pen, at.X, 18*p.Zoom, size.Width), max(at.Y-size.Height, 1)
	})
}
