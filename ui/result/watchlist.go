package result

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// screeningLine says which lists were screened, and stands out where none was.
func screeningLine(s answer.Screening) fyne.CanvasObject {
	icon, colour := look.IconShield, look.Muted
	if s.Status != answer.NoHit && s.Status != answer.HasHits {
		icon, colour = look.IconCaution, look.Amber
	}
	return kit.Row(look.Near-2, kit.Icon(icon, 15, colour), kit.Grow(1, kit.Paragraph(s.String(), look.Caption.In(colour))))
}

// hitsPanel is the watchlist entries that an applicant may be, beside the chosen one's detail.
type hitsPanel struct {
	content fyne.CanvasObject
	list    *kit.List
	detail  kit.Slot
	scroll  *container.Scroll
	hits    []answer.Hit
}

func newHitsPanel() *hitsPanel {
	const rowHeight = 82
	p := &hitsPanel{detail: kit.NewSlot()}
	p.scroll = kit.Scroll(kit.Pad(look.Margin, look.Gap, p.detail.Container))
	p.list = kit.NewList(rowHeight, func(place int) fyne.CanvasObject { return HitRow(&p.hits[place]) }, func(place int) {
		p.scroll.Offset = fyne.Position{}
		p.detail.Set(HitDetail(&p.hits[place]))
	})
	list := kit.Pad(look.Near-2, look.Near-2, kit.Column(0, kit.Grow(1, p.list)))
	p.content = kit.Panel(kit.Panes(0, kit.Flex(190, 1, list), kit.Rule(), kit.Flex(500, 4.5, kit.Pad(0, 1, p.scroll))))
	return p
}

func (p *hitsPanel) set(hits []answer.Hit) {
	p.hits = hits
	p.detail.Set()
	p.list.Reset(len(hits))
	p.list.Select(0)
}

func (p *hitsPanel) key(key fyne.KeyName) {
	p.list.Step(key)
	kit.TurnPage(p.scroll, key)
}

// HitRow is a hit in a list.
func HitRow(hit *answer.Hit) fyne.CanvasObject {
	name, sign := look.Lead, RiskSign(answer.Hold)
	name.Bold, sign.Word = true, "Hit"
	if hit.Decision != nil {
		sign = Sign{"Cleared", look.IconDifferent, look.Neutral}
	}
	return kit.Pad(look.Near+2, look.Near+1, kit.Column(2,
		kit.Row(look.Near, sign.Badge(), kit.Grow(1), kit.NewText(answer.Score(hit.Score, answer.Points), look.Strong)),
		kit.Grow(1),
		kit.Sized(1, 0, kit.NewText(hit.Name, name)),
		kit.Sized(1, 0, kit.NewText(words.Join(hit.List, strings.Join(hit.Programmes, ", ")), look.Caption))))
}

// HitDetail is all that is known of a hit: where it is listed, the breakdown, and what the list says of it.
func HitDetail(hit *answer.Hit) fyne.CanvasObject {
	sections := []fyne.CanvasObject{kit.Column(look.Near-2,
		kit.Column(0, kit.Paragraph(hit.Name, look.Title), kit.Paragraph(hit.Listing(), look.Quiet)),
		Breakdown(hit.Breakdown()))}
	for _, part := range [][2]string{{"Addresses", strings.Join(hit.Addresses, "; ")}, {"Remarks on the list", hit.Remarks}} {
		if part[1] != "" {
			sections = append(sections, kit.Column(look.Tight, kit.Header(part[0]), kit.Paragraph(part[1], look.Body)))
		}
	}
	return kit.Column(look.Margin, sections...)
}

// The two things that an answer with hits can show.
const (
	showingHits = iota
	showingPeople
)

// showHits puts the hits first, with a switch to what is on file.
func (v *View) showHits(a *answer.Answer, onFile fyne.CanvasObject) {
	v.showing = showingHits
	show := func() { v.body.Set([]fyne.CanvasObject{showingHits: v.hits.content, showingPeople: onFile}[v.showing]) }
	options := []string{fmt.Sprintf("Watchlist hits (%d)", len(a.Watchlist.Hits)), fmt.Sprintf("Candidates on file (%d)", len(a.Candidates))}
	v.tabs.Set(kit.Row(0, kit.Edged(kit.Segments(options, &v.showing, show)), kit.Grow(1)))
	show()
}
