// Package insights is the screen that gives a manager's figures, sums up the checks, and answers questions about them
// and about the records.
package insights

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// Screen is the Insights screen's entry in the rail.
var Screen = shell.Screen{Title: "Insights", Icon: look.IconChart, Needs: app.Ask.UseCase, Build: build}

const titledWidth = 1000

// view is one of the screen's tabs.
type view struct {
	*work
	name    string
	content fyne.CanvasObject
	// scroll is nil where there is nothing to scroll.
	scroll *container.Scroll
	load   func()
}

// The places of the views. The last is an operator's.
const (
	summaryView = iota
	checksView
	exploreView
	timingsView
)

type screen struct {
	shell *shell.Shell
	scope *scope
	views []view
	front int
	// offered is how many views the tabs have, which depends on the user's role.
	offered          int
	tabs             *kit.Control
	bar, body, notes kit.Slot
}

func build(sh *shell.Shell) shell.Page {
	s := &screen{shell: sh, bar: kit.NewSlot(), body: kit.NewSlot(), notes: kit.NewSlot()}
	s.scope = newScope(sh.Session, s.show)
	manager, explorer := newManagerView(sh, s.scope), newExplorer(sh, s.scope)
	checks, timings := newChecksView(sh, s.scope), newTimingsView(sh, s.scope)
	s.views = []view{
		summaryView: {manager.work, "Summary", manager.body.Container, manager.cards, manager.load},
		checksView:  {checks.work, "Checks", checks.body.Container, checks.cards, checks.load},
		exploreView: {explorer.work, "Explore", explorer.content, nil, explorer.load},
		timingsView: {timings.work, "Timings", timings.body.Container, timings.cards, timings.load},
	}
	sh.Session.OnSwitch(func() {
		s.scope.forget()
		explorer.forget()
		for _, body := range []kit.Slot{manager.body, checks.body, timings.body} {
			body.Set()
		}
	})
	title := kit.NewText("Insights", look.Title)
	bar := kit.Flow(look.Gap, title, s.bar.Container, s.notes.Container,
		kit.Grow(1), s.scope.switcher, kit.Sized(0, headerHeight, s.scope.choices))
	// The rail names the screen too, so a narrow window can do without the title.
	content := kit.Adapt(kit.Column(look.Gap, bar, kit.Grow(1, s.body.Container)), func(room fyne.Size) {
		kit.Show(title, room.Width >= titledWidth)
	})
	return shell.Page{
		Content: content, OnShown: s.shown, OnKey: s.key,
		Actions: []shell.Action{
			{Label: "Show the next view", Key: fyne.KeyG, Do: func() { s.tabs.OnPressed() }},
			{Label: "Count again", Key: fyne.KeyR, Do: s.show},
			{Label: "Stop counting", Bare: "Esc", Do: s.stop, When: func() bool { return s.views[s.front].job.Busy() }},
		},
	}
}

// seesTimings is true of whoever looks after the store.
func seesTimings(sh *shell.Shell) bool { return sh.Session.May(app.RebuildInsights.UseCase) }

func (s *screen) shown() {
	offered := s.views
	if !seesTimings(s.shell) {
		offered = offered[:timingsView]
	}
	if s.offered != len(offered) {
		s.offered, s.front = len(offered), summaryView
		s.tabs = kit.Segments(namesOf(offered, func(v view) string { return v.name }), &s.front, s.show)
		s.bar.Set(kit.Sized(0, headerHeight, kit.Edged(s.tabs)))
	}
	s.scope.offerBanks(nil)
	s.show()
	kit.Focus(s.tabs)
}

func (s *screen) show() {
	front := s.views[s.front]
	// A practice check has no case and no outcome, and Explore has drop-downs of its own.
	kit.Show(s.scope.switcher, s.front != summaryView)
	kit.Show(s.scope.choices, s.front != exploreView)
	s.body.Set(front.content)
	s.notes.Set(front.note.Container)
	front.load()
}

func (s *screen) stop() { s.views[s.front].job.Cancel() }

func (s *screen) key(key fyne.KeyName) {
	if key == fyne.KeyEscape {
		s.stop()
	}
	if scroll := s.views[s.front].scroll; scroll != nil {
		kit.TurnPage(scroll, key)
	}
}
