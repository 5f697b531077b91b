package kit

import (
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// TextBox is a one-line entry that, unlike Fyne's, lets the window's shortcuts and keys through.
// Enter goes to OnSubmitted if there is one, and otherwise to the window.
type TextBox struct {
	widget.Entry
	OnFocusChanged func(focused bool)
	// BeforeInput runs before any key or click that may read, select or change the text.
	BeforeInput func()
	// EditPasted, if set, rewrites text as it is pasted.
	EditPasted func(text string) string
}

// NewTextBox returns an empty entry.
func NewTextBox(placeholder string) *TextBox {
	e := &TextBox{OnFocusChanged: func(bool) {}, BeforeInput: func() {}}
	e.PlaceHolder, e.Wrapping = placeholder, fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// TypedKey implements fyne.Focusable.
func (e *TextBox) TypedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeyEscape, fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown:
		passKey(event)
	case fyne.KeyReturn, fyne.KeyEnter:
		if e.OnSubmitted == nil {
			passKey(event)
		} else {
			e.OnSubmitted(e.Text)
		}
	case fyne.KeyBackspace, fyne.KeyDelete, fyne.KeyLeft, fyne.KeyRight, fyne.KeyHome, fyne.KeyEnd:
		e.BeforeInput()
		e.Entry.TypedKey(event)
	}
}

// TypedRune implements fyne.Focusable.
func (e *TextBox) TypedRune(r rune) {
	e.BeforeInput()
	e.Entry.TypedRune(r)
}

// MouseDown implements desktop.Mouseable.
func (e *TextBox) MouseDown(event *desktop.MouseEvent) {
	Focus(e) // whatever the last entry does on losing it comes first
	e.BeforeInput()
	e.Entry.MouseDown(event)
}

// Replace sets the text, drops any selection and puts the cursor at the end.
func (e *TextBox) Replace(text string) {
	if text != e.Text || text == "" {
		e.MinSize() // Fyne's entry can take a key only once it has been measured.
		e.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
		e.CursorColumn = utf8.RuneCountInString(text)
		e.SetText(text)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (e *TextBox) TypedShortcut(shortcut fyne.Shortcut) {
	// The entry's own custom shortcuts are on arrows and Backspace; the window's are on letters, digits and Enter.
	if custom, ok := shortcut.(*desktop.CustomShortcut); ok && (len(custom.KeyName) == 1 || IsEnter(custom.KeyName)) {
		mainCanvas().(fyne.Shortcutable).TypedShortcut(shortcut)
		return
	}
	if paste, ok := shortcut.(*fyne.ShortcutPaste); ok && e.EditPasted != nil {
		shortcut = &fyne.ShortcutPaste{Clipboard: editedClipboard{paste.Clipboard, e.EditPasted}}
	}
	e.BeforeInput()
	e.Entry.TypedShortcut(shortcut)
}

// editedClipboard is read through a function, and leaves the real clipboard as it is.
type editedClipboard struct {
	fyne.Clipboard
	edit func(string) string
}

func (c editedClipboard) Content() string { return c.edit(c.Clipboard.Content()) }

// FocusGained implements fyne.Focusable.
func (e *TextBox) FocusGained() {
	e.Entry.FocusGained()
	Reveal(e)
	e.OnFocusChanged(true)
}

// FocusLost implements fyne.Focusable.
func (e *TextBox) FocusLost() {
	e.Entry.FocusLost()
	e.OnFocusChanged(false)
}

// Select is a drop-down that scrolls into view with the focus, and lets the window's keys through.
type Select struct{ widget.Select }

// NewSelect returns a drop-down with an option chosen. changed hears only of later choices.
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

// Tapped opens the list without taking the focus, so that the arrows are still the screen's afterwards.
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
