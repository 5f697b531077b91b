package result

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

const leastBodyHeight = 280

// View is a whole answer: the banner, over the candidates beside the chosen one's detail.
type View struct {
	Content    fyne.CanvasObject
	Candidates *Candidates

	banner, detail, body kit.Slot
	count, footnote      *kit.Text
	people               fyne.CanvasObject
	scroll               *container.Scroll

	// tabs switch between the hits and the people, for an answer that has hits.
	tabs    kit.Slot
	hits    *hitsPanel
	showing int
}

// NewView returns a view with no answer in it.
func NewView() *View {
	v := &View{banner: kit.NewSlot(), detail: kit.NewSlot(), body: kit.NewSlot(), tabs: kit.NewSlot(), hits: newHitsPanel(), showing: showingPeople}
	v.count, v.footnote = kit.NewText("", look.Caption), kit.Paragraph("", look.Caption)
	v.scroll = kit.Scroll(kit.Pad(look.Margin, look.Gap, v.detail.Container))
	v.Candidates = NewCandidates(func(c *answer.Candidate) {
		v.scroll.Offset = fyne.Position{}
		v.detail.Set(Detail(c, time.Now()))
	})
	list := kit.Pad(look.Near-2, look.Near-2, kit.Column(look.Tight,
		kit.Pad(look.Near+2, look.Near-2, kit.Header("Candidates", v.count)),
		kit.Grow(1, v.Candidates.List),
		kit.Pad(look.Near+2, look.Tight, v.footnote)))
	v.people = kit.Panel(kit.Panes(0, kit.Flex(190, 1, list), kit.Rule(), kit.Flex(500, 4.5, kit.Pad(0, 1, v.scroll))))
	// This scrolls only where a great many flags leave the candidates no room.
	v.Content = kit.Scroll(kit.Column(look.Gap, v.banner.Container, v.tabs.Container,
		kit.Grow(1, kit.Sized(0, leastBodyHeight), v.body.Container)))
	return v
}

// Set shows an answer, with any actions in its banner. Nil leaves nothing of the last one.
func (v *View) Set(a *answer.Answer, actions ...fyne.CanvasObject) {
	v.detail.Set()
	v.tabs.Set()
	v.showing = showingPeople
	if a == nil {
		v.hits.set(nil)
		v.banner.Set()
		v.body.Set()
		v.Candidates.Set(nil)
		return
	}
	v.banner.Set(Banner(a, actions...))
	v.count.Set(words.Number(len(a.Candidates)), look.Caption)
	v.footnote.Set(words.Join(words.Capital(a.Rules)+" rules", fmt.Sprintf("%.1f ms", a.Timings.Total)), look.Caption)
	if len(a.Watchlist.Hits) > 0 {
		v.showHits(a, v.onFile(a))
	} else {
		v.body.Set(v.onFile(a))
	}
	v.hits.set(a.Watchlist.Hits)
	v.Candidates.Set(a.Candidates)
}

func (v *View) onFile(a *answer.Answer) fyne.CanvasObject {
	switch {
	case len(a.Candidates) > 0:
		return v.people
	case a.Verdict == answer.TooBroad:
		return kit.Panel(kit.Empty(look.Caution, look.IconSearch, "Nobody was compared",
			"Too many records share what was typed. Add a birth date, a tax ID or an address, and check again."))
	default:
		return kit.Panel(kit.Empty(look.Neutral, look.IconSearch, "Nobody on file resembles this applicant",
			"Each value on the form was looked up, with its usual misspellings and nicknames."))
	}
}

// Key moves among the candidates for the arrows, and scrolls the detail for Page Up and Page Down.
func (v *View) Key(key fyne.KeyName) {
	if v.showing == showingHits {
		v.hits.key(key)
		return
	}
	v.Candidates.Step(key)
	kit.TurnPage(v.scroll, key)
}

// Detail is all that is known of a candidate: the reason, the breakdown, the accounts and the records.
func Detail(c *answer.Candidate, today time.Time) fyne.CanvasObject {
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
