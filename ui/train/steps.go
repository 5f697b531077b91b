package train

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app/train/lesson"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

// The room that a step and the line under it have in a window of 1280 by 720.
const stepWidth, stepHeight, whyNotHeight = 740, 320, 68

var steps = []lesson.Step{
	lesson.Read, lesson.Keys, lesson.Order, lesson.Score, lesson.Flags, lesson.Answer, lesson.Errors,
}

// tabWidths leave room for the longest summary of each step.
var tabWidths = map[lesson.Step]float32{
	lesson.Read: 66, lesson.Keys: 92, lesson.Order: 104, lesson.Score: 92, lesson.Flags: 64, lesson.Answer: 112,
	lesson.Errors: 136,
}

// stepsView shows one step of the pipeline, under a strip that sums up them all.
type stepsView struct {
	content fyne.CanvasObject
	state   *state
	strip   fyne.CanvasObject
	step    fyne.CanvasObject
	board   *kit.Drawing
	whyNot  kit.Slot
	// foot holds whyNot, under the steps that follow one record.
	foot   fyne.CanvasObject
	errors *errorsView
	// answer scrolls the banners.
	answer  *container.Scroll
	banners kit.Slot
	zoom    *zoom
	follow  func(name string)
}

func newStepsView(s *state, z *zoom, follow func(string)) *stepsView {
	v := &stepsView{
		state: s, zoom: z, follow: follow, whyNot: kit.NewSlot(), banners: kit.NewSlot(),
		errors: newErrorsView(s.errors, z),
	}
	var tabs []fyne.CanvasObject
	for i, step := range steps {
		if i > 0 {
			arrow := kit.Icon(look.IconNext, 14, look.Faint)
			z.watch(func() { arrow.Hidden = z.narrow })
			tabs = append(tabs, arrow)
		}
		tabs = append(tabs, kit.Grow(tabWidths[step], v.tab(z, step)))
	}
	v.strip = kit.Row(2, tabs...)
	v.board = kit.NewDrawing(0, 0, func(p *kit.Pen) {
		height := float32(stepHeight)
		if !v.foot.Visible() {
			height += whyNotHeight
		}
		v.drawStep(boardOn(p, zoomToFit(p.Size, stepWidth, height)))
	})
	pad := func(content fyne.CanvasObject) fyne.CanvasObject { return kit.Pad(look.Margin, look.Near+2, content) }
	v.foot = kit.Grow(1, kit.Column(0, kit.Rule(),
		kit.Grow(1, kit.Pad(look.Margin, look.Near, z.sized(0, whyNotHeight-look.Near, v.whyNot.Container)))))
	v.step = kit.Column(0, kit.Grow(20, pad(v.board)), v.foot)
	v.answer = kit.Scroll(pad(v.banners.Container))
	v.errors.content = pad(v.errors.content)
	v.content = kit.Panel(kit.Column(0,
		kit.Pad(look.Near-2, look.Near-2, v.strip),
		kit.Rule(),
		kit.Grow(1, v.step, v.answer, v.errors.content)))
	return v
}

func (v *stepsView) tab(z *zoom, step lesson.Step) *kit.Control {
	chosen := func() bool { return v.state.setup.Step == step }
	return z.choice(0, 48, look.Clear, chosen, func(b board) {
		title, summary, width := largeBold, v.summary(step), b.width-look.Near
		if chosen() {
			title = title.In(look.Accent)
		}
		name, small := words.Capital(string(step)), fitting(summary, width, look.Quiet)
		b.aligned(look.Tight, 15, width, centred, name, fitting(name, width, title))
		// A figure that is cut short would mislead.
		if z.of(small).Measure(summary).Width+1 < width*z.by {
			b.aligned(look.Tight, 35, width, centred, summary, small)
		}
	}, func() { v.show(step) })
}

func (v *stepsView) show(step lesson.Step) {
	v.state.setup.Step = step
	v.state.errors.follow(v.state.errors.sets, step == lesson.Errors)
	v.draw()
}

// turn shows a step so many before or after this one, and reports whether there is one.
func (v *stepsView) turn(by int) bool {
	to := slices.Index(steps, v.state.setup.Step) + by
	if to < 0 || to >= len(steps) {
		return false
	}
	v.show(steps[to])
	return true
}

// summary sums up a step: of two rule sets, under the second unless they need telling apart.
func (v *stepsView) summary(step lesson.Step) string {
	runs := v.state.runs
	if len(runs) == 0 {
		return ""
	}
	t := runs[len(runs)-1].Trace
	switch step {
	case lesson.Read:
		values := valuesOf(&t.Applicant.Written.Identity, &t.Applicant.Read)
		return words.Count(len(slices.DeleteFunc(values[:], func(one value) bool { return one.read == "" })), "value")
	case lesson.Keys:
		return fmt.Sprintf("%d looked up", len(t.Lookups))
	case lesson.Order:
		return fmt.Sprintf("%d of %d go on", len(t.Records), len(t.Found))
	}
	var parts []string
	for i := range runs {
		parts = append(parts, v.outcome(step, &runs[i], len(runs) > 1))
	}
	return words.Join(parts...)
}

func (v *stepsView) outcome(step lesson.Step, run *lesson.Run, brief bool) string {
	a, row := &run.Trace.Answer, run.Row(v.state.setup.Focus)
	tally, counted := v.state.errors.tallies[run.Rules.Method]
	switch {
	case step == lesson.Errors && !counted:
		return "…"
	case step == lesson.Errors && brief:
		return words.Number(tally.Errors())
	case step == lesson.Errors:
		return fmt.Sprintf("%s wrong, %s missed", words.Number(tally.Wrong), words.Number(tally.Missed))
	case step == lesson.Flags && brief:
		return words.Number(len(a.Flags))
	case step == lesson.Flags && len(a.Flags) > 0:
		return words.Count(len(a.Flags), "flag")
	case a.Error != "", step == lesson.Flags, step == lesson.Score && !row.Step.Compared():
		return "none"
	case step == lesson.Score:
		return row.Score()
	case brief:
		return result.VerdictSign(a.Verdict).Word
	}
	return result.AnswerSign(a).Word
}

func (v *stepsView) drawStep(b board) {
	runs, setup := v.state.runs, v.state.setup
	switch {
	case v.state.err != nil:
		b.paragraph(0, 0, b.width, "The lesson could not be run: "+v.state.err.Error(), large.In(look.Red))
	case len(runs) == 0:
	case setup.Step == lesson.Read:
		drawReading(b, &runs[0], runs[0].Row(setup.Focus))
	case runs[0].Trace.Answer.Error != "":
		b.aligned(0, b.height/2, b.width, centred, words.Capital(runs[0].Trace.Answer.Error)+".", large.In(look.Muted))
	case setup.Step == lesson.Keys:
		last := &runs[len(runs)-1]
		drawKeys(b, last, last.Row(setup.Focus))
	case setup.Step == lesson.Order:
		drawOrder(b, runs, setup.Focus, v.follow)
	case setup.Step == lesson.Flags:
		drawFlags(b, runs, setup.Columns)
	default:
		for i := range runs {
			drawWaterfall(b.part(i, len(runs)), &runs[i], runs[i].Row(setup.Focus))
		}
	}
}

func (v *stepsView) draw() {
	kit.Show(v.foot, v.state.setup.Step != lesson.Flags)
	kit.Show(v.errors.content, v.state.setup.Step == lesson.Errors)
	v.drawRuns()
	v.drawCounts()
}

// drawRuns draws nothing while the errors are being counted in view, as a frame would slow the count.
func (v *stepsView) drawRuns() {
	runs, setup := v.state.runs, v.state.setup
	// The board says why there is no answer.
	answered := setup.Step == lesson.Answer && len(runs) > 0 && runs[0].Trace.Answer.Error == ""
	kit.Show(v.answer, answered)
	kit.Show(v.step, !answered && setup.Step != lesson.Errors)
	switch {
	case answered:
		v.banners.Set(banners(runs, v.zoom.of(largeBold)))
	case v.step.Visible():
		v.board.Refresh()
		v.whyNot.Set(whyNot(runs, setup.Focus))
	}
	if setup.Step != lesson.Errors || !v.state.errors.counting.Busy() {
		v.strip.Refresh()
	}
}

func (v *stepsView) drawCounts() {
	v.strip.Refresh()
	if v.errors.content.Visible() {
		v.errors.draw()
	}
}
