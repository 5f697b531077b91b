package shell

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"namesake/ui/help"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/zoom"
)

// screenActions show the screens, by Ctrl and a digit.
func (s *Shell) screenActions() (actions []Action) {
	for i, screen := range s.screens {
		actions = append(actions, Action{
			Label: screen.Title, Key: fyne.KeyName(strconv.Itoa(i + 1)),
			Do: func() { s.show(i) }, When: func() bool { return s.offers(i) },
		})
	}
	return actions
}

func (s *Shell) windowActions() []Action {
	return []Action{
		{Label: s.looks.nextThemeLabel(), Key: fyne.KeyT, Do: s.looks.nextTheme},
		{Label: "Zoom in", Key: fyne.KeyPlus, Do: func() { s.looks.zoomBy(1) }},
		{Label: "Zoom out", Key: fyne.KeyMinus, Do: func() { s.looks.zoomBy(-1) }},
		{Label: "Go back to the normal size", Key: fyne.Key0, Do: func() { s.looks.zoomTo(zoom.Normal) }},
		{Label: "Help and glossary", Bare: "F1", Do: s.toggleHelp},
		{Label: "Open the menu", Bare: "F10"},
		{Label: "Quit", Key: fyne.KeyQ, Do: func() { s.Window.Close() }},
	}
}

// actions are all that can be done with a page in front.
func (s *Shell) actions(page Page) []Action {
	return slices.Concat(page.Actions, s.screenActions(), s.windowActions())
}

func (s *Shell) toggleMenu() {
	if s.closeIfOnTop(s.menu) || s.overlay() != nil {
		return
	}
	kit.Menu(railWidth+look.Near, menuGroup("On the "+s.screens[s.front].Title+" screen", s.page().Actions),
		menuGroup("Screens", s.offeredScreens()), menuGroup("Window", append(s.signInActions(), s.windowActions()...)))
	s.menu = s.overlay()
}

func (s *Shell) offeredScreens() []Action {
	return slices.DeleteFunc(s.screenActions(), func(a Action) bool { return !a.possible() })
}

func menuGroup(title string, actions []Action) kit.MenuGroup {
	group := kit.MenuGroup{Title: title}
	for _, action := range actions {
		item := kit.MenuItem{Label: action.Label, Keys: action.keys()}
		if action.possible() {
			item.Do = action.Do
		}
		if action.Do != nil {
			group.Items = append(group.Items, item)
		}
	}
	return group
}

func (s *Shell) toggleHelp() {
	if s.closeIfOnTop(s.help) {
		return
	}
	s.closeIfOnTop(s.menu)
	help.Show(s.screens[s.front].Title, helpKeys(s.page().Actions),
		helpKeys(slices.Concat(s.offeredScreens(), s.windowActions())))
	s.help = s.overlay()
}

func helpKeys(actions []Action) (keys []help.Key) {
	for _, action := range actions {
		if action.keys() != "" {
			keys = append(keys, help.Key{Press: action.keys(), Does: action.Label})
		}
	}
	return keys
}

// overlay returns the dialog or menu that is on top, if any.
func (s *Shell) overlay() fyne.CanvasObject { return s.Window.Canvas().Overlays().Top() }

func (s *Shell) closeIfOnTop(overlay fyne.CanvasObject) (closed bool) {
	if overlay == nil || overlay != s.overlay() {
		return false
	}
	overlay.Hide()
	return true
}
