package shell

import (
	"cmp"
	"fmt"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Action is something that the user can do. It is offered in the menu, and its key is listed in the help.
type Action struct {
	Label string
	// Key, if any, is pressed with Ctrl, or Command on a Mac. T, Q, plus, minus and the digits are the shell's.
	Key fyne.KeyName
	// Bare names a key without Ctrl, such as "Esc" or "Up, Down", which the page's OnKey or OnRune handles.
	Bare string
	// Do is nil for a bare key that makes no sense in a menu.
	Do func()
	// When, if set, says whether the action can be done just now.
	When func() bool
}

func (a Action) possible() bool { return a.Do != nil && (a.When == nil || a.When()) }

// keys names what to press, as people read it.
func (a Action) keys() string {
	if a.Key == "" {
		return a.Bare
	}
	names := map[fyne.KeyName]string{fyne.KeyReturn: "Enter", fyne.KeyPlus: "Plus", fyne.KeyMinus: "Minus"}
	name := cmp.Or(names[a.Key], string(a.Key))
	if runtime.GOOS == "darwin" {
		return "Command+" + name
	}
	return "Ctrl+" + name
}

// ctrlKeys returns the keys that do the action with Ctrl. Most keyboards have plus on the key of the equals sign.
func (a Action) ctrlKeys() []fyne.KeyName {
	switch a.Key {
	case "":
		return nil
	case fyne.KeyPlus:
		return []fyne.KeyName{fyne.KeyPlus, fyne.KeyEqual}
	}
	return []fyne.KeyName{a.Key}
}

var shiftedPlus = &desktop.CustomShortcut{
	KeyName: fyne.KeyEqual, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift,
}

// distinctKeys returns an error if two actions have one key, since one of them could never be reached by it.
func distinctKeys(actions []Action) error {
	labels := map[fyne.KeyName]string{}
	for _, action := range actions {
		for _, key := range action.ctrlKeys() {
			if label, taken := labels[key]; taken {
				return fmt.Errorf("%s is the key of both %q and %q", action.keys(), label, action.Label)
			}
			labels[key] = action.Label
		}
	}
	return nil
}

// shortcutOf returns what Fyne sends for a key with Ctrl. A text box that has the focus keeps those for editing.
func shortcutOf(key fyne.KeyName) fyne.Shortcut {
	editing := map[fyne.KeyName]fyne.Shortcut{
		fyne.KeyA: &fyne.ShortcutSelectAll{}, fyne.KeyC: &fyne.ShortcutCopy{}, fyne.KeyV: &fyne.ShortcutPaste{},
		fyne.KeyX: &fyne.ShortcutCut{}, fyne.KeyY: &fyne.ShortcutRedo{}, fyne.KeyZ: &fyne.ShortcutUndo{},
	}
	if shortcut, ok := editing[key]; ok {
		return shortcut
	}
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}
