package result

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// Browser is a list of candidates or hits, and the chosen one's detail.
type Browser struct {
	List   *kit.List
	Scroll *container.Scroll
	detail kit.Slot
}

// NewBrowser returns an empty browser. row and detail build what is shown of a place in the list.
func NewBrowser(row, detail func(place int) fyne.CanvasObject) *Browser {
	const rowHeight = 82
	b := &Browser{detail: kit.NewSlot()}
	b.Scroll = kit.Scroll(kit.Pad(look.Margin, look.Gap, b.detail.Container))
	b.List = kit.NewList(rowHeight, row, func(place int) { b.ShowDetail(detail(place)) })
	return b
}

// Set shows so many new rows, and chooses one.
func (b *Browser) Set(count, chosen int) {
	b.detail.Set()
	b.List.Reset(count)
	b.List.Select(chosen)
}

// ShowDetail replaces the detail, and shows it from the top.
func (b *Browser) ShowDetail(detail fyne.CanvasObject) {
	b.Scroll.Offset = fyne.Position{}
	b.detail.Set(detail)
}

// CandidateRow is a candidate in a list.
func CandidateRow(c *answer.Candidate) fyne.CanvasObject {
	ink, about := look.Ink, words.Count(len(c.Records), "record")
	switch {
	case c.Decision != nil:
		about = "Decided by " + c.Decision.By
	case c.Verdict == answer.Different && c.Rival != "":
		about = "Likely " + c.Rival
	case c.Withheld && len(c.Records) > 0:
		about = "Your bank's customer"
	case c.Withheld:
		about = ""
	}
	if c.Verdict == answer.Different {
		ink = look.Muted
	}
	return listRow(VerdictSign(c.Verdict), answer.Score(c.Score, c.Unit), c.Title(), about, ink)
}

// HitRow is a hit in a list.
func HitRow(hit *answer.Hit) fyne.CanvasObject {
	return listRow(hitSign(hit), answer.Score(hit.Score, answer.Points), hit.Name, hit.List, look.Ink)
}

func hitSign(hit *answer.Hit) Sign {
	if hit.Decision != nil {
		return Sign{"Cleared", look.IconDifferent, look.Neutral}
	}
	return Sign{"Hit", look.IconStop, look.Danger}
}

func listRow(sign Sign, score, name, about string, ink look.Colour) fyne.CanvasObject {
	return kit.Pad(look.Near+2, look.Near+1, kit.Column(2,
		kit.Row(look.Near, sign.Badge(), kit.Grow(1), kit.NewText(score, look.Strong.In(ink))),
		kit.Grow(1),
		kit.Sized(1, 0, kit.NewText(name, look.Strong.In(ink))),
		kit.Sized(1, 0, kit.NewText(about, look.Caption))))
}
