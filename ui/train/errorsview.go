package train

import (
	"fmt"

	"fyne.io/fyne/v2"

	"namesake/app/check/whynot"
	"namesake/app/train/tune"
	"namesake/matching/answer"
	"namesake/matching/marks"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/matching/words"
	"namesake/ui/chart"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// errorsView shows the wrong and missed matches over the demo population, as a curve or case by case.
type errorsView struct {
	content fyne.CanvasObject
	counts  *errorCounts
	pairs   map[rules.Method]fyne.CanvasObject
	zoom    *zoom
	chart   *chart.Chart
	list    *kit.List
	// shown is what the list holds.
	shown   []tune.Mistake
	trouble kit.Slot
}

var methodColours = map[rules.Method]look.Colour{rules.WeightedSum: look.Against, rules.Evidence: look.Accent}

func newErrorsView(counts *errorCounts, z *zoom) *errorsView {
	const countsWidth, caseHeight = 220, 88
	v := &errorsView{counts: counts, zoom: z, pairs: map[rules.Method]fyne.CanvasObject{}, trouble: kit.NewSlot()}
	v.chart = chart.New(&chart.Curves{})
	v.list = kit.NewList(caseHeight, func(place int) fyne.CanvasObject { return caseRow(&v.shown[place]) }, func(int) {})
	for method, colour := range methodColours {
		name := z.drawing(0, 24, func(b board) {
			if set := counts.setOf(method); set != nil {
				b.dot(6, b.height/2, 6, colour)
				b.text(20, b.height/2, b.width-20, words.Capital(set.Name)+" rules", largeBold)
			}
		})
		v.pairs[method] = kit.Column(look.Tight, name, kit.Panes(look.Near,
			kit.Grow(1, v.countButton(count{method, true}, "wrong")),
			kit.Grow(1, v.countButton(count{method, false}, "missed"))))
	}
	about := kit.Paragraph("", aside)
	setAbout := z.text(about, aside)
	setAbout(fmt.Sprintf("Records wrongly matched or missed, for %s among %s. Click a count to list its cases.",
		words.Count(tune.DemoApplicants, "invented applicant"), words.Count(tune.DemoRecords, "record")))
	z.watch(v.drawCurves)
	side := kit.Column(look.Margin, v.pairs[rules.WeightedSum], v.pairs[rules.Evidence], about, v.trouble.Container)
	v.content = kit.Panes(look.Wide,
		z.sized(countsWidth, 0, side),
		kit.Grow(1, kit.Layers(v.chart, v.list)))
	return v
}

func (v *errorsView) countButton(c count, label string) *kit.Control {
	listed := func() bool { return v.counts.listed != nil && *v.counts.listed == c }
	return v.zoom.choice(0, 80, look.Inset, listed, func(b board) {
		figure := "…"
		if tally, counted := v.counts.tallies[c.method]; counted && c.wrong {
			figure = words.Number(tally.Wrong)
		} else if counted {
			figure = words.Number(tally.Missed)
		}
		b.aligned(0, 28, b.width, centred, figure, look.Type{Size: 30, Bold: true, Colour: look.Ink})
		b.aligned(0, 59, b.width, centred, label, large.In(look.Accent))
	}, func() {
		if listed() {
			v.counts.list(nil)
		} else {
			v.counts.list(&c)
		}
	})
}

func (v *errorsView) drawCurves() {
	e := v.counts
	curves := &chart.Curves{
		Across: "Wrong matches", Up: "Missed matches", Note: "Each dot is a place for the line", Zoom: v.zoom.by,
	}
	if v.zoom.narrow {
		curves.Note = ""
	} else if e.curvesStale {
		curves.Note = "Drawing the curve…"
	}
	for _, set := range e.sets {
		spot := func(line float64, n marks.Tally) chart.Spot {
			short := lineInWords(set, line)
			return chart.Spot{Name: set.Name + " at " + short, Short: short, Across: n.Wrong, Up: n.Missed}
		}
		if now, counted := e.tallies[set.Method]; counted {
			curve := chart.Curve{Colour: methodColours[set.Method], Chosen: spot(set.Verdicts.Match, now)}
			for _, point := range e.curves[set.Method] {
				curve.Spots = append(curve.Spots, spot(point.Line, point.Tally))
			}
			curves.Curves = append(curves.Curves, curve)
		}
	}
	v.chart.Set(curves)
}

func (v *errorsView) draw() {
	e := v.counts
	for method, pair := range v.pairs {
		kit.Show(pair, e.setOf(method) != nil)
		pair.Refresh()
	}
	if e.err != nil {
		v.trouble.Set(kit.Failure("The errors were not counted", e.err))
	} else {
		v.trouble.Set()
	}
	kit.Show(v.chart, e.listed == nil)
	kit.Show(v.list, e.listed != nil)
	v.drawCurves()
	if len(v.shown) != len(e.cases) || len(e.cases) > 0 && &v.shown[0] != &e.cases[0] {
		v.shown = e.cases
		v.list.Reset(len(v.shown))
	}
}

func caseRow(m *tune.Mistake) fyne.CanvasObject {
	line := func(title string, id *record.Identity, trailing string, style look.Type) fyne.CanvasObject {
		born := normalise.ShownIdentity(id).BirthDate
		particulars := words.Join(id.Title(), born, record.MaskTaxID(id.TaxID), first(id.Addresses).Line)
		return kit.Row(look.Near,
			kit.Sized(52, 0, kit.NewText(title, aside)),
			kit.Grow(1, kit.NewText(particulars, mediumBold)),
			kit.NewText(trailing, style))
	}
	reason := m.Reason
	if m.Step == whynot.Matched {
		reason = m.Candidate.Reason.String()
	}
	return kit.Column(0, kit.Grow(1, kit.Pad(look.Near, look.Tight, kit.Column(1,
		line("Typed", &m.Applicant, m.Kind, aside),
		line("On file", &m.OnFile, answer.Score(m.Candidate.Score, m.Candidate.Unit), asideBold),
		kit.Paragraph(reason, look.Quiet).Lines(2)))), kit.Rule())
}
