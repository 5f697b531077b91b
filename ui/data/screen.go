// Package data is the screen on which a store is chosen, filled and looked after.
package data

import (
	"time"

	"fyne.io/fyne/v2"

	"namesake/app/onfile/watchlists/origins"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// Screen is the Data screen's entry in the rail.
var Screen = shell.Screen{Title: "Data", Icon: look.IconStore, Build: build}

func build(sh *shell.Shell) shell.Page { return newScreen(sh).page() }

const (
	storeSide = iota
	recordsSide
)

type screen struct {
	shell   *shell.Shell
	session *session.Session
	chooser *chooser
	pane    *recordsPane
	lists   *watchlistsView

	// A narrow window has room for one of the sides, which is the one in front.
	sides    [2]fyne.CanvasObject
	front    int
	narrow   bool
	switcher *kit.Control
}

func newScreen(sh *shell.Shell) *screen {
	s := &screen{shell: sh, session: sh.Session, chooser: newChooser(sh), front: recordsSide}
	s.pane = newRecordsPane(sh, func() {
		s.bring(storeSide) // which says to back up the new store's secret
		s.chooser.useOwnStore()
	})
	s.lists = newWatchlistsView(sh)
	s.switcher = kit.Segments([]string{"Store and watchlists", "Records"}, &s.front, func() { s.bring(s.front) })
	return s
}

func (s *screen) page() shell.Page {
	cards := kit.Column(look.Gap,
		storeCard(s.session), replicaCard(s.session), s.lists.card, secretCard(s.session), s.chooser.card)
	// The scroll bar lies in the gap between the two panes.
	scrolled := kit.Scroll(kit.Panes(0, kit.Grow(1, cards), kit.Sized(look.Near, 0)))
	pane := paneOrGrant(s.shell, s.pane.content)
	s.sides = [2]fyne.CanvasObject{kit.Flex(284, 2, scrolled), kit.Flex(654, 4, pane)}
	content := s.sidesOrOne()
	s.session.Every(time.Minute, func() {
		// Scheduled refreshes change the lists unasked.
		if content.Visible() && s.session.Status.Refresh.Period != origins.Off {
			s.session.Refresh()
		}
	})
	return shell.Page{
		Content: content,
		OnShown: s.shown, OnKey: s.key, OnDrop: s.drop,
		Actions: []shell.Action{
			{Label: "Browse for a file", Key: fyne.KeyO, Do: func() {
				s.bring(recordsSide)
				s.pane.browse()
			}},
			{Label: "Load the file", Key: fyne.KeyReturn, Do: s.pane.load, When: s.sides[recordsSide].Visible},
			{Label: "Cancel, or put the file away", Bare: "Esc", Do: func() { s.key(fyne.KeyEscape) }},
			{Label: "Go to the store's folder or address", Key: fyne.KeyL, Do: s.focusChooser},
		},
	}
}

// sidesOrOne lays the sides next to each other where both fit, and otherwise under a switch.
func (s *screen) sidesOrOne() fyne.CanvasObject {
	needed := s.sides[storeSide].MinSize().Width + look.Tight + s.sides[recordsSide].MinSize().Width
	above := kit.Column(0, kit.Row(0, kit.Edged(s.switcher)), kit.Sized(0, look.Near))
	above.Hide()
	whole := kit.Column(0, above, kit.Grow(1, kit.Panes(look.Tight, s.sides[:]...)))
	return kit.Adapt(whole, func(room fyne.Size) {
		if narrow := room.Width > 0 && room.Width < needed; narrow != s.narrow {
			s.narrow = narrow
			kit.Show(above, narrow)
			s.bring(s.front)
		}
	})
}

// bring makes sure that a side is on show.
func (s *screen) bring(side int) {
	s.front = side
	s.switcher.Refresh()
	for i, content := range s.sides {
		kit.Show(content, !s.narrow || i == side)
	}
}

func (s *screen) focusChooser() {
	s.bring(storeSide)
	s.chooser.focus()
}

func (s *screen) shown() {
	s.session.Refresh()
	s.pane.refresh()
	if s.session.Err != nil || !s.pane.content.Visible() {
		s.focusChooser()
	} else {
		s.bring(recordsSide)
		s.pane.focus()
	}
}

func (s *screen) key(key fyne.KeyName) {
	if key == fyne.KeyEscape && s.lists.form.Visible() {
		s.lists.close()
		kit.Focus(s.lists.open)
		return
	}
	s.pane.key(key)
}

func (s *screen) drop(paths []string) {
	s.bring(storeSide)
	if !s.lists.takes(paths[0]) {
		s.bring(recordsSide)
		s.pane.drop(paths)
	}
}
