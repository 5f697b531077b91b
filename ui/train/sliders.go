package train

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"namesake/app/train/lesson"
	"namesake/app/train/tune"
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

func (s slider) control(z *zoom, changed func()) fyne.CanvasObject {
	last := len(s.stops) - 1
	moveTo := func(stop int) {
		if value := s.stops[min(max(stop, 0), last)]; value != s.get() {
			s.set(value)
			changed()
		}
	}
	paint := func(c *kit.Control, p *kit.Pen) { s.draw(boardOn(p, z.by), c.Focused) }
	control := kit.NewControl(z.sized(0, sliderHeight), paint, func() {})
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
	track := newDragArea(func(x, width float32) {
		if !control.Focused {
			kit.Focus(control)
		}
		margin := look.Near * z.by
		moveTo(int(math.Round(float64((x - margin) / (width - 2*margin) * float32(last)))))
	})
	return kit.Layers(control,
		kit.Panes(0, z.sized(sliderLabel-look.Near, 0), kit.Grow(1, track), z.sized(sliderValue-look.Near, 0)))
}

func (s slider) draw(b board, focused bool) {
	const knob, track = 7, 4
	stop, _ := slices.BinarySearch(s.stops, s.get())
	width, middle := b.width-sliderLabel-sliderValue, b.height/2
	filled := width * min(1, float32(stop)/float32(len(s.stops)-1))
	if focused {
		b.box(0, 0, b.width, b.height, look.ControlRadius, look.AccentWash)
	}
	b.text(look.Tight, middle, sliderLabel, s.label, medium)
	b.box(sliderLabel, middle-track/2, width, track, track/2, look.Border)
	b.box(sliderLabel, middle-track/2, filled, track, track/2, look.Accent)
	b.dot(sliderLabel+filled, middle, knob, look.Accent)
	b.aligned(0, middle, b.width-look.Tight, flushRight, s.write(s.get()), mediumBold)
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
func slidersFor(setup *lesson.Setup, z *zoom, changed func()) fyne.CanvasObject {
	var rows []fyne.CanvasObject
	add := func(s slider) { rows = append(rows, s.control(z, changed)) }
	for _, set := range setup.Shown() {
		match, review := lineSliders(set)
		if setup.Rules == lesson.Both {
			match.label = words.Capital(string(lesson.ChoiceOf(set))) + " line"
			add(match)
			continue
		}
		add(match)
		add(review)
	}
	add(searchSlider(setup, "Net", func(s *rules.Search) *int { return &s.Net }))
	add(searchSlider(setup, "Cap", func(s *rules.Search) *int { return &s.Cap }))
	if setup.Rules == lesson.Evidence {
		note := z.drawing(0, 150, func(b board) {
			b.paragraph(look.Tight, look.Gap, b.width-look.Near, evidenceNote, aside)
		})
		return kit.Column(0, append(rows, note)...)
	}
	rows = append(rows, kit.Pad(look.Tight, 0, z.label(0, sliderHeight+2, "Classic weights, summing to 1", asideBold)))
	classic := setup.Sets[lesson.Classic]
	for field := range compare.Fields {
		name := field.String()
		add(slider{
			label: answer.Title(name),
			stops: hundredths(0, 60),
			get:   func() float64 { return classic.Weights[name] },
			set:   func(weight float64) { tune.SetWeight(classic, name, weight) },
			write: func(weight float64) string { return fmt.Sprintf("%.2f", weight) },
		})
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
	moveReview := func(line float64) {
		wanted = min(line, set.Verdicts.Match)
		move(set.Verdicts.Match)
	}
	match = slider{"Match line", stops, func() float64 { return set.Verdicts.Match }, move, write}
	review = slider{"Review line", stops, func() float64 { return set.Verdicts.Review }, moveReview, write}
	return match, review
}

// lineInWords writes a line as that rule set's scores are written.
func lineInWords(set *rules.Set, line float64) string {
	if set.Method == rules.WeightedSum {
		return strconv.FormatFloat(line, 'f', 2, 64)
	}
	return strconv.FormatFloat(100*line, 'g', 4, 64) + "%"
}

const evidenceNote = "The net is how many look-alikes go on to stage 2. " +
	"A key with more records than the cap brings none. " +
	"The evidence rules have no weights to set by hand: each level's bits are fitted to data."

// searchSlider moves a limit of stage 1, which the two rule sets share.
func searchSlider(setup *lesson.Setup, label string, limit func(*rules.Search) *int) slider {
	return slider{
		label: label,
		stops: sizes,
		get:   func() float64 { return float64(*limit(&setup.Shown()[0].Search)) },
		set: func(size float64) {
			for _, set := range setup.Sets {
				*limit(&set.Search) = int(size)
			}
		},
		write: func(size float64) string { return words.Number(int(size)) },
	}
}
