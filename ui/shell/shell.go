// Package shell is the frame around the screens: the navigation rail, the status bar and the keyboard.
package shell

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/logs/inquiry"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

// Screen is an entry of the navigation rail.
type Screen struct {
	Title string
	Icon  look.Icon
	// Needs, if set, is an operation without which the screen is of no use, and so is not offered.
	Needs *app.UseCase
	// Build runs when the screen is first shown.
	Build func(*Shell) Page
}

// Page is a screen that has been built. Any of its functions may be nil.
type Page struct {
	Content fyne.CanvasObject
	// OnShown runs each time the page comes to the front, and should place the focus.
	OnShown func()
	// OnKey and OnRune get what the focused control had no use for.
	OnKey  func(fyne.KeyName)
	OnRune func(rune)
	// OnDrop gets the files dropped on the window while the page is in front.
	OnDrop func(paths []string)
	// OnScan, of the first screen, gets all that a scanner typed, whichever screen was in front.
	OnScan func(text string)
	// OnCorrect, of the Check screen, puts a logged check back on the form.
	OnCorrect func(mistake *inquiry.Inquiry)
	// Actions are all that the page can do, in the menu's order.
	Actions []Action
}

// Shell is what a screen is given.
type Shell struct {
	Session *session.Session
	Window  fyne.Window

	screens []Screen
	pages   map[int]Page
	front   int
	body    *fyne.Container
	rail    *fyne.Container
	// anywhere are the shell's own actions.
	anywhere []Action
}

// New fills a window with the shell, and shows the first screen, or the last if the user's role has no use for that.
func New(
	window fyne.Window, open *session.Session, screens []Screen, mode look.Mode, modeChanged func(look.Mode),
) *Shell {
	s := &Shell{Session: open, Window: window, screens: screens, pages: map[int]Page{}, body: kit.Layers()}
	theme := themeButton(mode, modeChanged)
	s.rail = s.newRail(theme)
	window.SetPadded(false)
	window.SetContent(kit.Panes(0, s.rail, kit.Flex(leastWidth, 1, kit.Column(0,
		kit.Grow(1, kit.Page(kit.Pad(look.Margin, look.Margin, s.body))), kit.Rule(), newStatusBar(open)))))

	for i, screen := range screens {
		s.anywhere = append(s.anywhere,
			Action{Label: screen.Title, Key: fyne.KeyName(strconv.Itoa(i + 1)), Do: func() { s.show(i) }})
	}
	s.anywhere = append(s.anywhere,
		Action{Label: "Change the theme", Key: fyne.KeyT, Do: theme.OnPressed},
		Action{Label: "Quit", Key: fyne.KeyQ, Do: window.Close})
	s.routeInput()
	s.show(0)
	open.OnStatus(func() {
		if !s.offers(s.front) {
			s.show(len(screens) - 1)
		}
	})
	return s
}

func (s *Shell) offers(place int) bool {
	needs := s.screens[place].Needs
	return needs == nil || s.Session.May(needs)
}

// leastWidth is what a window 900 wide has beside the rail. Within the margins, that leaves a screen 792.
// A screen must also do with a height of 480: Fyne rounds a scale of 125% up to 130%, so 705 pixels are 542.
const leastWidth = 824

// Show brings the screen with a title to the front, and returns its page.
func (s *Shell) Show(title string) Page {
	s.show(slices.IndexFunc(s.screens, func(screen Screen) bool { return screen.Title == title }))
	return s.page()
}

func (s *Shell) page() Page { return s.pages[s.front] }

func (s *Shell) show(place int) {
	if !s.offers(place) {
		return
	}
	s.Window.Canvas().Unfocus()
	if _, built := s.pages[place]; !built {
		page := s.screens[place].Build(s)
		s.pages[place] = page
		s.body.Objects = append(s.body.Objects, page.Content)
		s.bind(slices.Concat(s.anywhere, page.Actions))
	}
	s.front = place
	for i, page := range s.pages {
		kit.Show(page.Content, i == place)
	}
	kit.Relayout(s.body)
	s.rail.Refresh()
	if shown := s.page().OnShown; shown != nil {
		shown()
	}
}

func (s *Shell) bind(actions []Action) {
	if err := distinctKeys(actions); err != nil {
		panic(err)
	}
	for _, action := range actions {
		if action.Key != "" {
			s.Window.Canvas().AddShortcut(shortcutOf(action.Key), func(fyne.Shortcut) { s.press(action.Key) })
		}
	}
}

// press does what a key does with Ctrl on the front page.
func (s *Shell) press(key fyne.KeyName) {
	if s.Window.Canvas().Overlays().Top() != nil {
		return
	}
	for _, action := range slices.Concat(s.anywhere, s.page().Actions) {
		if action.Key == key && action.possible() {
			action.Do()
		}
	}
}

func (s *Shell) routeInput() {
	canvas := s.Window.Canvas()
	canvas.SetOnTypedKey(func(event *fyne.KeyEvent) {
		// Fyne's dialogs do not answer to Esc.
		if overlay := canvas.Overlays().Top(); overlay != nil {
			if event.Name == fyne.KeyEscape {
				overlay.Hide()
			}
		} else if handle := s.page().OnKey; handle != nil {
			handle(event.Name)
		}
	})
	canvas.SetOnTypedRune(func(r rune) {
		if handle := s.page().OnRune; handle != nil && canvas.Overlays().Top() == nil {
			handle(r)
		}
	})
	s.Window.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) {
		paths := make([]string, len(dropped))
		for i, uri := range dropped {
			paths[i] = uri.Path()
		}
		if handle := s.page().OnDrop; handle != nil && len(paths) > 0 {
			handle(paths)
		}
	})
}
