package kit

import (
	"strings"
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
	// TakePasted, if set, is offered a paste first, and says whether it has dealt with it.
	TakePasted func(text string) bool

	// touched says that the user has typed or pasted since the text was last replaced.
	touched bool
	// keepsLines has Enter start a new line, and Ctrl+Enter submit.
	keepsLines bool
}

// NewTextBox returns an empty text box.
func NewTextBox(placeholder string) *TextBox {
	b := &TextBox{OnFocusChanged: func(bool) {}, BeforeInput: func() {}}
	b.PlaceHolder, b.Wrapping = placeholder, fyne.TextWrap(fyne.TextTruncateClip)
	b.ExtendBaseWidget(b)
	return b
}

// wrap has the box show its one line over several rows, for a text of some sentences.
func (b *TextBox) wrap() {
	const rows = 4
	b.MultiLine, b.Wrapping = true, fyne.TextWrapWord
	b.EditPasted = func(text string) string { return strings.NewReplacer("\r\n", " ", "\n", " ").Replace(text) }
	b.SetMinRowsVisible(rows)
}

// keepLines makes it a box for a text of several lines.
func (b *TextBox) keepLines() {
	const rows = 8
	b.MultiLine, b.Wrapping, b.keepsLines = true, fyne.TextWrapWord, true
	b.EditPasted = func(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
	b.SetMinRowsVisible(rows)
}

// AcceptsTab implements fyne.Tabbable. Tab leaves the box even if it wraps.
func (*TextBox) AcceptsTab() bool { return false }

// TypedKey implements fyne.Focusable.
func (b *TextBox) TypedKey(event *fyne.KeyEvent) {
	if b.MultiLine && (event.Name == fyne.KeyUp || event.Name == fyne.KeyDown) {
		b.Entry.TypedKey(event)
		return
	}
	if b.keepsLines && IsEnter(event.Name) {
		// Fyne's entry would submit on Shift+Enter, which many people press for a new line.
		submit := b.OnSubmitted
		b.OnSubmitted = nil
		b.Entry.TypedKey(event)
		b.OnSubmitted = submit
		return
	}
	switch event.Name {
	case fyne.KeyEscape, fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown,
		fyne.KeyF1, fyne.KeyF2, fyne.KeyF3, fyne.KeyF10:
		passKey(event)
	case fyne.KeyReturn, fyne.KeyEnter:
		if b.OnSubmitted == nil {
			passKey(event)
		} else {
			b.OnSubmitted(b.Text)
		}
	case fyne.KeyBackspace, fyne.KeyDelete, fyne.KeyLeft, fyne.KeyRight, fyne.KeyHome, fyne.KeyEnd:
		b.BeforeInput()
		b.Entry.TypedKey(event)
	}
}

// TypedRune implements fyne.Focusable.
func (b *TextBox) TypedRune(r rune) {
	b.BeforeInput()
	b.touched = true
	b.Entry.TypedRune(r)
}

// MouseDown implements desktop.Mouseable.
func (b *TextBox) MouseDown(event *desktop.MouseEvent) {
	Focus(b) // whatever the last text box does on losing it comes first
	b.BeforeInput()
	b.Entry.MouseDown(event)
}

// Replace sets the text, drops any selection and puts the cursor at the end.
func (b *TextBox) Replace(text string) {
	if text != b.Text || text == "" {
		b.MinSize() // Fyne's entry can take a key only once it has been measured.
		b.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
		b.CursorColumn = utf8.RuneCountInString(text)
		b.SetText(text)
		b.touched = false
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (b *TextBox) TypedShortcut(shortcut fyne.Shortcut) {
	if custom, ok := shortcut.(*desktop.CustomShortcut); ok && b.keepsLines && IsEnter(custom.KeyName) {
		b.OnSubmitted(b.Text)
		return
	}
	// Fyne's own custom shortcuts are on arrows and Backspace; the window's are on letters, digits and Enter.
	if custom, ok := shortcut.(*desktop.CustomShortcut); ok && (len(custom.KeyName) == 1 || IsEnter(custom.KeyName)) {
		mainCanvas().(fyne.Shortcutable).TypedShortcut(shortcut)
		return
	}
	if b.hasNoUseFor(shortcut) {
		mainCanvas().(fyne.Shortcutable).TypedShortcut(shortcut)
		return
	}
	paste, isPaste := shortcut.(*fyne.ShortcutPaste)
	if isPaste && b.TakePasted != nil && b.TakePasted(paste.Clipboard.Content()) {
		return
	}
	if isPaste && b.EditPasted != nil {
		shortcut = &fyne.ShortcutPaste{Clipboard: editedClipboard{paste.Clipboard, b.EditPasted}}
	}
	b.BeforeInput()
	b.touched = true
	b.Entry.TypedShortcut(shortcut)
}

// hasNoUseFor is true of Copy with nothing selected, and of Undo in a box that was emptied for the user.
func (b *TextBox) hasNoUseFor(shortcut fyne.Shortcut) bool {
	switch shortcut.(type) {
	case *fyne.ShortcutCopy:
		return b.SelectedText() == ""
	case *fyne.ShortcutUndo:
		return b.Text == "" && !b.touched
	}
	return false
}

// editedClipboard is read through a function, and leaves the real clipboard as it is.
type editedClipboard struct {
	fyne.Clipboard
	edit func(string) string
}

func (c editedClipboard) Content() string { return c.edit(c.Clipboard.Content()) }

// FocusGained implements fyne.Focusable.
func (b *TextBox) FocusGained() {
	b.Entry.FocusGained()
	Reveal(b)
	b.OnFocusChanged(true)
}

// FocusLost implements fyne.Focusable.
func (b *TextBox) FocusLost() {
	b.Entry.FocusLost()
	b.OnFocusChanged(false)
}
