// Package shell is the frame around the screens: the navigation rail, the menu, the status bar and the keyboard.
package shell

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/logs/inquiry"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/zoom"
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
	// OnCases, of the Review screen, lists the cases behind a figure, under some words that say what they are.
	OnCases func(what string, query queue.Query)
	// OnDue, of the Consumers screen, lists the disputes in which something is due.
	OnDue func()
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
	looks   *looks
	// menu, help and signIn are the overlays that were last opened for them.
	menu, help, signIn fyne.CanvasObject
	signingIn          session.Job
}

// The window's least size. It leaves a screen 792 by 477, and one that needs more height is scrolled.
// Fyne rounds a scale of 125% up to 130%, at which a display that has 705 pixels for a window has 542 of these.
const leastWidth, leastHeight = 900, 540

// New fills a window with the shell, and shows the first screen, or else the one that suits the user's role.
func New(window fyne.Window, open *session.Session, screens []Screen, mode look.Mode, zoom *zoom.Zoom) *Shell {
	s := &Shell{Session: open, Window: window, screens: screens, pages: map[int]Page{}, body: kit.Layers()}
	s.looks = &looks{session: open, mode: mode, zoom: zoom, note: kit.NewSlot()}
	s.rail = s.newRail()
	page := kit.Page(kit.Scroll(kit.Pad(look.Margin, look.Margin, s.body)))
	beside := kit.Column(0, kit.Grow(1, page), kit.Rule(), newStatusBar(open, s.looks.note.Container, s.signInHere))
	window.SetPadded(false)
	window.SetContent(kit.Sized(leastWidth, leastHeight, kit.Panes(0, s.rail, kit.Grow(1, beside))))

	s.routeInput()
	s.show(0)
	open.OnSignInEnded(s.offerSignIn)
	open.OnStatus(func() {
		if !s.offers(s.front) {
			s.show(s.home())
		}
	})
	return s
}

// Fit gives the window, once it is shown, a size that its display holds and the zoom that was saved, if any.
func (s *Shell) Fit(savedZoom int) {
	wanted := cmp.Or(savedZoom, zoom.Normal)
	s.looks.zoom.Start(wanted)
	s.looks.drawZoom(wanted)
}

func (s *Shell) offers(place int) bool {
	needs := s.screens[place].Needs
	return needs == nil || s.Session.May(needs)
}

// home is the first screen that is meant for the user's role, or the last if none is.
func (s *Shell) home() int {
	for place, screen := range s.screens {
		if screen.Needs != nil && s.offers(place) {
			return place
		}
	}
	return len(s.screens) - 1
}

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
		s.bind(s.actions(page))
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
		for _, key := range action.ctrlKeys() {
			s.Window.Canvas().AddShortcut(shortcutOf(key), func(fyne.Shortcut) { s.press(key) })
		}
	}
	s.Window.Canvas().AddShortcut(shiftedPlus, func(fyne.Shortcut) { s.press(fyne.KeyPlus) })
}

// press does what a key does with Ctrl on the front page. It works from the menu too, which shows the keys.
func (s *Shell) press(key fyne.KeyName) {
	s.closeIfOnTop(s.menu)
	if s.overlay() != nil {
		return
	}
	for _, action := range s.actions(s.page()) {
		if slices.Contains(action.ctrlKeys(), key) && action.possible() {
			action.Do()
		}
	}
}

func (s *Shell) typedKey(event *fyne.KeyEvent) {
	switch handle := s.page().OnKey; {
	case event.Name == fyne.KeyF1:
		s.toggleHelp()
	case event.Name == fyne.KeyF10:
		s.toggleMenu()
	case s.overlay() != nil:
		kit.OverlayKey(event.Name)
	case handle != nil:
		handle(event.Name)
	}
}

func (s *Shell) routeInput() {
	canvas := s.Window.Canvas()
	canvas.SetOnTypedKey(s.typedKey)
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
