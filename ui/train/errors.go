package train

import (
	"fmt"

	"fyne.io/fyne/v2"

	"namesake/app/tune"
	"namesake/app/whynot"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// errorsView shows the wrong and missed matches over the demo population, as a curve or case by case.
type errorsView struct {
	content fyne.CanvasObject
	counts  *errorCounts
	pairs   map[rules.Method]fyne.CanvasObject
	chart   fyne.CanvasObject
	list    *kit.List
	// shown is what the list holds.
	shown   []tune.Mistake
	trouble kit.Slot
}

func newErrorsView(counts *errorCounts) *errorsView {
	const countsWidth, caseHeight = 220, 88
	v := &errorsView{counts: counts, pairs: map[rules.Method]fyne.CanvasObject{}, trouble: kit.NewSlot()}
	v.chart = newBoard(stageWidth-countsWidth-look.Wide, stageHeight, func(b board) { drawCurves(b, counts) })
	v.list = kit.NewList(caseHeight, func(place int) fyne.CanvasObject { return caseRow(&v.shown[place]) }, func(int) {})
	for _, method := range []rules.Method{rules.WeightedSum, rules.Evidence} {
		name := kit.NewDrawing(0, 24, func(p *kit.Pen) {
			if set := counts.setOf(method); set != nil {
				p.Box(0, 5, 12, 12, 6, methodColours[method])
				p.Put(kit.NewText(words.Capital(set.Name)+" rules", largeBold), 20, 0, p.Width-20, p.Height)
			}
		})
		v.pairs[method] = kit.Column(look.Tight, name, kit.Panes(look.Near,
			kit.Grow(1, v.countButton(count{method, true}, "wrong")), kit.Grow(1, v.countButton(count{method, false}, "missed"))))
	}
	about := fmt.Sprintf("Records wrongly matched or missed, for %s among %s. Click a count to list its cases.",
		words.Count(tune.DemoApplicants, "invented applicant"), words.Count(tune.DemoRecords, "record"))
	v.content = kit.Panes(look.Wide,
		kit.Flex(countsWidth, 1, kit.Column(look.Margin, v.pairs[rules.WeightedSum], v.pairs[rules.Evidence], kit.Paragraph(about, aside), v.trouble.Container)),
		kit.Flex(400, 12, kit.Layers(v.chart, v.list)))
	return v
}

func (v *errorsView) countButton(c count, label string) *kit.Control {
	listed := func() bool { return v.counts.listed != nil && *v.counts.listed == c }
	return kit.NewControl(kit.Sized(0, 80), func(control *kit.Control, p *kit.Pen) {
		paintChoice(control, p, listed(), look.Inset)
		figure := "…"
		if tally, counted := v.counts.tallies[c.method]; counted && c.wrong {
			figure = words.Number(tally.Wrong)
		} else if counted {
			figure = words.Number(tally.Missed)
		}
		style := look.Type{Size: 30, Bold: true, Colour: look.Ink}
		p.Text((p.Width-style.Measure(figure).Width)/2, 8, figure, style)
		p.Text((p.Width-large.Measure(label).Width)/2, 48, label, large.In(look.Accent))
	}, func() {
		if listed() {
			v.counts.list(nil)
		} else {
			v.counts.list(&c)
		}
	})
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
	v.chart.Refresh()
	if len(v.shown) != len(e.cases) || len(e.cases) > 0 && &v.shown[0] != &e.cases[0] {
		v.shown = e.cases
		v.list.Reset(len(v.shown))
	}
}

func caseRow(m *tune.Mistake) fyne.CanvasObject {
	line := func(title string, id *record.Identity, trailing string, style look.Type) fyne.CanvasObject {
		particulars := words.Join(id.Title(), id.BirthDate, record.MaskTaxID(id.TaxID), first(id.Addresses).Line)
		return kit.Row(look.Near, kit.Sized(52, 0, kit.NewText(title, aside)), kit.Grow(1, kit.NewText(particulars, mediumBold)), kit.NewText(trailing, style))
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
