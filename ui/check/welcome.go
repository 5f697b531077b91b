package check

import (
	"fyne.io/fyne/v2"

	"namesake/app/train/demo"
	"namesake/matching/answer"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

// examples offers the demo's invented applicants.
type examples struct {
	// gallery greets the officer; list and next stay beside an answer.
	gallery, list fyne.CanvasObject
	offered       []fyne.CanvasObject
	next          *kit.Control
	all           []demo.Example
	last          int
	try           func(demo.Example)
}

func newExamples(try func(demo.Example)) *examples {
	const tileWidth = 250
	e := &examples{all: demo.Examples(), last: -1, try: try}
	tiles, links := make([]fyne.CanvasObject, len(e.all)), make([]fyne.CanvasObject, len(e.all))
	for i, example := range e.all {
		tiles[i] = kit.Tile(kit.Column(2,
			kit.Row(look.Near, kit.Grow(1, kit.Paragraph(example.Title, look.Strong)), kit.Icon(look.IconNext, 16, look.Accent)),
			kit.Paragraph(example.Story, look.Caption),
		), func() { e.tryAt(i) })
		links[i] = kit.Link(example.Title, func() { e.tryAt(i) })
	}
	e.gallery = kit.Column(look.Near, kit.Header("Or try an invented applicant"), kit.Grid(look.Near+2, tileWidth, tiles...))
	e.next = kit.Button(kit.Plain, "Next example", "Ctrl+E", e.tryNext)
	list := kit.Column(look.Near, kit.Rule(), kit.Pad(0, look.Tight, kit.Header("Invented applicants")), kit.Grow(1, kit.Scroll(kit.Column(0, links...))))
	e.list, e.offered = kit.Layers(list), []fyne.CanvasObject{e.gallery, e.next, list}
	return e
}

// offer shows or withdraws the examples, which make sense against the demo store alone.
func (e *examples) offer(offered bool) {
	for _, object := range e.offered {
		kit.Show(object, offered)
	}
}

func (e *examples) tryNext() {
	if e.next.Visible() && len(e.all) > 0 {
		e.tryAt((e.last + 1) % len(e.all))
	}
}

func (e *examples) tryAt(place int) {
	e.last = place
	e.try(e.all[place])
}

// legend explains the verdicts, where there are no examples to show them.
func legend() fyne.CanvasObject {
	card := func(verdict answer.Verdict, meaning string) fyne.CanvasObject {
		return kit.Card(result.VerdictSign(verdict).Badge(), kit.Paragraph(meaning, look.Quiet))
	}
	return kit.Grid(look.Near+2, 220,
		card(answer.Match, "This is the applicant. Their accounts and flags count."),
		card(answer.Review, "This may be the applicant. Ask for more before you rely on it."),
		card(answer.Different, "This is someone else, often a relative. Their history does not count."))
}

func welcome(referrals, gallery, legend fyne.CanvasObject) fyne.CanvasObject {
	const measure = 1000
	invitation := kit.Column(look.Tight,
		kit.Paragraph("Who is asking to open an account?", look.Display),
		kit.Paragraph("Type what the application says and press Enter. A name with a birth date or a tax ID is a good start; "+
			"nicknames, typos and old addresses are expected.", look.Lead.In(look.Muted)))
	return kit.Scroll(kit.Pad(look.Gap, look.Tight, kit.Column(0,
		kit.Grow(2), kit.AtMost(measure, kit.Column(look.Wide, kit.Column(look.Tight, invitation, referrals), gallery, legend)), kit.Grow(3))))
}
