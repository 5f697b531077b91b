package kit

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"namesake/ui/look"
)

// Option is one thing that Choose offers.
type Option struct {
	Name, Effect string
	Do           func()
	// Default has it start with the focus, so that Enter chooses it.
	Default bool
}

// Choose asks for one of a few options, by a click, by its number, or by the arrows and Enter. It closes first.
func Choose(title, detail string, options []Option) {
	var hide func()
	tiles := make([]*Control, len(options))
	stepFrom := func(place int) func(fyne.KeyName) bool {
		return func(key fyne.KeyName) bool {
			step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[key]
			if step != 0 {
				Focus(tiles[min(max(place+step, 0), len(tiles)-1)])
			}
			return step != 0
		}
	}
	// A digit is taken as a character, which comes after its key, so that it is not typed into the next box.
	chooseByNumber := func(r rune) {
		if chosen := int(r - '1'); chosen >= 0 && chosen < len(tiles) {
			tiles[chosen].OnPressed()
		}
	}
	rows := []fyne.CanvasObject{Paragraph(detail, look.Quiet)}
	for place, option := range options {
		said := Column(0, NewText(option.Name, look.Strong), Paragraph(option.Effect, look.Quiet))
		tiles[place] = Tile(Row(look.Gap, NewText(strconv.Itoa(place+1), look.Title), Grow(1, said)), func() {
			hide()
			option.Do()
		})
		tiles[place].OnKey, tiles[place].onRune = stepFrom(place), chooseByNumber
		rows = append(rows, tiles[place])
	}
	back := dialog(title, floating{width: DialogWidth}, nil, Column(look.Near, rows...))
	hide, back.OnKey, back.onRune = back.OnPressed, stepFrom(-1), chooseByNumber
	if place := slices.IndexFunc(options, func(o Option) bool { return o.Default }); place >= 0 {
		Focus(tiles[place])
	} else {
		Focus(back)
	}
}
