package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Scroll lets content be taller than its room.
func Scroll(content fyne.CanvasObject) *container.Scroll { return container.NewVScroll(content) }

// TurnPage scrolls for Page Up and Page Down, and ignores other keys.
func TurnPage(scroll *container.Scroll, key fyne.KeyName) {
	scrollPages(scroll, map[fyne.KeyName]float32{fyne.KeyPageUp: -0.8, fyne.KeyPageDown: 0.8}[key])
}

func scrollPages(scroll *container.Scroll, pages float32) {
	if pages != 0 {
		scroll.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -pages*scroll.Size().Height)})
	}
}

// Reveal scrolls an object into view.
func Reveal(control fyne.CanvasObject) {
	const margin = 24
	var top float32
	for _, object := range pathTo(control) {
		if scroll, ok := object.(*container.Scroll); ok {
			above, below := top-margin, top+control.Size().Height+margin-scroll.Size().Height
			if by := min(above, max(below, 0)); by != 0 {
				scroll.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -by)})
			}
			return
		}
		top += object.Position().Y
	}
}
