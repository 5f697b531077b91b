package result

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/risk"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

const leastBodyHeight = 280

// View is a whole answer: the banner, over the candidates or the watchlist's hits.
type View struct {
	Content fyne.CanvasObject

	answer *answer.Answer
	// tabs switch between the hits and the people, for an answer that has hits.
	banner, tabs, body kit.Slot
	count, footnote    *kit.Text
	// front is whichever of people and hits the keys move.
	people, hits, front    *Browser
	peoplePanel, hitsPanel fyne.CanvasObject
}

// NewView returns a view with no answer in it.
func NewView() *View {
	v := &View{banner: kit.NewSlot(), tabs: kit.NewSlot(), body: kit.NewSlot()}
	v.count, v.footnote = kit.NewText("", look.Caption), kit.Paragraph("", look.Caption)
	v.people = NewBrowser(
		func(place int) fyne.CanvasObject { return CandidateRow(&v.answer.Candidates[place]) },
		func(place int) fyne.CanvasObject { return detail(&v.answer.Candidates[place], time.Now()) })
	v.hits = NewBrowser(
		func(place int) fyne.CanvasObject { return HitRow(&v.answer.Watchlist.Hits[place]) },
		func(place int) fyne.CanvasObject { return HitDetail(&v.answer.Watchlist.Hits[place]) })
	v.peoplePanel = kit.Panel(v.people.Panes(kit.Pad(look.Near+2, look.Near-2, kit.Header("Candidates", v.count)),
		kit.Grow(1, v.people.List), kit.Pad(look.Near+2, look.Tight, v.footnote)))
	v.hitsPanel = kit.Panel(v.hits.Panes(kit.Grow(1, v.hits.List)))
	v.front = v.people
	// This scrolls only where a great many flags leave the candidates no room.
	v.Content = kit.Scroll(kit.Column(look.Gap, v.banner.Container, v.tabs.Container,
		kit.Grow(1, kit.Sized(0, leastBodyHeight), v.body.Container)))
	return v
}

// Set shows an answer, with any actions in its banner. Nil leaves nothing of the last one.
func (v *View) Set(a *answer.Answer, actions ...fyne.CanvasObject) {
	v.people.Set(0, 0)
	v.hits.Set(0, 0)
	v.tabs.Set()
	v.answer = a
	if a == nil {
		v.banner.Set()
		v.body.Set()
		return
	}
	v.banner.Set(banner(a, actions...))
	v.count.Set(words.Number(len(a.Candidates)), look.Caption)
	v.footnote.Set(words.Join(words.Capital(a.Rules)+" rules", fmt.Sprintf("%.1f ms", a.Timings.Total)), look.Caption)
	if len(a.Watchlist.Hits) == 0 {
		v.show(v.people)
	} else {
		v.tabs.Set(v.newTabs(a))
		v.show(v.hits)
	}
	v.hits.Set(len(a.Watchlist.Hits), 0)
	v.people.Set(len(a.Candidates), 0)
}

func (v *View) newTabs(a *answer.Answer) fyne.CanvasObject {
	browsers := []*Browser{v.hits, v.people}
	titles := []string{
		fmt.Sprintf("Watchlist hits (%d)", len(a.Watchlist.Hits)),
		fmt.Sprintf("Candidates on file (%d)", len(a.Candidates)),
	}
	var chosen int
	tabs := kit.Segments(titles, &chosen, func() { v.show(browsers[chosen]) })
	return kit.Row(0, kit.Edged(tabs), kit.Grow(1))
}

func (v *View) show(front *Browser) {
	v.front = front
	if front == v.hits {
		v.body.Set(v.hitsPanel)
	} else {
		v.body.Set(v.onFile(v.answer))
	}
}

func (v *View) onFile(a *answer.Answer) fyne.CanvasObject {
	switch {
	case len(a.Candidates) > 0:
		return v.peoplePanel
	case risk.IsWithheld(a):
		return kit.Panel(kit.Empty(look.Caution, look.IconStop, "Nothing on file is shown",
			"This protects other banks' customers from guessing. It says nothing about the applicant."))
	case a.Verdict == answer.TooBroad:
		return kit.Panel(kit.Empty(look.Caution, look.IconSearch, "Nobody was compared",
			"Too many records share what was typed. Add a birth date, a tax ID or an address, and check again."))
	case searchFellShort(a):
		return kit.Panel(kit.Empty(look.Caution, look.IconSearch, "The applicant may still be on file",
			"Nobody was found, but the check is incomplete."))
	default:
		return kit.Panel(kit.Empty(look.Neutral, look.IconSearch, "Nobody on file resembles this applicant",
			"Each value on the form was looked up, with its usual misspellings and nicknames."))
	}
}

// Key moves among the candidates for the arrows, and scrolls the detail for Page Up and Page Down.
func (v *View) Key(key fyne.KeyName) {
	v.front.List.Step(key)
	kit.TurnPage(v.front.Scroll, key)
}

// detail is all that is known of a candidate: the reason, the breakdown, the accounts and the records.
func detail(c *answer.Candidate, today time.Time) fyne.CanvasObject {
	head := kit.Column(0, kit.NewText(c.Title(), look.Title).Lines(2), kit.Paragraph(c.Reason.String(), look.Quiet))
	if c.Withheld {
		return kit.Column(look.Tight, head, agreement(c))
	}
	sections := []fyne.CanvasObject{kit.Column(look.Tight, head, Breakdown(c))}
	if accounts := Accounts(c.Records, today); len(accounts) > 0 {
		sections = append(sections, TimeLine("Accounts", accounts, today))
	}
	sections = append(sections, kit.Column(look.Tight, kit.Header("Records"), Records(c.Records)))
	return kit.Column(look.Gap, sections...)
}
