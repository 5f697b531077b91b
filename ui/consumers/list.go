package consumers

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app/rights/calendar"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

// The lists of disputes that can be chosen.
const (
	due = iota
	everyDispute
)

// workList lists the disputes or, after a search, the consumers who were found.
type workList struct {
	session *session.Session
	// onChosen gets the zero subject when nobody is chosen.
	onChosen func(subject)

	job   session.Job
	which int
	// sought is the text that was last searched for, or empty while disputes are listed.
	sought string
	listing

	content                fyne.CanvasObject
	search                 *kit.TextBox
	rows                   *kit.List
	tally, message, footer kit.Slot
}

func newWorkList(s *session.Session, onChosen func(subject)) *workList {
	const rowHeight = 66
	l := &workList{session: s, onChosen: onChosen, tally: kit.NewSlot(), message: kit.NewSlot(), footer: kit.NewSlot()}
	l.search = kit.NewTextBox("Name and birth date, SSN or phone")
	// Every search is audited, so it waits for Enter.
	l.search.OnSubmitted = func(text string) { l.find(strings.TrimSpace(text)) }
	l.rows = kit.NewList(rowHeight,
		func(place int) fyne.CanvasObject { return row(&l.entries[place]) },
		func(place int) { onChosen(l.entries[place].subject) })
	lists := kit.Segments([]string{"Due", "All disputes"}, &l.which, l.startOver)
	title := kit.Sized(0, 22, kit.Header("Consumers", l.tally.Container))
	head := kit.Pad(look.Near+2, look.Near+2, kit.Column(look.Near, title, l.search, kit.Row(0, lists)))
	l.content = kit.Panel(kit.Column(0, head, kit.Rule(), kit.Grow(1, l.rows, l.message.Container), l.footer.Container))
	return l
}

func (l *workList) focus() { kit.Focus(l.search) }

func (l *workList) key(key fyne.KeyName) (handled bool) {
	if key == fyne.KeyEscape {
		l.startOver()
		l.focus()
		return true
	}
	return l.rows.Step(key)
}

// startOver lists the disputes, with nobody's file open.
func (l *workList) startOver() {
	l.search.Replace("")
	l.find("")
}

func (l *workList) showDue() {
	l.which = due
	l.content.Refresh()
	l.startOver()
}

func (l *workList) find(text string) {
	l.sought, l.listing = text, listing{}
	l.rows.Reset(0)
	l.onChosen(subject{})
	l.read(func() {
		// To open one of several would log a look at a stranger's file.
		people := slices.DeleteFunc(slices.Clone(l.entries), func(e entry) bool { return e.person == nil })
		if len(people) == 1 || text != "" && len(l.entries) == 1 {
			l.rows.Select(0)
		}
	})
}

// refresh reads the same list again. The file that is open stays so, even if it has left the list.
func (l *workList) refresh() { l.read(func() {}) }

func (l *workList) read(then func()) {
	text, pending := l.sought, l.which == due
	session.Run(l.session, &l.job, func(ctx context.Context, desk screenDesk) (listing, error) {
		return list(ctx, desk, text, pending)
	}, func(listed listing, err error) {
		var chosen subject
		if l.rows.Chosen >= 0 {
			chosen = l.entries[l.rows.Chosen].subject
		}
		if err != nil {
			listed = listing{}
		}
		l.listing = listed
		l.rows.Keep(len(l.entries), slices.IndexFunc(l.entries, func(e entry) bool { return e.subject == chosen }))
		l.drawMessages(err)
		l.drawTally()
		then()
	})
}

func (l *workList) drawMessages(err error) {
	switch {
	case err != nil:
		l.message.Set(kit.Trouble("Nothing can be listed", err))
	case len(l.entries) > 0:
		l.message.Set()
	case l.sought != "":
		const tryMore = "Try their SSN, a former name or an earlier address before you say that there is no file."
		advice := strings.TrimSpace(l.advice + " " + tryMore)
		l.message.Set(kit.Empty(look.Neutral, look.IconSearch, "Nobody was found", advice))
	case l.which == due:
		l.message.Set(kit.Empty(look.Good, look.IconDone, "Nothing is due", "No dispute needs any work."))
	default:
		l.message.Set(kit.Empty(look.Neutral, look.IconInbox, "No disputes yet", "Find a consumer to open one."))
	}
	if l.sought == "" {
		l.footer.Set()
		return
	}
	advice := "Esc returns to the disputes."
	if len(l.entries) > 0 {
		advice = cmp.Or(l.advice, advice)
	}
	l.footer.Set(kit.Pad(look.Near+2, look.Near, kit.Paragraph(advice, look.Caption)))
}

func (l *workList) drawTally() {
	late := 0
	for _, e := range l.entries {
		if e.disputed != nil && e.disputed.Overdue {
			late++
		}
	}
	switch {
	case l.sought != "" || len(l.entries) == 0:
		l.tally.Set()
	case late > 0:
		l.tally.Set(kit.Badge(words.Number(late)+" overdue", look.IconWarning, look.Danger))
	default:
		l.tally.Set(kit.Centre(kit.NewText(words.Count(len(l.entries), "dispute"), look.Caption)))
	}
}

func row(e *entry) fyne.CanvasObject {
	lines := func(name string, sign fyne.CanvasObject, middle, last string) fyne.CanvasObject {
		return kit.Pad(look.Near+2, look.Near-2, kit.Column(0,
			kit.Sized(0, 22, kit.Row(look.Tight, kit.Grow(1, kit.NewText(name, look.Strong)), sign)),
			kit.Sized(1, 0, kit.NewText(middle, look.Caption.In(look.Ink))),
			kit.Sized(1, 0, kit.NewText(last, look.Caption))))
	}
	if p := e.person; p != nil {
		count := kit.NewText(words.Count(len(p.Records), "record"), look.Caption)
		return lines(p.Name, count, words.Join(words.ShortDate(p.Born), p.TaxID), p.Address)
	}
	d := e.disputed
	sign := dueSign(d.Due, calendar.Today()).Badge()
	if d.Due == "" {
		return lines(d.Name, sign, d.State.Words(), words.Join("Received "+shortDay(d.Received), d.Record.Source))
	}
	return lines(d.Name, sign, d.Next.Words(), words.Join("By "+shortDay(d.Due), d.Record.Source))
}
