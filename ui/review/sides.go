package review

import (
	"fmt"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

// layOut puts the list of sides next to the chosen one's detail. In a narrow pane, a drop-down stands for the list.
func (p *comparePane) layOut(buttons *fyne.Container) fyne.CanvasObject {
	const listWidth, detailWidth = 180, 540
	whyNot := func() fyne.CanvasObject {
		button := kit.Button(kit.Plain, "Why not?", "W", p.whyNot)
		p.current.session.Offer(button, app.Reveal.UseCase)
		return kit.Layers(button)
	}
	hint, whyNotBelow := kit.IfWide(kit.NewText("Left, Right: candidate", look.Caption).Right()), whyNot()
	buttons.Objects = append(buttons.Objects, kit.Grow(1, hint), whyNotBelow)

	p.dropDown = kit.NewSelect(nil, "", func(string) { p.browser.List.Select(p.dropDown.SelectedIndex()) })
	p.dropDown.PlaceHolder = "No candidates"
	above := kit.Pad(look.Near, look.Tight, kit.Row(look.Near, kit.Grow(1, p.dropDown), whyNot()))
	above.Hide()
	list := kit.Flex(listWidth, 1, kit.Panes(0,
		kit.Grow(1, kit.Pad(look.Near-2, look.Near-2, p.browser.List)), kit.Rule()))
	detail := kit.Flex(detailWidth, 6, kit.Pad(0, 1, p.browser.Scroll))
	whole := kit.Column(0,
		above, kit.Grow(1, kit.Panes(0, list, detail)), kit.Rule(), kit.Pad(look.Near, look.Near-2, buttons))
	return kit.Adapt(whole, func(room fyne.Size) {
		wide := room.Width >= listWidth+detailWidth
		kit.Show(above, !wide)
		kit.Show(list, wide)
		kit.Show(whyNotBelow, wide)
	})
}

// drawDropDown offers the sides, with one chosen unless its place is -1.
func (p *comparePane) drawDropDown(chosen int) {
	p.dropDown.Options, p.dropDown.Selected = nil, ""
	for i, s := range p.sides {
		p.dropDown.Options = append(p.dropDown.Options, fmt.Sprintf("%d of %d: %s", i+1, len(p.sides), s.summary()))
	}
	if chosen >= 0 {
		p.dropDown.Selected = p.dropDown.Options[chosen]
	}
	p.dropDown.Refresh()
}

func (s side) summary() string {
	if c := s.candidate; c != nil {
		return words.Join(result.VerdictSign(c.Verdict).Word, c.Title(), answer.Score(c.Score, c.Unit))
	}
	if s.hit.Decision != nil {
		return words.Join("Cleared", s.hit.Name, s.hit.List)
	}
	return words.Join("Hit", s.hit.Name, s.hit.List)
}
