package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/session"
)

// The tabs, whose keys are 1 to 4.
const (
	compareTab = iota
	timeLineTab
	linksTab
	historyTab
)

// filePanel shows the dossier that is open.
type filePanel struct {
	content fyne.CanvasObject
	current *openFile
	// closed is called when the case has been closed here.
	closed   func()
	readOnly func() bool
	// searched says that the list holds what a search found, and not the queue.
	searched func() bool

	empty, head, body, lastDone kit.Slot
	whole                       fyne.CanvasObject
	tab                         int
	tabs, asSeenSwitch          *kit.Control
	asSeen                      bool
	// shown is the subject that the widgets hold, and revealed its whole tax ID once that is asked for.
	shown    dossier.Subject
	revealed string

	compare *comparePane
	graph   *graphPane
	scroll  *container.Scroll
}

func newFilePanel(s *session.Session) *filePanel {
	p := &filePanel{empty: kit.NewSlot(), head: kit.NewSlot(), body: kit.NewSlot(), lastDone: kit.NewSlot()}
	p.current = &openFile{session: s, changed: p.draw}
	p.compare = newComparePane(p)
	p.graph = newGraphPane(p.current)
	p.tabs = kit.Segments([]string{"1  Compare", "2  Time line", "3  Links", "4  History"}, &p.tab, p.drawBody)
	p.asSeenSwitch = kit.Switch("As seen at the time", &p.asSeen, p.draw)
	bar := kit.Pad(look.Near, look.Tight, kit.Sized(0, 34, kit.Row(look.Near, p.tabs, kit.Grow(1), p.asSeenSwitch)))
	tabbed := kit.Panel(kit.Column(0, bar, kit.Rule(), p.lastDone.Container, kit.Grow(1, p.body.Container)))
	// This scrolls only where a great many flags leave the rest no room.
	const leastHeight = 360
	p.whole = kit.Scroll(kit.Column(look.Near, p.head.Container, kit.Grow(1, kit.Sized(0, leastHeight), tabbed)))
	p.whole.Hide()
	p.content = kit.Layers(p.whole, p.empty.Container)
	return p
}

// answer returns the one that is on show.
func (p *filePanel) answer() *answer.Answer {
	if file := p.current.file; p.asSeen && file.Inquiry != nil {
		return &file.Inquiry.Answer
	}
	return &p.current.file.Now
}

func (p *filePanel) draw() {
	file := p.current.file
	fresh := p.current.subject != p.shown
	p.shown = p.current.subject
	if fresh {
		p.revealed, p.asSeen = "", false
	}
	kit.Show(p.whole, file != nil)
	p.graph.forget(fresh)
	if file == nil {
		p.head.Set()
		p.body.Set()
		p.empty.Set(kit.Panel(p.nothing()))
		return
	}
	p.empty.Set()
	kit.Show(p.asSeenSwitch, file.Inquiry != nil)
	p.asSeenSwitch.Refresh()
	p.head.Set(p.header())
	p.compare.set(p.answer(), fresh)
	p.drawLastDone()
	p.drawBody()
}

func (p *filePanel) nothing() fyne.CanvasObject {
	if p.current.err != nil {
		return kit.Trouble("This file cannot be opened", p.current.err)
	}
	if p.searched() {
		return kit.Empty(look.Neutral, look.IconSearch, "Nobody was found",
			"Try another spelling or another value. Esc returns to the queue.")
	}
	return kit.Empty(look.Good, look.IconInbox, "No case is waiting here",
		"A check comes here when it may match someone, has a high or hold flag, or is referred. "+
			"Change the filters, or press Ctrl+F to search everyone on file.")
}

func (p *filePanel) drawLastDone() {
	if p.current.lastDone == "" {
		p.lastDone.Set()
		return
	}
	text := kit.NewText(p.current.lastDone, look.Body).Lines(2)
	line := kit.Row(look.Near, kit.Icon(look.IconDone, 16, look.Green), kit.Grow(1, text))
	p.lastDone.Set(kit.Layers(kit.Fill(look.GreenWash, 0), kit.Pad(look.Gap, look.Tight+1, line)))
}

// report shows the failure of something that had no prompt.
func (p *filePanel) report(err error) {
	if err != nil {
		cause := words.Capital(kit.Reworded(err.Error()))
		kit.Dialog("That was not done", kit.DialogWidth, kit.Notice(look.Danger, look.IconWarning, cause))
	}
}

func (p *filePanel) drawBody() {
	scrolled := func(content fyne.CanvasObject) fyne.CanvasObject {
		p.scroll = kit.Scroll(kit.Pad(look.Margin, look.Gap, content))
		return kit.Pad(0, 1, p.scroll)
	}
	p.scroll = p.compare.browser.Scroll
	switch p.tab {
	case compareTab:
		p.body.Set(p.compare.content)
	case timeLineTab:
		p.body.Set(scrolled(timeLine(p.current.file, p.answer(), time.Now())))
	case linksTab:
		p.body.Set(p.graph.content)
		p.graph.load()
	case historyTab:
		p.body.Set(scrolled(p.history()))
	}
}

func (p *filePanel) header() fyne.CanvasObject {
	file, a := p.current.file, p.answer()
	sign := result.AnswerSign(a)
	wash := sign.Tone.Wash
	sign.Tone = look.Tone{Ink: look.OnSolid, Wash: sign.Tone.Ink}
	name := []fyne.CanvasObject{sign.Badge(), kit.Grow(1, kit.NewText(file.Name(), look.Title))}
	title := kit.Row(look.Near, append(name, p.caseButtons()...)...)
	about := kit.Column(0,
		kit.NewText(p.particulars(), look.Body).Lines(2),
		kit.NewText(circumstances(file, a), look.Caption).Lines(2))
	who := []fyne.CanvasObject{kit.Grow(1, about)}
	if p.hasMaskedTaxID() || file.Masked {
		who = append(who, kit.Button(kit.Plain, "Reveal tax ID", "R", p.reveal))
	}
	lines := []fyne.CanvasObject{title, kit.Row(look.Near, who...)}
	if c := file.Case; c != nil && c.Referred && c.Last(queue.Refer).Note != "" {
		referral := c.Last(queue.Refer)
		lines = append(lines, kit.NewText(referral.By+" wrote: "+referral.Note, look.Caption.In(look.Ink)).Lines(2))
	}
	if notes := result.Notes(a); len(notes) > 0 {
		lines = append(lines, kit.Grid(look.Tight, 360, notes...))
	}
	return kit.Tinted(wash, kit.Pad(look.Gap+2, look.Near+2, kit.Column(look.Near-2, lines...)))
}

func (p *filePanel) particulars() string {
	id := p.current.file.Identity
	id.Names, id.Companies = nil, nil // The heading has the name.
	id.TaxID = cmp.Or(p.revealed, id.TaxID)
	return cmp.Or(words.Join(slices.Concat(id.Who(), id.Details())...), "A name and nothing else")
}

func circumstances(file *dossier.Dossier, a *answer.Answer) string {
	standing := ""
	if file.Case != nil {
		standing = file.Case.Standing()
		if referral := file.Case.Last(queue.Refer); referral != nil {
			standing = words.Join(standing, "referred by "+referral.By)
		}
	}
	if file.Gone {
		return words.Join(standing, file.WhatIsGone())
	}
	in := file.Inquiry
	if in == nil {
		return words.Join("Record "+file.Record.String(), standing)
	}
	where := strings.TrimSpace(in.Bank + " " + in.Branch)
	return words.Join(result.Headline(a), "applied "+in.At.Format(dayAndTime), where, standing)
}

func (p *filePanel) key(key fyne.KeyName) {
	switch {
	case p.current.file == nil:
	case p.tab == linksTab && (key == fyne.KeyLeft || key == fyne.KeyRight || kit.IsEnter(key)):
		kit.Focus(p.graph.view)
		p.graph.view.key(key)
	case p.tab == compareTab && key == fyne.KeyLeft:
		p.compare.browser.List.Step(fyne.KeyUp)
	case p.tab == compareTab && key == fyne.KeyRight:
		p.compare.browser.List.Step(fyne.KeyDown)
	default:
		kit.TurnPage(p.scroll, key)
	}
}

func (p *filePanel) typed(r rune) {
	// What is on show must be what the key acts on.
	if p.current.file == nil || p.shown != p.current.subject {
		return
	}
	if r >= '1' && r <= '4' {
		p.tab = int(r - '1')
		p.tabs.Refresh()
		p.drawBody()
		return
	}
	keys := map[rune]func(){
		't': p.take, 'n': p.note, 'c': p.closeOrReopen, 'p': p.print, 'r': p.reveal, 'w': p.whyNot, 'z': p.undoLatest,
	}
	if p.asSeenSwitch.Visible() {
		keys['a'] = p.asSeenSwitch.OnPressed
	}
	switch p.tab {
	case compareTab:
		keys['s'] = p.compare.same.OnPressed
		keys['d'] = p.compare.different.OnPressed
		keys['u'] = p.compare.unsure.OnPressed
	case linksTab:
		maps.Copy(keys, p.graph.keys())
	}
	if act := keys[r]; act != nil {
		act()
	}
}
