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

type screen struct {
	session *session.Session
	chooser *chooser
	pane    *recordsPane
	lists   *watchlistsView
}

func newScreen(sh *shell.Shell) *screen {
	chooser := newChooser(sh.Session)
	return &screen{sh.Session, chooser, newRecordsPane(sh, chooser.useOwnStore), newWatchlistsView(sh)}
}

func (s *screen) page() shell.Page {
	cards := kit.Column(look.Gap,
		storeCard(s.session), replicaCard(s.session), s.lists.card, secretCard(s.session), s.chooser.card)
	// The scroll bar lies in the gap between the two panes.
	scrolled := kit.Scroll(kit.Panes(0, kit.Grow(1, cards), kit.Sized(look.Near, 0)))
	pane := paneOrGrant(s.session, s.pane.content)
	content := kit.Panes(look.Tight, kit.Flex(358, 1, scrolled), kit.Flex(660, 4, pane))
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
			{Label: "Browse for a file", Key: fyne.KeyO, Do: s.pane.browse},
			{Label: "Load the file", Key: fyne.KeyReturn, Do: s.pane.load},
			{Label: "Cancel, or put the file away", Bare: "Esc", Do: func() { s.key(fyne.KeyEscape) }},
			{Label: "Go to the store's folder or address", Key: fyne.KeyL, Do: s.chooser.focus},
		},
	}
}

func (s *screen) shown() {
	s.session.Refresh()
	s.pane.refresh()
	if s.session.Err != nil || !s.pane.content.Visible() {
		s.chooser.focus()
	} else {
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
	if !s.lists.takes(paths[0]) {
		s.pane.drop(paths)
	}
}
