package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Select is a drop-down that scrolls into view with the focus, and lets the window's keys through.
type Select struct{ widget.Select }

// NewSelect returns a drop-down with an option chosen. changed is called only for later choices.
func NewSelect(options []string, chosen string, changed func(string)) *Select {
	s := &Select{}
	s.Options, s.Selected, s.OnChanged = options, chosen, changed
	s.ExtendBaseWidget(s)
	return s
}

// TypedKey implements fyne.Focusable.
func (s *Select) TypedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeySpace, fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight:
		s.Select.TypedKey(event)
	default:
		passKey(event)
	}
}

// TypedRune implements fyne.Focusable.
func (s *Select) TypedRune(r rune) { passRune(r) }

// Tapped opens the list without taking the focus, so that the arrows are still the screen's afterward.
func (s *Select) Tapped(*fyne.PointEvent) {
	if !s.Disabled() {
		s.Select.TypedKey(&fyne.KeyEvent{Name: fyne.KeySpace})
	}
}

// FocusGained implements fyne.Focusable.
func (s *Select) FocusGained() {
	s.Select.FocusGained()
	Reveal(s)
}
