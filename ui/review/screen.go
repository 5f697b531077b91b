// Package review is the investigator's screen: the queue of cases, and everything known about the one that is open.
package review

import (
	"time"
	"unicode"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// Screen is the Review screen's entry in the rail.
var Screen = shell.Screen{Title: "Review", Icon: look.IconInbox, Needs: app.Queue.UseCase, Build: build}

// Other desks' cases appear within this time.
const refreshEvery = 15 * time.Second

type screen struct {
	list     *listPanel
	file     *filePanel
	trail    *trailPanel
	auditing bool
}

func build(sh *shell.Shell) shell.Page {
	s := &screen{}
	s.file = newFilePanel(sh.Session)
	s.list = newListPanel(sh.Session, s.open, s.file.current.close, s.toggleTrail)
	s.trail = newTrailPanel(sh.Session, s.open)
	s.file.current.worked, s.file.closed = s.list.worked, s.list.advance
	s.file.readOnly = func() bool { return s.list.cases.page.ReadOnly }
	s.file.searched = func() bool { return s.list.found != nil }
	s.trail.content.Hide()
	detail := kit.Layers(s.file.content, s.trail.content)
	content := kit.Panes(look.Gap, kit.Flex(272, 1, s.list.content), kit.Flex(790, 7, detail))

	sh.Session.OnSwitch(func() {
		s.showTrail(false)
		s.trail.forget()
		s.file.current.close()
		s.list.forget()
	})
	sh.Session.Every(refreshEvery, func() {
		if content.Visible() {
			s.list.cases.refresh()
		}
	})
	return shell.Page{
		Content: content, OnShown: s.list.shown, OnKey: s.key, OnRune: s.typed,
		Shortcuts: map[fyne.KeyName]func(){
			fyne.KeyF: func() { kit.Focus(s.list.search) },
			fyne.KeyU: s.toggleTrail,
			fyne.KeyP: func() { s.typed('p') },
		},
	}
}

func (s *screen) open(subject dossier.Subject) {
	s.showTrail(false)
	s.file.current.open(subject)
}

func (s *screen) toggleTrail() { s.showTrail(!s.auditing) }

func (s *screen) showTrail(shown bool) {
	if shown == s.auditing {
		return
	}
	s.auditing = shown
	kit.Show(s.file.content, !shown)
	kit.Show(s.trail.content, shown)
	if shown {
		s.trail.read(false)
		kit.Focus(s.trail.list)
	} else {
		kit.Focus(s.list.rows)
	}
}

func (s *screen) key(key fyne.KeyName) {
	switch {
	case s.auditing && key == fyne.KeyEscape:
		s.showTrail(false)
	case s.auditing:
		s.trail.key(key)
	case key == fyne.KeyEscape:
		s.list.back()
	case key == fyne.KeyUp || key == fyne.KeyDown:
		kit.Focus(s.list.rows)
		s.list.rows.Step(key)
	default:
		s.file.key(key)
	}
}

func (s *screen) typed(r rune) {
	switch {
	case r == '/':
		kit.Focus(s.list.search)
	case !s.auditing:
		s.file.typed(unicode.ToLower(r))
	}
}
