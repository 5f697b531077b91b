package result

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/matching/answer"
	"namesake/matching/describe"
	"namesake/matching/risk"
	"namesake/matching/rules"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// The keys that open and close what a View keeps folded away.
const (
	ArithmeticKey = fyne.KeyF2
	OthersKey     = fyne.KeyF3
)

// View is a whole answer on one page: the banner, then whoever may be the applicant, then a line for other people.
type View struct {
	Content fyne.CanvasObject

	scroll *container.Scroll
	page   kit.Slot
	// Either is nil where the answer has nobody for it.
	chooser *chooser
	others  *fold
}

// NewView returns a view with no answer in it.
func NewView() *View {
	v := &View{page: kit.NewSlot()}
	v.scroll = kit.Scroll(kit.Layers(v.page.Container))
	v.Content = v.scroll
	return v
}

// Set shows an answer, with any actions in its banner. Nil leaves nothing of the last one.
func (v *View) Set(a *answer.Answer, actions ...fyne.CanvasObject) {
	v.chooser, v.others = nil, nil
	v.scroll.ScrollToTop()
	if a == nil {
		v.page.Set()
		return
	}
	v.page.Set(kit.Column(look.Gap, Banner(a, actions...), kit.Grow(1, v.body(a))))
}

func (v *View) body(a *answer.Answer) fyne.CanvasObject {
	possible, others := describe.People(a)
	var parts []fyne.CanvasObject
	if choices := choicesOf(a.Watchlist.Hits, possible); len(choices) > 0 {
		v.chooser = newChooser(choices)
		parts = append(parts, v.chooser.Content)
	} else {
		parts = append(parts, kit.Grow(1, nobody(a)))
	}
	if len(others) > 0 {
		v.others = newFold(describe.Others(others), OthersKey, func() fyne.CanvasObject { return otherPeople(others) })
		parts = append(parts, kit.Rule(), v.others.Content)
	}
	took := fmt.Sprintf("Checked in %.1f ms", a.Timings.Total)
	if a.Rules != rules.Default {
		took += " under the " + a.Rules + " rules"
	}
	parts = append(parts, kit.NewText(took, look.Caption.In(look.Faint)).Right())
	return kit.Panel(kit.Pad(look.Margin, look.Gap, kit.Column(look.Near, parts...)))
}

func choicesOf(hits []answer.Hit, possible []*answer.Candidate) (choices []choice) {
	for i := range hits {
		hit := &hits[i]
		detail := func() (fyne.CanvasObject, *fold) { return hitDetail(hit, ArithmeticKey) }
		choices = append(choices, choice{hitSign(hit), hit.Name, answer.Score(hit.Score, answer.Points), detail})
	}
	for _, c := range possible {
		detail := func() (fyne.CanvasObject, *fold) { return candidateDetail(c, time.Now()) }
		choices = append(choices, choice{VerdictSign(c.Verdict), c.Title(), answer.Score(c.Score, c.Unit), detail})
	}
	return choices
}

func nobody(a *answer.Answer) fyne.CanvasObject {
	switch {
	case risk.IsWithheld(a):
		return kit.Empty(look.Caution, look.IconStop, "Nothing on file is shown",
			"This protects other banks' customers from guessing. It says nothing about the applicant.")
	case risk.IsFrozen(a):
		return kit.Empty(look.Caution, look.IconStop, "Nothing on file is shown",
			"A security freeze keeps a file from banks until its owner lifts it. It says nothing against the applicant.")
	case a.Verdict == answer.TooBroad:
		return kit.Empty(look.Caution, look.IconSearch, "The search could not be completed",
			"Too many records share what was typed. Add a birth date, a tax ID or an address, and check again.")
	case describe.SearchFellShort(a):
		return kit.Empty(look.Caution, look.IconSearch, "The applicant may still be on file",
			"Nobody was found, but the check is incomplete.")
	}
	return kit.Empty(look.Neutral, look.IconSearch, "The search is complete",
		"Each value on the form was looked up, with its usual misspellings and nicknames.")
}

// Key chooses a hit or a candidate for the arrows, scrolls for Page Up and Page Down, and opens or closes a fold.
func (v *View) Key(key fyne.KeyName) {
	switch {
	case key == OthersKey:
		v.others.toggle()
	case v.chooser == nil:
	case key == ArithmeticKey:
		v.chooser.arithmetic.toggle()
	case key == fyne.KeyUp:
		v.chooser.choose(v.chooser.chosen - 1)
	case key == fyne.KeyDown:
		v.chooser.choose(v.chooser.chosen + 1)
	}
	kit.TurnPage(v.scroll, key)
}

// AsText writes an answer for the clipboard.
func AsText(a *answer.Answer) string { return describe.Text(a) }

// candidateDetail puts what matters first: the history, what differs, and then the rest.
func candidateDetail(c *answer.Candidate, today time.Time) (fyne.CanvasObject, *fold) {
	sections := []fyne.CanvasObject{candidateHead(c, look.Title)}
	if c.Withheld {
		return kit.Column(look.Gap, append(sections, fields(c), withheld(c))...), nil
	}
	if accounts := Accounts(c.Records, today); len(accounts) > 0 {
		sections = append(sections, TimeLine(describe.HistoryTitle, accounts, today))
	}
	compared, arithmetic := breakdown(c, ArithmeticKey)
	records := kit.Column(look.Tight, kit.Header(describe.RecordsTitle), Records(c.Records))
	return kit.Column(look.Gap, append(sections, compared, records)...), arithmetic
}

func candidateHead(c *answer.Candidate, style look.Type) fyne.CanvasObject {
	const leastForName = 200
	verdict := kit.Row(look.Near, VerdictSign(c.Verdict).Badge(), kit.NewText(describe.Likelihood(c), look.Quiet))
	name := kit.Flex(leastForName, 1, kit.NewText(c.Title(), style).Lines(2))
	return kit.Column(2, kit.RowOrStack(look.Near, name, verdict), kit.Paragraph(c.Reason.String(), look.Quiet))
}

// otherPeople shows why each is not the applicant, and nothing of their history.
func otherPeople(others []*answer.Candidate) fyne.CanvasObject {
	return kit.Paged(len(others), func(place int) fyne.CanvasObject {
		c := others[place]
		return kit.Pad(0, look.Near, kit.Column(look.Near, candidateHead(c, look.Heading), Breakdown(c)))
	})
}

// withheld stands in for the history and the records, for someone who may not see what is on file.
func withheld(c *answer.Candidate) fyne.CanvasObject {
	notice := kit.Notice(look.Neutral, look.IconShield,
		"What is on file stays with the consortium, so that no bank sees another's customers. Its staff can see it.")
	if len(c.Records) == 0 {
		return notice
	}
	ids := make([]string, len(c.Records))
	for i := range c.Records {
		ids[i] = c.Records[i].ID
	}
	own := kit.Column(look.Tight, kit.Header("Your bank's records"), kit.Paragraph(words.Join(ids...), look.Body))
	return kit.Column(look.Gap, own, notice)
}
