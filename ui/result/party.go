package result

import (
	"strings"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/describe"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// SetParty shows the answer of one of several parties. Its banner is small, says whose it is, and leaves out the sign
// and any next step that the application's own has said.
func (v *View) SetParty(a *answer.Answer, said string) {
	v.Set(nil)
	lines := []fyne.CanvasObject{kit.Paragraph(words.Capital(a.Who())+": "+Headline(a), look.Strong)}
	if !strings.Contains(said, a.Who()+": "+a.NextStep) && !strings.HasSuffix(said, a.NextStep) {
		lines = append(lines, kit.Paragraph(describe.NextStep(a), look.Body))
	}
	lines = append(lines, notes(a, describe.Asks(a), describe.Say(a))...)
	lines = append(lines, footer(a)...)
	banner := kit.Tinted(AnswerSign(a).Tone.Wash, kit.Pad(look.Margin, look.Near, kit.Column(look.Tight, lines...)))
	v.page.Set(kit.Column(look.Near, banner, kit.Grow(1, v.body(a))))
}
