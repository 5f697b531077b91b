package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"namesake/ui/look"
)

// List shows rows of one height, building only those in view. Unlike Fyne's, its arrows select,
// and new rows drop the old selection.
type List struct {
	widget.List
	// Chosen is the selected row's place, or -1.
	Chosen  int
	count   int
	focused bool
}

// NewList returns an empty list. row builds the row at a place, and chosen is called with each selection.
func NewList(rowHeight float32, row func(place int) fyne.CanvasObject, chosen func(place int)) *List {
	l := &List{Chosen: -1}
	l.HideSeparators = true
	l.Length = func() int { return l.count }
	l.CreateItem = func() fyne.CanvasObject { return Sized(0, rowHeight) }
	l.UpdateItem = func(place int, item fyne.CanvasObject) {
		ring := NewDrawing(0, 0, func(p *Pen) {
			if l.focused && place == l.Chosen {
				p.Outline(look.ControlRadius, 2, look.Accent)
			}
		})
		holder := item.(*fyne.Container)
		holder.Objects = []fyne.CanvasObject{ring, row(place)}
		holder.Layout.Layout(holder.Objects, holder.Size())
	}
	l.OnSelected = func(place int) {
		l.Chosen = place
		chosen(place)
	}
	l.ExtendBaseWidget(l)
	return l
}

// Reset shows a new set of rows, from the top and with none selected.
func (l *List) Reset(count int) {
	l.count, l.Chosen = 0, -1
	l.UnselectAll()
	l.ScrollToOffset(0)
	l.count = count
	l.Refresh()
}

// Keep changes the number of rows and which is chosen, or -1 for none, without telling anyone.
// It scrolls only if the choice has moved.
func (l *List) Keep(count, chosen int) {
	l.count = count
	if chosen != l.Chosen {
		onSelected := l.OnSelected
		l.OnSelected, l.Chosen = nil, chosen
		l.UnselectAll()
		l.Select(chosen)
		l.OnSelected = onSelected
	}
	l.Refresh()
}

// Step moves the selection for the up and down arrows, and says whether the key was one.
func (l *List) Step(key fyne.KeyName) bool {
	step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[key]
	if step != 0 && l.count > 0 {
		l.Select(max(0, min(l.count-1, l.Chosen+step)))
	}
	return step != 0
}

// TypedKey implements fyne.Focusable.
func (l *List) TypedKey(event *fyne.KeyEvent) {
	switch {
	case l.Step(event.Name):
	case event.Name == fyne.KeyHome:
		l.Select(0)
	case event.Name == fyne.KeyEnd:
		l.Select(l.count - 1)
	default:
		passKey(event)
	}
}

// TypedRune implements fyne.Focusable.
func (l *List) TypedRune(r rune) { passRune(r) }

// FocusGained implements fyne.Focusable.
func (l *List) FocusGained() {
	l.focused = true
	l.Refresh()
}

// FocusLost implements fyne.Focusable.
func (l *List) FocusLost() {
	l.focused = false
	l.Refresh()
}
