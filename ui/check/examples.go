package check

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"namesake/app/train/demo"
	"namesake/matching/record"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// examples offers the demo's invented applicants.
type examples struct {
	// gallery greets the officer; list stays beside an answer.
	gallery, list fyne.CanvasObject
	offered       []fyne.CanvasObject
	all           []demo.Example
	last          int
	try           func(demo.Example)
}

func newExamples(try func(demo.Example)) *examples {
	const tileWidth = 250
	e := &examples{all: demo.Examples(), last: -1, try: try}
	hint := kit.NewText("Ctrl+E checks the next", look.Caption)
	gallery := []fyne.CanvasObject{kit.Header("Or try an invented applicant", hint)}
	var tiles, links []fyne.CanvasObject
	for i, example := range e.all {
		if len(tiles) == 0 {
			gallery = append(gallery, kit.NewText(example.Group, look.Label))
			links = append(links, kit.Pad(look.Near, look.Tight, kit.NewText(example.Group, look.Label)))
		}
		tiles = append(tiles, kit.Tile(kit.Column(2,
			kit.Row(look.Near, kit.Grow(1, kit.Paragraph(example.Title, look.Strong)), kit.Icon(look.IconNext, 16, look.Accent)),
			kit.Paragraph(example.Story, look.Caption),
		), func() { e.tryAt(i) }))
		links = append(links, kit.Link(example.Title, func() { e.tryAt(i) }))
		if i == len(e.all)-1 || e.all[i+1].Group != example.Group {
			gallery, tiles = append(gallery, kit.Grid(look.Near+2, tileWidth, tiles...)), nil
		}
	}
	e.gallery = kit.Column(look.Near, gallery...)
	list := kit.Column(look.Near,
		kit.Rule(),
		kit.Pad(0, look.Tight, kit.Header("Examples", kit.Button(kit.Plain, "Next", "Ctrl+E", e.tryNext))),
		kit.Grow(1, kit.Scroll(kit.Column(0, links...))))
	e.list = kit.Layers(list)
	e.offered = []fyne.CanvasObject{e.gallery, list}
	return e
}

// offer shows or withdraws the examples, which make sense against the demo store alone.
func (e *examples) offer(offered bool) {
	for _, object := range e.offered {
		kit.Show(object, offered)
	}
}

func (e *examples) areOffered() bool { return e.gallery.Visible() }

func (e *examples) tryNext() {
	if e.areOffered() && len(e.all) > 0 {
		e.tryAt((e.last + 1) % len(e.all))
	}
}

func (e *examples) tryAt(place int) {
	e.last = place
	e.try(e.all[place])
}

// asTyped writes an example's dates as the form asks for them.
func asTyped(parties []record.Applicant) []record.Applicant {
	parties = slices.Clone(parties)
	for i := range parties {
		for _, date := range []*string{&parties[i].BirthDate, &parties[i].DocumentExpires} {
			if day, err := time.Parse(time.DateOnly, *date); err == nil {
				*date = day.Format("01/02/2006")
			}
		}
	}
	return parties
}
