package recent

import (
	"context"
	"slices"
	"strconv"
	"time"

	"fyne.io/fyne/v2"

	"namesake/app/check/recent"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/session"
)

const (
	pageLength = 100
	// A search waits for a pause in the typing.
	typingPause = 200 * time.Millisecond
)

// The lists that can be chosen.
const (
	mine = iota
	fromFiles
	wholeBank
)

// checkList is the search box, and the checks that it finds.
type checkList struct {
	session *session.Session
	// onChosen gets nil when no check is chosen.
	onChosen func(*recent.Check)

	job   session.Job
	which int
	page  recent.Page
	// chooseFirst says to open the first check of the page that is awaited.
	chooseFirst bool

	content         fyne.CanvasObject
	search          *kit.TextBox
	rows            *kit.List
	message, footer kit.Slot
}

func newCheckList(s *session.Session, onChosen func(*recent.Check)) *checkList {
	const rowHeight = 66
	l := &checkList{session: s, onChosen: onChosen, message: kit.NewSlot(), footer: kit.NewSlot()}
	l.search = kit.NewTextBox("Name, birth date, ID or last four")
	l.search.OnChanged = func(string) { l.find(typingPause) }
	l.rows = kit.NewList(rowHeight,
		func(place int) fyne.CanvasObject { return row(&l.page.Checks[place], l.which == wholeBank) },
		func(place int) { onChosen(&l.page.Checks[place]) })
	lists := kit.Segments([]string{"Mine", "Batches", "My bank"}, &l.which, func() { l.find(0) })
	head := kit.Pad(look.Near+2, look.Near+2,
		kit.Column(look.Near, kit.Header("Recent checks"), l.search, kit.Row(0, lists)))
	l.content = kit.Panel(kit.Column(0, head, kit.Rule(), kit.Grow(1, l.rows, l.message.Container), l.footer.Container))
	return l
}

func (l *checkList) focus() { kit.Focus(l.search) }

func (l *checkList) key(key fyne.KeyName) (handled bool) {
	switch {
	case key == fyne.KeyEscape:
		l.clearSearch()
	case l.job.Busy() && l.rows.Chosen < 0 && (kit.IsEnter(key) || key == fyne.KeyDown):
		l.chooseFirst = true
	case kit.IsEnter(key) && l.rows.Chosen < 0:
		l.rows.Step(fyne.KeyDown)
	default:
		return l.rows.Step(key)
	}
	return true
}

func (l *checkList) clearSearch() {
	if l.search.Text != "" {
		l.search.Replace("")
	}
	l.focus()
}

// startOver leaves nothing of another store on show.
func (l *checkList) startOver() {
	l.page = recent.Page{}
	l.rows.Reset(0)
	l.find(0)
}

// goTo opens the check with an ID, and finds it first if it is not in the list.
func (l *checkList) goTo(id string) {
	if place := l.placeOf(id); place >= 0 {
		l.rows.Select(place)
		return
	}
	l.search.Replace(id)
	l.chooseFirst = true
}

func (l *checkList) placeOf(id string) int {
	return slices.IndexFunc(l.page.Checks, func(c recent.Check) bool { return c.ID == id })
}

// find lists what is now asked for, after a pause.
func (l *checkList) find(pause time.Duration) {
	l.chooseFirst = false
	l.rows.Keep(len(l.page.Checks), -1)
	l.onChosen(nil)
	l.read(pause, recent.Query{Limit: pageLength}, func(page recent.Page) {
		l.page = page
		l.rows.Reset(len(page.Checks))
	})
}

// refresh reads the same checks again, with any new ones, and keeps the choice.
func (l *checkList) refresh() {
	l.read(0, recent.Query{Limit: max(pageLength, len(l.page.Checks))}, func(page recent.Page) {
		var chosen string
		if l.rows.Chosen >= 0 {
			chosen = l.page.Checks[l.rows.Chosen].ID
		}
		l.page = page
		l.rows.Keep(len(page.Checks), l.placeOf(chosen))
		if l.rows.Chosen >= 0 {
			l.onChosen(&l.page.Checks[l.rows.Chosen])
		} else {
			l.onChosen(nil)
		}
	})
}

func (l *checkList) showOlder() {
	l.read(0, recent.Query{Limit: pageLength, Before: l.page.Next}, func(page recent.Page) {
		page.Checks = append(l.page.Checks, page.Checks...)
		l.page = page
		l.rows.Keep(len(page.Checks), l.rows.Chosen)
	})
}

func (l *checkList) read(pause time.Duration, query recent.Query, take func(recent.Page)) {
	query.Text, query.Batches, query.Everyone = l.search.Text, l.which == fromFiles, l.which == wholeBank
	session.Run(l.session, &l.job, func(ctx context.Context, desk screenDesk) (recent.Page, error) {
		select {
		case <-time.After(pause):
			return desk.RecentChecks(ctx, query)
		case <-ctx.Done():
			return recent.Page{}, ctx.Err()
		}
	}, func(page recent.Page, err error) {
		if err != nil {
			l.page, page = recent.Page{}, recent.Page{}
			l.rows.Reset(0)
		}
		take(page)
		if l.chooseFirst && l.rows.Chosen < 0 {
			l.rows.Step(fyne.KeyDown)
		}
		l.chooseFirst = false
		l.drawMessages(err)
	})
}

func (l *checkList) drawMessages(err error) {
	days := strconv.Itoa(recent.Days) + " days"
	switch {
	case err != nil:
		l.message.Set(kit.Trouble("The checks cannot be listed", err))
	case len(l.page.Checks) > 0:
		l.message.Set()
	case l.page.Next != "":
		l.message.Set(kit.Empty(look.Neutral, look.IconSearch, "None found so far", "Older checks have yet to be searched."))
	case l.search.Text != "":
		l.message.Set(kit.Empty(look.Neutral, look.IconSearch, "No check was found",
			"This searches the last "+days+". Try fewer letters, or a birth date."))
	default:
		l.message.Set(kit.Empty(look.Neutral, look.IconClock, "No checks yet", "Each check is listed here for "+days+"."))
	}
	var footer []fyne.CanvasObject
	if l.page.Incomplete {
		footer = append(footer, kit.Paragraph("Some are missing, because too many were made in one minute.", look.Caption))
	}
	if l.page.Next != "" {
		footer = append(footer, kit.Button(kit.Plain, "Show older checks", "", l.showOlder))
	}
	if footer == nil {
		l.footer.Set()
	} else {
		l.footer.Set(kit.Pad(look.Near, look.Tight, kit.Column(0, footer...)))
	}
}

func row(c *recent.Check, withOfficer bool) fyne.CanvasObject {
	name, when := look.Strong, whenOf(c.At)
	if c.CorrectedBy != "" {
		name = look.Quiet
	}
	if withOfficer {
		when += " by " + c.Officer
	}
	remarks := c.Remarks()
	if c.Outcome != "" { // It has a place of its own.
		remarks = remarks[:len(remarks)-1]
	}
	if c.Case == "" && len(remarks) == 0 {
		remarks = []string{"No case"}
	}
	outcome := kit.NewText(c.Outcome.String(), look.Label.In(outcomeSign(c.Outcome).Tone.Ink))
	return kit.Pad(look.Near+2, look.Near-2, kit.Column(0,
		kit.Row(look.Tight, kit.Grow(1, kit.NewText(c.Name, name)), riskSign(c).Badge()),
		kit.Row(look.Near, kit.Grow(1, kit.NewText(when, look.Caption)), outcome),
		kit.Sized(1, 0, kit.NewText(words.Join(remarks...), look.Caption.In(look.Ink)))))
}

// riskSign is never green for an answer that left something unsettled, and is muted for a mistake.
func riskSign(c *recent.Check) result.Sign {
	sign := result.RiskSign(c.Risk)
	sign.Word = result.RiskInWords(c.Risk)
	if c.Pending != "" && (c.Risk == answer.None || c.Risk == answer.Low) {
		sign = result.Sign{Word: c.Pending, Icon: look.IconCaution, Tone: look.Caution}
	}
	if c.CorrectedBy != "" {
		sign.Tone = look.Neutral
	}
	return sign
}

func whenOf(at time.Time) string {
	switch now := time.Now(); words.Day(at.Local()) {
	case words.Day(now):
		return "Today, " + words.Clock(at.Local())
	case words.Day(now.AddDate(0, 0, -1)):
		return "Yesterday, " + words.Clock(at.Local())
	}
	return words.Moment(at.Local())
}
