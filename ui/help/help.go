// Package help is what F1 shows: what a screen is for, its keys, and a glossary.
package help

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
)

// Key is something to press, and what that does.
type Key struct{ Press, Does string }

// Show opens the help for a screen, which has some keys of its own and some that work anywhere.
func Show(screen string, own, anywhere []Key) {
	const width = 820
	entries := glossary()
	about := kit.Column(look.Near)
	for _, paragraph := range About(screen) {
		about.Objects = append(about.Objects, kit.Paragraph(paragraph, look.Lead))
	}
	whole := kit.Column(look.Margin, about,
		section("Keys on this screen", keyGrid(own)),
		section("Keys on every screen", keyGrid(anywhere)),
		section("Glossary", entryRows(entries)))
	body, box := kit.NewSlot(), kit.NewTextBox("Type a word to look it up, such as hold or ITIN")
	body.Set(whole)
	toTop := kit.TallDialog("Help for the "+screen+" screen", width, box, body.Container)
	box.OnChanged = func(query string) {
		if strings.TrimSpace(query) == "" {
			body.Set(whole)
		} else {
			body.Set(found(query, entries, slices.Concat(own, anywhere)))
		}
		toTop()
	}
	kit.Focus(box)
}

func found(query string, entries []entry, keys []Key) fyne.CanvasObject {
	var keyEntries []entry
	for _, key := range keys {
		keyEntries = append(keyEntries, entry{key.Press, key.Does})
	}
	matches := slices.Concat(search(entries, query), search(keyEntries, query))
	if len(matches) == 0 {
		return kit.Notice(look.Neutral, look.IconSearch, "Nothing in the help has that. Try a shorter word.")
	}
	return entryRows(matches)
}

func section(title string, content fyne.CanvasObject) fyne.CanvasObject {
	return kit.Column(look.Near, kit.Header(title), content)
}

func keyGrid(keys []Key) fyne.CanvasObject {
	const keyWidth, leastWidth = 136, 360
	cells := make([]fyne.CanvasObject, len(keys))
	for i, key := range keys {
		cells[i] = kit.Panes(look.Near,
			kit.Sized(keyWidth, 0, kit.Paragraph(key.Press, look.Strong)), kit.Grow(1, kit.Paragraph(key.Does, look.Body)))
	}
	return kit.Grid(look.Tight, leastWidth, cells...)
}

func entryRows(entries []entry) fyne.CanvasObject {
	const termWidth = 160
	rows := make([]fyne.CanvasObject, len(entries))
	for i, e := range entries {
		rows[i] = kit.Pad(0, look.Near-2, kit.Panes(look.Gap,
			kit.Sized(termWidth, 0, kit.Paragraph(e.term, look.Strong)), kit.Grow(1, kit.Paragraph(e.meaning, look.Body))))
	}
	return kit.Ruled(rows...)
}
