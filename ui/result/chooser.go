package result

import (
	"fmt"

	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
)

// choice is a hit or a candidate, of which one at a time is shown in full.
type choice struct {
	sign        Sign
	name, score string
	// detail returns all that is known of it, and the fold that holds its arithmetic, if any.
	detail func() (fyne.CanvasObject, *fold)
}

// choicesShown keeps a name that fifty people may have from pushing their details out of sight.
const choicesShown = 6

// chooser shows the chosen one's detail, under a tile for each choice if there are several.
type chooser struct {
	Content fyne.CanvasObject
	// arithmetic is the chosen one's.
	arithmetic *fold

	choices       []choice
	chosen        int
	tiles         []*kit.Control
	strip, detail kit.Slot
}

func newChooser(choices []choice) *chooser {
	c := &chooser{choices: choices, strip: kit.NewSlot(), detail: kit.NewSlot()}
	c.Content = kit.Column(look.Gap, c.strip.Container, c.detail.Container)
	if len(choices) > 1 {
		fill(c.strip, c.newStrip())
	}
	fill(c.detail, c.newDetail())
	return c
}

// fill is Slot.Set for a slot that is not in the window yet, which spares a search for it there.
func fill(slot kit.Slot, object fyne.CanvasObject) {
	slot.Objects, slot.Hidden = []fyne.CanvasObject{object}, false
}

func (c *chooser) newDetail() (detail fyne.CanvasObject) {
	detail, c.arithmetic = c.choices[c.chosen].detail()
	return detail
}

func (c *chooser) choose(place int) {
	if place == c.chosen || place < 0 || place >= len(c.choices) {
		return
	}
	turnsPage := place/choicesShown != c.chosen/choicesShown
	c.chosen = place
	if turnsPage {
		c.strip.Set(c.newStrip())
	}
	for _, tile := range c.tiles {
		tile.Refresh()
	}
	c.detail.Set(c.newDetail())
	kit.Reveal(c.strip.Container)
}

func (c *chooser) newStrip() fyne.CanvasObject {
	const leastWidth = 270
	first := c.chosen - c.chosen%choicesShown
	end := min(first+choicesShown, len(c.choices))
	grid := kit.Grid(look.Tight, leastWidth)
	c.tiles = nil
	for place := first; place < end; place++ {
		tile := c.newTile(place)
		c.tiles, grid.Objects = append(c.tiles, tile), append(grid.Objects, tile)
	}
	if len(c.choices) <= choicesShown {
		return grid
	}
	shown := kit.NewText(fmt.Sprintf("These are %d to %d of %d.", first+1, end, len(c.choices)), look.Caption)
	more := kit.Button(kit.Plain, "Show the next", "", func() { c.choose(end % len(c.choices)) })
	return kit.Column(0, grid, kit.Row(look.Near, shown, more))
}

func (c *chooser) newTile(place int) *kit.Control {
	one := &c.choices[place]
	face := kit.Pad(look.Near, look.Near-2, kit.Row(look.Near,
		one.sign.Badge(), kit.Grow(1, kit.NewText(one.name, look.Strong)), kit.NewText(one.score, look.Quiet)))
	return kit.NewControl(face, func(control *kit.Control, p *kit.Pen) {
		paintChoice(control, p, place == c.chosen)
		if place == c.chosen {
			p.Outline(look.ControlRadius, 1, look.Accent)
		} else {
			p.Outline(look.ControlRadius, 1, look.Line)
		}
	}, func() { c.choose(place) })
}
