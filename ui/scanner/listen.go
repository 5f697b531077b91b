package scanner

import (
	"slices"
	"time"
	"unicode"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"

	"namesake/ui/kit"
	"namesake/ui/native"
)

// controlSeparators type, with Ctrl, a line feed, a carriage return, and the separators of records, files and groups.
var controlSeparators = []glfw.Key{glfw.KeyJ, glfw.KeyM, glfw.Key6, glfw.KeyBackslash, glfw.KeyRightBracket}

// listener stands between GLFW and Fyne. Within Fyne it would come too late, after Tab and the menu's shortcuts.
type listener struct {
	capture
	post     func(func())
	passKey  glfw.KeyCallback
	passChar glfw.CharCallback

	// passPress gives Fyne the press of a key whose character is still to come, and isShifted is about that key.
	passPress func()
	isShifted bool
	// presses tells a timer whether any key has come since it was set.
	presses int
}

// Listen gives onScan each scan that is typed into a window, which must have been shown, and leaves the window all
// other keys. post runs a function on the window's thread.
func Listen(window fyne.Window, post func(func()), onScan func(text string)) {
	own := native.Window(window)
	if own == nil {
		return
	}
	l := &listener{post: post, capture: capture{onScan: onScan, eraser: func() func() { return eraser(window) }}}
	l.passKey = own.SetKeyCallback(l.key)
	l.passChar = own.SetCharCallback(l.char)
}

// eraser returns nil where a character would act, or would replace a selection.
func eraser(window fyne.Window) func() {
	box, isBox := window.Canvas().Focused().(*kit.TextBox)
	if !isBox || box.SelectedText() != "" {
		return nil
	}
	return func() { box.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace}) }
}

func (l *listener) key(w *glfw.Window, code glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
	l.passSilentPress()
	pass := func() { l.passKey(w, code, scancode, action, mods) }
	isCommand := mods&(glfw.ModControl|glfw.ModSuper) != 0 && mods&glfw.ModAlt == 0 // Ctrl with Alt is AltGr.
	switch {
	case action == glfw.Release:
		pass()
	case code >= glfw.KeyLeftShift && code <= glfw.KeyRightSuper, code == glfw.KeyCapsLock:
		if !l.isScanning {
			pass()
		}
	case isCommand && slices.Contains(controlSeparators, code):
		l.take(key{char: '\x1e', pass: pass})
	case isCommand:
		l.take(key{char: otherKey, pass: pass})
	case code == glfw.KeyEnter, code == glfw.KeyKPEnter, code == glfw.KeyDown:
		l.take(key{char: '\n', pass: pass})
	case code == glfw.KeyTab:
		l.take(key{char: '\t', pass: pass})
	case code < glfw.KeyEscape, code >= glfw.KeyKP0 && code <= glfw.KeyKPEqual:
		l.passPress, l.isShifted = pass, mods&glfw.ModShift != 0
	default:
		l.take(key{char: otherKey, pass: pass})
	}
}

// passSilentPress deals with a key that typed no character after all, such as an accent.
func (l *listener) passSilentPress() {
	pass := l.passPress
	l.passPress, l.isShifted = nil, false
	if pass != nil && !l.isScanning {
		pass()
	}
}

func (l *listener) char(w *glfw.Window, char rune) {
	passPress, meant := l.passPress, char
	if l.isShifted { // With Caps Lock on, a scanner's capitals come out small.
		meant = unicode.ToUpper(char)
	}
	l.passPress, l.isShifted = nil, false
	l.take(key{char: meant, isText: true, pass: func() {
		if passPress != nil {
			passPress()
		}
		l.passChar(w, char)
	}})
}

func (l *listener) take(k key) {
	l.presses++
	l.press(k)
	if l.isIdle() {
		return
	}
	l.afterSilence(pause, func() {
		if l.isUnfinished() {
			l.afterSilence(longPause-pause, l.end)
		} else {
			l.end()
		}
	})
}

// afterSilence does something later, unless a key comes first.
func (l *listener) afterSilence(wait time.Duration, do func()) {
	presses := l.presses
	time.AfterFunc(wait, func() {
		l.post(func() {
			if presses == l.presses {
				glfw.PollEvents() // Keys are read once a frame, and a slow frame is no silence.
			}
			if presses == l.presses {
				do()
			}
		})
	})
}
