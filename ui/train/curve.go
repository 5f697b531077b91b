package train

import (
	"math"
	"strconv"

	"namesake/app/tune"
	"namesake/matching/marks"
	"namesake/matching/rules"
	"namesake/matching/words"
	"namesake/ui/look"
)

var methodColours = map[rules.Method]look.Colour{rules.WeightedSum: look.Against, rules.Evidence: look.Accent}

// curveChart plots missed matches against wrong ones.
type curveChart struct {
	board
	wrong, missed axis
}

// axis runs from 0 to a count, between two places on the board. It goes by square roots,
// since the choices that matter are all in the corner.
type axis struct {
	most     int
	from, to float32
}

func (a axis) at(n int) float32 {
	return a.from + (a.to-a.from)*float32(math.Sqrt(float64(n)/float64(a.most)))
}

// ticks returns round numbers that are far enough apart to be read.
func (a axis) ticks() []int {
	const room = 30
	ticks := []int{0}
	for power := 1; power <= a.most; power *= 10 {
		for _, n := range []int{power, 2 * power, 5 * power} {
			if n <= a.most && math.Abs(float64(a.at(n)-a.at(ticks[len(ticks)-1]))) >= room {
				ticks = append(ticks, n)
			}
		}
	}
	return ticks
}

func drawCurves(b board, e *errorCounts) {
	const left, foot = 50, 44
	var wrong, missed int
	for _, set := range e.sets {
		for _, point := range append([]tune.Point{{Tally: e.tallies[set.Method]}}, e.curves[set.Method]...) {
			wrong, missed = max(wrong, point.Wrong), max(missed, point.Missed)
		}
	}
	c := curveChart{b, axis{wrong + wrong/8 + 2, left, b.width - look.Wide}, axis{missed + missed/8 + 2, b.height - foot, 30}}
	for _, n := range c.missed.ticks() {
		b.box(left, c.missed.at(n), c.wrong.to-left, 1, 0, look.Line)
		b.aligned(0, c.missed.at(n), left-look.Gap, flushRight, words.Number(n), aside)
	}
	for _, n := range c.wrong.ticks() {
		b.box(c.wrong.at(n), c.missed.to, 1, c.missed.from-c.missed.to, 0, look.Line)
		b.aligned(c.wrong.at(n)-40, c.missed.from+16, 80, centred, words.Number(n), aside)
	}
	b.text(0, 10, 200, "Missed matches", mediumBold)
	b.aligned(left, b.height-9, c.wrong.to-left, centred, "Wrong matches", mediumBold)
	note := "Each dot is a place for the line"
	if e.curvesStale {
		note = "Drawing the curve…"
	}
	b.aligned(0, 10, c.wrong.to, flushRight, note, aside)
	for _, set := range e.sets {
		if now, counted := e.tallies[set.Method]; counted {
			c.curve(set, e.curves[set.Method], now)
		}
	}
}

func (c curveChart) curve(set *rules.Set, points []tune.Point, now marks.Tally) {
	const labelRoom = 44
	colour := methodColours[set.Method]
	place := func(n marks.Tally) (x, y float32) { return c.wrong.at(n.Wrong), c.missed.at(n.Missed) }
	nowX, nowY := place(now)
	lastX, lastY := nowX, nowY
	for i, point := range points {
		x, y := place(point.Tally)
		if i > 0 {
			fromX, fromY := place(points[i-1].Tally)
			c.line(fromX, fromY, x, y, 2.5, colour)
		}
		c.dot(x, y, 4, colour)
		if min(math.Hypot(float64(x-lastX)/2, float64(y-lastY)), math.Hypot(float64(x-nowX)/5, float64(y-nowY))) > labelRoom/2 {
			c.text(x+6, y-12, labelRoom, lineInWords(set, point.Line), aside)
			lastX, lastY = x, y
		}
	}
	c.dot(nowX, nowY, 10, colour)
	c.dot(nowX, nowY, 5, look.Card)
	label := set.Name + " at " + lineInWords(set, set.Verdicts.Match)
	// The evidence curve is the lower, so its label goes under it, out of the other's way.
	if nowY -= 18; set.Method == rules.Evidence {
		nowY += 38
	}
	c.text(min(nowX+12, c.width-largeBold.Measure(label).Width-2), nowY, c.width, label, largeBold)
}

// lineInWords writes a line as that rule set's scores are written.
func lineInWords(set *rules.Set, line float64) string {
	if set.Method == rules.WeightedSum {
		return strconv.FormatFloat(line, 'f', 2, 64)
	}
	return strconv.FormatFloat(100*line, 'g', 4, 64) + "%"
}
