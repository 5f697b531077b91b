package review

import (
	"maps"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app/casework/dossier"
	"namesake/app/people/rings"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/approvals"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

// The tabs, whose keys are 1 to 4.
const (
	compareTab = iota
	timeLineTab
	linksTab
	historyTab
)

// A ring's tabs.
const (
	membersTab = iota
	ringGraphTab
	ringHistoryTab
)

var (
	tabTitles     = []string{"1  Compare", "2  Timeline", "3  Links", "4  History"}
	ringTabTitles = []string{"1  Members", "2  Graph", "3  History"}
)

// filePanel shows the dossier that is open.
type filePanel struct {
	content fyne.CanvasObject
	current *openFile
	inbox   *approvals.Inbox
	// closed is called when the case has been closed here.
	closed           func()
	readOnly, inView func() bool
	// nothing says why no file is open.
	nothing func() fyne.CanvasObject

	window fyne.Window
	// drafts are the notes that have been typed and not added, by their cases' IDs.
	drafts map[string]string

	empty, head, body, lastDone  kit.Slot
	whole                        fyne.CanvasObject
	tab, ringTab                 int
	tabs, ringTabs, asSeenSwitch *kit.Control
	ringHint                     *kit.Text
	asSeen                       bool
	// shown is the subject that the widgets hold, and revealed its whole tax ID once that is asked for.
	shown    dossier.Subject
	revealed string
	// ring is on show in place of the subject, unless it is nil.
	ring *rings.Ring

	compare *comparePane
	graph   *linksPane
	members *ringPane
	scroll  *container.Scroll
}

func newFilePanel(s *session.Session) *filePanel {
	p := &filePanel{empty: kit.NewSlot(), head: kit.NewSlot(), body: kit.NewSlot(), lastDone: kit.NewSlot()}
	p.drafts = map[string]string{}
	p.current = &openFile{session: s, changed: p.draw}
	p.inbox = approvals.New(s, func() bool { return p.inView() })
	p.compare = newComparePane(p)
	p.graph = newLinksPane(p.current)
	p.members = newRingPane(p.current.open)
	p.tabs = kit.Segments(tabTitles, &p.tab, p.drawBody)
	p.ringTabs = kit.Segments(ringTabTitles, &p.ringTab, p.drawBody)
	p.ringHint = kit.NewText("Left, Right: member   Enter: open it", look.Caption).Right()
	p.asSeenSwitch = kit.Switch("As seen then", &p.asSeen, p.draw)
	bar := kit.Pad(look.Near, look.Tight, kit.Flow(look.Near,
		kit.Sized(0, 34, kit.Row(0, p.tabs, p.ringTabs)), kit.Grow(1, kit.Pad(look.Near, 0, p.ringHint)), p.asSeenSwitch))
	tabbed := kit.Panel(kit.Column(0, bar, kit.Rule(), p.lastDone.Container, kit.Grow(1, p.body.Container)))
	// This scrolls only where a great many flags leave the rest no room.
	const leastHeight = 300
	p.whole = kit.Scroll(kit.Column(look.Near, p.head.Container, kit.Grow(1, kit.Sized(0, leastHeight), tabbed)))
	p.whole.Hide()
	p.content = kit.Layers(p.whole, p.empty.Container)
	return p
}

// answer returns the one that is on show.
func (p *filePanel) answer() *answer.Answer { return p.current.file.Answer(p.asSeen) }

func (p *filePanel) draw() {
	file := p.current.file
	fresh := p.current.subject != p.shown
	p.shown, p.ring = p.current.subject, p.current.ring()
	if fresh {
		p.revealed, p.asSeen = "", false
	}
	kit.Show(p.whole, file != nil)
	p.graph.forget(fresh)
	if file == nil {
		p.drawNothing()
		return
	}
	p.empty.Set()
	kit.Show(p.tabs, p.ring == nil)
	kit.Show(p.ringTabs, p.ring != nil)
	kit.Show(p.asSeenSwitch, p.ring == nil && file.Inquiry != nil)
	p.asSeenSwitch.Refresh()
	p.head.Set(p.header())
	p.drawLastDone()
	if p.ring == nil {
		p.compare.set(p.answer(), fresh)
	}
	p.drawBody()
	if p.ring != nil {
		p.members.set(p.ring) // after it has its size, so that the chosen member is scrolled into view
	}
}

func (p *filePanel) drawNothing() {
	p.head.Set()
	p.body.Set()
	if p.current.err != nil {
		p.empty.Set(kit.Panel(kit.Trouble("This file cannot be opened", p.current.err)))
	} else {
		p.empty.Set(kit.Panel(kit.Column(0, append(p.lastDoneLine(), kit.Grow(1, p.nothing()))...)))
	}
}

// goToRing opens the ring that the application is in, at the application.
func (p *filePanel) goToRing() {
	if file := p.current.file; file.Ring != nil {
		p.members.chosenID, p.ringTab = file.InquiryID(), membersTab
		p.current.openRing(file.Ring)
	}
}

func (p *filePanel) drawLastDone() { p.lastDone.Set(p.lastDoneLine()...) }

func (p *filePanel) lastDoneLine() []fyne.CanvasObject {
	if p.current.lastDone == "" {
		return nil
	}
	text := kit.NewText(p.current.lastDone, look.Body).Lines(2)
	line := kit.Row(look.Near, kit.Icon(look.IconDone, 16, look.Green), kit.Grow(1, text))
	return []fyne.CanvasObject{kit.Layers(kit.Fill(look.GreenWash, 0), kit.Pad(look.Gap, look.Tight+1, line))}
}

// isAsking reports whether a form is open. The file is not read again behind one, so that a change which someone else
// makes meanwhile is a conflict.
func (p *filePanel) isAsking() bool { return p.window.Canvas().Overlays().Top() != nil }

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
	kit.Show(p.ringHint, p.showsMembers())
	switch {
	case p.showsMembers():
		p.body.Set(p.members.content)
		kit.Show(p.members.side, p.ringTab == membersTab)
	case p.ring != nil, p.tab == historyTab:
		p.body.Set(scrolled(p.history()))
	case p.tab == compareTab:
		p.body.Set(p.compare.content)
	case p.tab == timeLineTab:
		p.body.Set(scrolled(timeLine(p.current.file, p.answer(), time.Now(), p.current.open)))
	case p.tab == linksTab:
		p.body.Set(p.graph.content)
		p.graph.load()
	}
}

func (p *filePanel) showsMembers() bool { return p.ring != nil && p.ringTab != ringHistoryTab }

func (p *filePanel) key(key fyne.KeyName) {
	switch {
	case p.current.file == nil:
	case p.showsMembers():
		p.members.key(key)
	case p.ring != nil:
		kit.TurnPage(p.scroll, key)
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
	if act := p.keys()[r]; act != nil {
		act()
	}
}

// keys returns what each letter and digit does just now.
func (p *filePanel) keys() map[rune]func() {
	// What is on show must be what the key acts on.
	if p.current.file == nil || p.shown != p.current.subject {
		return nil
	}
	keys := map[rune]func(){'t': p.take, 'n': p.note, 'c': p.closeOrReopen, 'p': p.print, 'r': p.reveal}
	maps.Copy(keys, map[rune]func(){
		'e': p.escalateOrSendBack,
		'h': p.assign, 'b': p.setDue, 'm': p.waitOrResume, 'v': p.showAttachments, 'l': p.showLinkedCases,
	})
	if p.ring != nil {
		maps.Copy(keys, p.ringKeys())
	} else {
		maps.Copy(keys, p.subjectKeys())
	}
	if !p.mayReveal() {
		delete(keys, 'r')
		delete(keys, 'w')
	}
	return keys
}

func (p *filePanel) ringKeys() map[rune]func() {
	keys := p.tabKeys(p.ringTabs, &p.ringTab, len(ringTabTitles))
	if p.showsMembers() {
		maps.Copy(keys, p.members.keys())
	}
	return keys
}

func (p *filePanel) subjectKeys() map[rune]func() {
	keys := p.tabKeys(p.tabs, &p.tab, len(tabTitles))
	keys['w'], keys['z'], keys['g'] = p.whyNot, p.undoLatest, p.goToRing
	keys['['], keys[']'] = func() { p.stepParty(-1) }, func() { p.stepParty(1) }
	if p.asSeenSwitch.Visible() {
		keys['a'] = p.asSeenSwitch.OnPressed
	}
	switch p.tab {
	case compareTab:
		maps.Copy(keys, p.compare.keys())
	case linksTab:
		maps.Copy(keys, p.graph.keys())
	}
	return keys
}

// tabKeys gives each of some tabs its digit.
func (p *filePanel) tabKeys(tabs *kit.Control, chosen *int, count int) map[rune]func() {
	keys := map[rune]func(){}
	for tab := range count {
		keys['1'+rune(tab)] = func() {
			*chosen = tab
			tabs.Refresh()
			p.drawBody()
		}
	}
	return keys
}
