package kit

import (
	"strconv"

	"fyne.io/fyne/v2"

	"namesake/ui/look"
)

// Option is one thing that Choose offers.
type Option struct {
	Name, Effect string
	Do           func()
}

// Choose asks for one of a few options, by a click, by its number, or by the arrows and Enter. It closes before it acts.
func Choose(title, detail string, options []Option) {
	var hide func()
	tiles := make([]*Control, len(options))
	rows := []fyne.CanvasObject{Paragraph(detail, look.Quiet)}
	for place, option := range options {
		said := Column(0, NewText(option.Name, look.Strong), Paragraph(option.Effect, look.Quiet))
		tiles[place] = Tile(Row(look.Gap, NewText(strconv.Itoa(place+1), look.Title), Grow(1, said)), func() {
			hide()
			option.Do()
		})
		tiles[place].OnKey = func(key fyne.KeyName) bool {
			step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[key]
			if step != 0 {
				Focus(tiles[(place+step+len(tiles))%len(tiles)])
			}
			return step != 0
		}
		// The digit is taken as a character, which comes after its key, so that it is not typed into the next box.
		tiles[place].onRune = func(r rune) {
			if chosen := int(r - '1'); chosen >= 0 && chosen < len(tiles) {
				tiles[chosen].OnPressed()
			}
		}
		rows = append(rows, tiles[place])
	}
	hide = Dialog(title, DialogWidth, Column(look.Near, rows...))
	Focus(tiles[0])
}
