package kit

import (
	"fyne.io/fyne/v2"
)

// IsEnter says whether a key is either of the Enter keys.
func IsEnter(key fyne.KeyName) bool { return key == fyne.KeyReturn || key == fyne.KeyEnter }

// Focus gives a control the keyboard.
func Focus(control fyne.Focusable) { mainCanvas().Focus(control) }

// Unfocus leaves the keyboard to the screen.
func Unfocus() { mainCanvas().Unfocus() }

func mainCanvas() fyne.Canvas {
	windows := fyne.CurrentApp().Driver().AllWindows()
	return windows[len(windows)-1].Canvas()
}

func passKey(event *fyne.KeyEvent) {
	if handle := mainCanvas().OnTypedKey(); handle != nil {
		handle(event)
	}
}

func passRune(r rune) {
	if handle := mainCanvas().OnTypedRune(); handle != nil {
		handle(r)
	}
}
