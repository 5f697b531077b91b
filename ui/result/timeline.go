package result

import (
	"slices"
	"strconv"
	"time"

	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
)

// Period is one row of a time line. With From equal to To it is a moment; with both zero it has no mark.
type Period struct {
	Title    string
	From, To time.Time
	// Ongoing periods have no end mark.
	Ongoing bool
	// Outcome says in words what the Icon and Colour at its end mean.
	Outcome string
	Icon    look.Icon
	Colour  look.Colour
	// Open, if set, makes a link of the title.
	Open func()
}

// TimeLine draws periods against an axis of years that ends no sooner than today.
func TimeLine(title string, periods []Period, today time.Time) fyne.CanvasObject {
	years := yearsOf(periods, today)
	table := kit.Table{{Width: 150, Share: 0.7}, {Width: 120, Share: 3}, {Width: 130, Share: 2}}
	if len(periods) > kit.PageRows {
		periods = worstFirst(periods)
	}
	head := table.Row(kit.NewText(title, look.Heading), kit.NewDrawing(0, 16, years.drawLabels), kit.Layers())
	return kit.Ruled(head, kit.Paged(len(periods), func(place int) fyne.CanvasObject {
		period, outcome := periods[place], look.Caption
		if period.concern() > 0 {
			outcome = look.Label.In(period.Colour)
		}
		track := kit.NewDrawing(0, 20, func(p *kit.Pen) { years.drawPeriod(p, period) })
		return table.Row(period.title(), track, kit.NewText(period.Outcome, outcome).Lines(3))
	}))
}

func (p Period) title() fyne.CanvasObject {
	if p.Open != nil {
		return kit.Link(p.Title, p.Open)
	}
	return kit.NewText(p.Title, look.Body).Lines(2)
}

// worstFirst keeps a fraud closure from being left for a later page.
func worstFirst(periods []Period) []Period {
	return slices.SortedStableFunc(slices.Values(periods), func(a, b Period) int { return b.concern() - a.concern() })
}

func (p Period) concern() int {
	switch p.Colour {
	case look.Red:
		return 2
	case look.Amber:
		return 1
	}
	return 0
}

// years is an axis from the start of first to the start of end.
type years struct{ first, end int }

func yearsOf(periods []Period, today time.Time) years {
	y := years{today.Year() - 3, today.Year() + 1}
	for _, period := range periods {
		for _, day := range []time.Time{period.From, period.To} {
			if !day.IsZero() {
				y = years{min(y.first, day.Year()), max(y.end, day.Year()+1)}
			}
		}
	}
	return y
}

// axisInset leaves room for half a year's label, or half an end mark, at either end.
const axisInset = 14

func (y years) place(p *kit.Pen, year float32) float32 {
	return axisInset + (p.Width-2*axisInset)*(year-float32(y.first))/float32(y.end-y.first)
}

func (y years) ticks(p *kit.Pen, tick func(year int, x float32)) {
	const labelRoom = 44
	step := 1 + int(float32(y.end-y.first)*labelRoom/max(p.Width, labelRoom))
	for year := y.end - 1; year >= y.first; year -= step {
		tick(year, y.place(p, float32(year)))
	}
}

func (y years) drawLabels(p *kit.Pen) {
	y.ticks(p, func(year int, x float32) {
		label := strconv.Itoa(year)
		p.Text(x-look.Caption.Measure(label).Width/2, 0, label, look.Caption)
	})
}

func (y years) drawPeriod(p *kit.Pen, period Period) {
	const thickness, mark = 6, 18
	y.ticks(p, func(_ int, x float32) { p.Box(x, -look.Tight, 1, p.Height+2*look.Tight, 0, look.Line) })
	if period.To.IsZero() {
		return
	}
	at := func(day time.Time) float32 { return y.place(p, float32(day.Year())+float32(day.YearDay())/366) }
	from, to := at(period.From), at(period.To)
	p.Box(min(from, to-thickness), (p.Height-thickness)/2, max(to-from, thickness), thickness, thickness/2, period.Colour)
	if !period.Ongoing {
		p.Box(to-mark/2, (p.Height-mark)/2, mark, mark, mark/2, look.Card)
		p.Icon(to-mark/2, (p.Height-mark)/2, mark, period.Icon, period.Colour)
	}
}
