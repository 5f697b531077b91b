// Package review is the investigator's screen: the cases and the rings, and all that is known of the one that is open.
package review

import (
	"time"
	"unicode"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/people/rings"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/shell"
)

// Screen is the Review screen's entry in the rail.
var Screen = shell.Screen{Title: "Review", Icon: look.IconInbox, Needs: app.Queue.UseCase, Build: build}

// Other desks' cases appear within this time.
const refreshEvery = 15 * time.Second

// besideTrail is the width at which the lists and the audit trail both fit.
const besideTrail = 1240

// The lists at the side.
const (
	casesList = iota
	ringsList
)

type screen struct {
	list  *listPanel
	rings *ringsPanel
	// listed is the list that is in front, and lists the control that shows it.
	listed   int
	lists    *kit.Control
	file     *filePanel
	trail    *trailPanel
	auditing bool
	// side holds the lists. In a narrow window it makes way for the audit trail.
	side   fyne.CanvasObject
	narrow bool
	// troubles say why some cases may be missing.
	troubles kit.Slot
}

func build(sh *shell.Shell) shell.Page {
	s := &screen{file: newFilePanel(sh.Session), troubles: kit.NewSlot()}
	s.list = newListPanel(sh.Session, s.openCase, func() { s.closeFrom(casesList) }, s.toggleTrail)
	s.rings = newRingsPanel(sh.Session, s.openRing, func() { s.closeFrom(ringsList) }, s.toggleTrail)
	s.lists = kit.Segments([]string{"Cases", "Rings"}, &s.listed, s.showList)
	s.trail = newTrailPanel(sh.Session, s.open, s.toggleTrail)
	s.file.current.changed, s.file.current.worked, s.file.closed = s.fileChanged, s.list.worked, s.list.advance
	s.file.readOnly = func() bool { return s.list.cases.page.ReadOnly || !sh.Session.May(app.ChangeCase.UseCase) }
	s.file.window = sh.Window
	s.file.nothing = func() fyne.CanvasObject { return s.front().nothing() }
	drawCases := s.list.cases.changed
	s.list.cases.changed = func() {
		drawCases()
		s.troubles.Set(result.Troubles(s.list.cases.page.Troubles)...)
		if !s.file.isAsking() {
			s.file.current.catchUp(s.list.cases.page.Cases)
		}
	}
	var content fyne.CanvasObject
	s.addInbox(func() bool { return content.Visible() })
	s.trail.content.Hide()
	s.rings.content.Hide()
	choice := kit.Row(look.Near, s.lists, kit.Grow(1, kit.NewText("Ctrl+G", look.Caption)))
	side := kit.Panel(kit.Pad(look.Near-2, look.Near-2, kit.Column(0,
		kit.Pad(look.Near-2, look.Tight, choice), s.troubles.Container, s.file.inbox.Bar.Container,
		kit.Grow(1, s.list.content, s.rings.content))))
	detail := kit.Layers(s.file.content, s.trail.content)
	s.side = kit.Flex(252, 1, side)
	content = kit.Adapt(kit.Panes(look.Gap, s.side, kit.Flex(528, 7, detail)), func(room fyne.Size) {
		s.narrow = room.Width < besideTrail
		s.drawSide()
	})

	sh.Session.OnSwitch(s.forget)
	sh.Session.Every(refreshEvery, func() {
		if content.Visible() {
			s.list.cases.refresh()
		}
	})
	return shell.Page{
		Content: content, OnShown: s.shown, OnKey: s.key, OnRune: s.typed, OnDrop: s.file.dropped, Actions: s.actions(),
		OnCases: s.showBehind,
	}
}

func (s *screen) front() lister { return []lister{s.list, s.rings}[s.listed] }

func (s *screen) drawSide() { kit.Show(s.side, !s.narrow || !s.auditing) }

func (s *screen) focusSearch() {
	if !s.side.Visible() {
		s.showTrail(false)
	}
	s.front().focusSearch()
}

func (s *screen) drawLists() {
	s.lists.Refresh()
	kit.Show(s.list.content, s.listed == casesList)
	kit.Show(s.rings.content, s.listed == ringsList)
}

func (s *screen) showList() {
	s.drawLists()
	s.showTrail(false)
	s.front().resume()
}

func (s *screen) shown() {
	s.file.inbox.Refresh()
	if s.listed == ringsList {
		s.rings.resume()
	} else {
		s.list.shown()
	}
}

// forget drops all that was read from the last store.
func (s *screen) forget() {
	s.listed = casesList
	s.drawLists()
	s.showTrail(false)
	s.trail.forget()
	s.rings.forget()
	s.file.current.parting = ""
	s.file.current.close()
	clear(s.file.drafts)
	s.list.forget()
}

func (s *screen) fileChanged() {
	s.file.draw()
	if file := s.file.current.file; file != nil && file.Ring != nil {
		s.rings.update(file.Ring)
	}
}

func (s *screen) open(subject dossier.Subject) {
	s.showTrail(false)
	s.file.current.open(subject)
}

// A list's answer may arrive after the other list has come to the front, and must then leave the file alone.

func (s *screen) openCase(subject dossier.Subject) {
	if s.listed == casesList {
		s.open(subject)
	}
}

func (s *screen) openRing(r *rings.Ring) {
	if s.listed == ringsList {
		s.showTrail(false)
		s.file.current.openRing(r)
	}
}

func (s *screen) closeFrom(list int) {
	if s.listed == list {
		s.file.current.close()
	}
}

func (s *screen) toggleTrail() { s.showTrail(!s.auditing) }

func (s *screen) showTrail(shown bool) {
	if shown == s.auditing {
		return
	}
	s.auditing = shown
	s.drawSide()
	kit.Show(s.file.content, !shown)
	kit.Show(s.trail.content, shown)
	if shown {
		s.trail.chain.reset()
		s.trail.read(false)
		kit.Focus(s.trail.list)
	} else {
		s.front().focusRows()
	}
}

func (s *screen) key(key fyne.KeyName) {
	switch {
	case s.auditing && key == fyne.KeyEscape:
		s.showTrail(false)
	case s.auditing:
		s.trail.key(key)
	case key == fyne.KeyEscape:
		s.front().back()
	case key == fyne.KeyUp || key == fyne.KeyDown:
		s.front().step(key)
	default:
		s.file.key(key)
	}
}

func (s *screen) typed(r rune) {
	switch {
	case r == '/':
		s.focusSearch()
	case s.auditing:
		s.trail.chain.typed(unicode.ToLower(r))
	default:
		s.file.typed(unicode.ToLower(r))
	}
}
