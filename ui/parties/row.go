package parties

import (
	"cmp"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// Row has a card for each party to an application, with their name, role and risk. One of them is chosen.
type Row struct {
	Content fyne.CanvasObject

	cards   []*kit.Control
	chosen  int
	changed func(place int)
}

// NewRow returns a row of some parties. changed is called with the place of each that is chosen after the first.
func NewRow(parties []answer.Answer, chosen int, changed func(place int)) *Row {
	const leastWidth, mostUnscrolled, scrolledHeight = 156, 6, 116
	r := &Row{chosen: chosen, changed: changed}
	grid := kit.Grid(look.Near-2, leastWidth)
	for place := range parties {
		r.cards = append(r.cards, r.newCard(place, &parties[place]))
		grid.Objects = append(grid.Objects, r.cards[place])
	}
	r.Content = grid
	if len(parties) > mostUnscrolled {
		r.Content = kit.Sized(0, scrolledHeight, kit.Scroll(grid))
	}
	return r
}

// Chosen returns the place of the party that is chosen.
func (r *Row) Chosen() int { return r.chosen }

func (r *Row) newCard(place int, party *answer.Answer) *kit.Control {
	who := words.Join(cmp.Or(party.Name, "No name"), words.Capital(party.Role.Noun()))
	name := kit.Sized(1, 0, kit.NewText(who, look.Strong))
	face := kit.Pad(look.Near, look.Tight+1, kit.Column(2, name, kit.Row(0, signOf(party).Badge())))
	card := kit.NewControl(face, func(c *kit.Control, p *kit.Pen) {
		switch {
		case place == r.chosen:
			p.Slab(look.AccentWash, look.Accent)
		case c.Hovered:
			p.Slab(look.Card, look.Accent)
		default:
			p.Slab(look.Card, look.Line)
		}
		if c.Focused {
			p.Outline(look.ControlRadius, 2, look.Accent)
		}
	}, func() { r.choose(place) })
	card.OnKey = func(key fyne.KeyName) bool {
		stepped := r.Step(key)
		if stepped {
			kit.Focus(r.cards[r.chosen])
		}
		return stepped
	}
	return card
}

// Step chooses the next party, or the one before, for the right and left arrows. It says whether the key was one.
func (r *Row) Step(key fyne.KeyName) bool {
	step := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}[key]
	r.choose((r.chosen + step + len(r.cards)) % len(r.cards))
	return step != 0
}

func (r *Row) choose(place int) {
	if place == r.chosen {
		return
	}
	before := r.chosen
	r.chosen = place
	r.cards[before].Refresh()
	r.cards[place].Refresh()
	kit.Reveal(r.cards[place])
	r.changed(place)
}
