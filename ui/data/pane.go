package data

import (
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

type tab struct {
	name, title string
	content     fyne.CanvasObject
}

// recordsPane holds the tabs on which records are loaded, loads are undone and sources and webhooks are kept.
type recordsPane struct {
	content fyne.CanvasObject
	session *session.Session
	changes *changes
	loader  *loadPanel
	history *historyView
	sources *sourcesView
	hooks   *webhooksView

	// offered are those of the tabs that the user's role allows, and place is that of the one on show.
	tabs, offered             []tab
	place                     int
	switcher                  *kit.Control
	title, switchSlot, notice kit.Slot
}

func newRecordsPane(sh *shell.Shell, useOwnStore func()) *recordsPane {
	s := sh.Session
	p := &recordsPane{session: s, title: kit.NewSlot(), switchSlot: kit.NewSlot(), notice: kit.NewSlot()}
	p.changes = newChanges(s, p.drawChange, p.changeEnded)
	p.loader = newLoadPanel(sh, p.changes, useOwnStore)
	p.history, p.sources = newHistoryView(p.changes), newSourcesView(p.changes)
	p.hooks = newWebhooksView(p.changes)
	p.loader.state.started, p.loader.state.ended = p.changes.dismiss, p.refresh
	p.tabs = []tab{
		{"Load", "Load records", p.loader.content},
		{"History", "History of loads", p.history.scroll},
		{"Sources", "Sources", p.sources.scroll},
		{"Webhooks", "Webhooks", p.hooks.scroll},
	}
	p.content = kit.Panel(kit.Column(0,
		kit.Pad(look.Margin, look.Gap, kit.Column(look.Gap,
			kit.Row(look.Near, kit.Grow(1, p.title.Container), p.switchSlot.Container), p.notice.Container)),
		kit.Grow(1, p.loader.content, p.history.scroll, p.sources.scroll, p.hooks.scroll),
	))
	s.OnStatus(p.offerTabs)
	s.OnSwitch(func() {
		p.history.forget()
		p.sources.forget()
		p.hooks.forget()
		p.refreshLists()
	})
	return p
}

func (p *recordsPane) mayLoad() bool { return p.session.May(app.Put.UseCase) }

func (p *recordsPane) offerTabs() {
	offered := p.tabs
	// A role that is offered no pane keeps the first tab, which reads nothing.
	if !p.mayLoad() && p.session.May(app.ListLoads.UseCase) {
		offered = p.tabs[1:]
	}
	if !p.session.May(app.ListWebhooks.UseCase) {
		offered = offered[:len(offered)-1]
	}
	if slices.Equal(offered, p.offered) {
		return
	}
	var names []string
	for _, t := range offered {
		names = append(names, t.name)
	}
	p.offered, p.place = offered, 0
	p.switcher = kit.Segments(names, &p.place, p.showTab)
	p.switchSlot.Set(p.switcher)
	p.showTab()
}

func (p *recordsPane) showTab() {
	shown := p.offered[p.place]
	p.title.Set(kit.NewText(shown.title, look.Heading))
	for _, t := range p.tabs {
		kit.Show(t.content, t == shown)
	}
	p.switcher.Refresh()
	p.changes.dismiss()
	p.refresh()
}

// refresh reads again what the tab on show tells of the store.
func (p *recordsPane) refresh() {
	if p.isLoading() {
		p.loader.state.readSample()
	}
	p.refreshLists()
}

func (p *recordsPane) refreshLists() {
	if p.history.scroll.Visible() {
		p.history.refresh()
	}
	if p.hooks.scroll.Visible() {
		p.hooks.refresh()
	}
	if p.sources.scroll.Visible() {
		p.sources.refresh()
		p.sources.count()
	} else {
		p.sources.sizes.forget()
	}
}

func (p *recordsPane) changeEnded(c *change) {
	if c.keepsSizes {
		p.sources.refresh()
		return
	}
	if c.undoes != "" && c.err == nil {
		p.loader.state.undone(c.undoes)
	}
	p.refreshLists()
}

func (p *recordsPane) drawChange() {
	switch last := p.changes.last; {
	case last == nil:
		p.notice.Set()
	case p.changes.job.Busy():
		p.notice.Set(kit.Notice(look.Neutral, look.IconClock, last.doing))
	case p.changes.canUndoRest():
		p.notice.Set(kit.Notice(look.Caution, look.IconCaution, last.failed+": "+inWords(last.err),
			kit.Button(kit.Secondary, "Undo the rest", "", p.changes.undoRest)))
	case last.err != nil:
		p.notice.Set(kit.Failure(last.failed, last.err))
	default:
		p.notice.Set(kit.Notice(look.Good, look.IconDone, last.said))
	}
}

// isLoading says that the Load tab is on show.
func (p *recordsPane) isLoading() bool { return p.mayLoad() && p.loader.content.Visible() }

func (p *recordsPane) focus() {
	if p.isLoading() {
		kit.Focus(p.loader.path)
	} else {
		kit.Focus(p.switcher)
	}
}

func (p *recordsPane) key(key fyne.KeyName) {
	switch {
	case p.isLoading():
		p.loader.key(key)
	case p.history.scroll.Visible():
		kit.TurnPage(p.history.scroll, key)
	case p.hooks.scroll.Visible():
		kit.TurnPage(p.hooks.scroll, key)
	default:
		kit.TurnPage(p.sources.scroll, key)
	}
}

func (p *recordsPane) load() {
	if p.isLoading() {
		p.loader.load.Tapped(nil)
	}
}

func (p *recordsPane) showLoadTab() {
	p.place = 0
	p.showTab()
	p.focus()
}

func (p *recordsPane) browse() {
	if p.mayLoad() {
		p.showLoadTab()
		p.loader.browse()
	}
}

func (p *recordsPane) drop(paths []string) {
	if p.mayLoad() {
		p.showLoadTab()
		p.loader.choose(paths)
	}
}
