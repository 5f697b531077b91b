package train

import (
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/lesson"
	"namesake/app/tune"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/rules"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// slider moves a number of a rule set between some stops.
type slider struct {
	label string
	stops []float64
	get   func() float64
	set   func(float64)
	write func(float64) string
}

const sliderHeight, sliderLabel, sliderValue = 26, 112, 52

func (s slider) control(changed func()) fyne.CanvasObject {
	last := len(s.stops) - 1
	moveTo := func(stop int) {
		if value := s.stops[min(max(stop, 0), last)]; value != s.get() {
			s.set(value)
			changed()
		}
	}
	control := kit.NewControl(kit.Sized(0, sliderHeight), s.paint, func() {})
	control.OnKey = func(key fyne.KeyName) bool {
		stop, onStop := slices.BinarySearch(s.stops, s.get())
		switch {
		case key == fyne.KeyLeft:
			moveTo(stop - 1)
		case key == fyne.KeyRight && onStop:
			moveTo(stop + 1)
		case key == fyne.KeyRight:
			moveTo(stop)
		default:
			return false
		}
		return true
	}
	return kit.Layers(control, kit.Panes(0, kit.Sized(sliderLabel-look.Near, 0), kit.Grow(1, newGrip(func(x, width float32) {
		if !control.Focused {
			kit.Focus(control)
		}
		moveTo(int(math.Round(float64((x - look.Near) / (width - 2*look.Near) * float32(last)))))
	})), kit.Sized(sliderValue-look.Near, 0)))
}

func (s slider) paint(c *kit.Control, p *kit.Pen) {
	const knob, track = 14, 4
	stop, _ := slices.BinarySearch(s.stops, s.get())
	width, middle := p.Width-sliderLabel-sliderValue, p.Height/2
	filled := width * min(1, float32(stop)/float32(len(s.stops)-1))
	if c.Focused {
		p.Box(0, 0, p.Width, p.Height, look.ControlRadius, look.AccentWash)
	}
	value := s.write(s.get())
	size := mediumBold.Measure(value)
	p.Text(look.Tight, middle-size.Height/2, s.label, medium)
	p.Box(sliderLabel, middle-track/2, width, track, track/2, look.Border)
	p.Box(sliderLabel, middle-track/2, filled, track, track/2, look.Accent)
	p.Box(sliderLabel+filled-knob/2, middle-knob/2, knob, knob, knob/2, look.Accent)
	p.Text(p.Width-size.Width-look.Tight, middle-size.Height/2, value, mediumBold)
}

func hundredths(from, to int) []float64 {
	stops := make([]float64, to-from+1)
	for i := range stops {
		stops[i] = float64(from+i) / 100
	}
	return stops
}

var sizes = []float64{1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000}

// slidersFor returns the sliders of the rule sets on show.
func slidersFor(setup *lesson.Setup, changed func()) fyne.CanvasObject {
	var rows []fyne.CanvasObject
	add := func(s slider) { rows = append(rows, s.control(changed)) }
	for _, set := range setup.Shown() {
		match, review := lineSliders(set)
		if setup.Rules == lesson.Both {
			match.label = map[rules.Method]string{rules.WeightedSum: "Classic line", rules.Evidence: "Evidence line"}[set.Method]
			add(match)
		} else {
			add(match)
			add(review)
		}
	}
	add(searchSlider(setup, "Net", func(s *rules.Search) *int { return &s.Net }))
	add(searchSlider(setup, "Cap", func(s *rules.Search) *int { return &s.Cap }))
	if setup.Rules == lesson.Evidence {
		return kit.Column(0, append(rows, kit.Pad(look.Tight, look.Gap, kit.Paragraph(evidenceNote, aside)))...)
	}
	rows = append(rows, kit.Pad(look.Tight, look.Tight, kit.NewText("Classic weights, summing to 1", asideBold)))
	classic := setup.Sets[lesson.Classic]
	for field := range compare.Fields {
		name := field.String()
		add(slider{answer.Title(name), hundredths(0, 60), func() float64 { return classic.Weights[name] },
			func(v float64) { tune.SetWeight(classic, name, v) }, func(v float64) string { return fmt.Sprintf("%.2f", v) }})
	}
	return kit.Column(0, rows...)
}

// lineSliders move the two lines. The review line gives way to the match line, and comes back after it.
func lineSliders(set *rules.Set) (match, review slider) {
	wanted, stops := set.Verdicts.Review, hundredths(1, 99)
	write := func(line float64) string { return lineInWords(set, line) }
	move := func(line float64) {
		set.Verdicts.Review = wanted
		tune.SetLine(set, line)
	}
	return slider{"Match line", stops, func() float64 { return set.Verdicts.Match }, move, write},
		slider{"Review line", stops, func() float64 { return set.Verdicts.Review }, func(line float64) {
			wanted = min(line, set.Verdicts.Match)
			move(set.Verdicts.Match)
		}, write}
}

const evidenceNote = "The net is how many records go on to stage 2. A key with more records than the cap is not read. " +
	"The evidence rules have no weights to set by hand: each level's bits are fitted to data."

// searchSlider moves a limit of stage 1, which the two rule sets share.
func searchSlider(setup *lesson.Setup, label string, limit func(*rules.Search) *int) slider {
	return slider{label, sizes, func() float64 { return float64(*limit(&setup.Shown()[0].Search)) }, func(v float64) {
		for _, set := range setup.Sets {
			*limit(&set.Search) = int(v)
		}
	}, func(v float64) string { return words.Number(int(v)) }}
}
