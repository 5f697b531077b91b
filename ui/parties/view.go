// Package parties shows the answer to an application, whether it has one party or several.
package parties

import (
	"slices"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/describe"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

// View is a result.View. Over it, an application of several parties has its one banner and a row of its parties.
type View struct {
	Content fyne.CanvasObject
	// OnParty, if set, is told the place of each party that is shown.
	OnParty func(place int)

	head, unchecked kit.Slot
	one             *result.View
	answer          *answer.Answer
	row             *Row
}

// NewView returns a view with no answer in it.
func NewView() *View {
	v := &View{head: kit.NewSlot(), unchecked: kit.NewSlot(), one: result.NewView()}
	v.Content = kit.Column(look.Near, v.head.Container, kit.Grow(1, v.one.Content, v.unchecked.Container))
	return v
}

// Set shows an answer, with any actions in its banner, and opens on the party who most needs attention.
// Nil leaves nothing of the last one.
func (v *View) Set(a *answer.Answer, actions ...fyne.CanvasObject) {
	v.answer, v.row = a, nil
	if a == nil || len(a.Parties) == 0 {
		v.head.Set()
		v.unchecked.Set()
		v.one.Set(a, actions...)
		return
	}
	v.row = NewRow(a.Parties, firstToShow(a), v.showParty)
	v.head.Set(kit.Column(look.Near, banner(a, actions), v.row.Content))
	v.showParty(v.row.Chosen())
}

// firstToShow is the leading party or, unless that one stops the application, a party that could not be checked.
func firstToShow(a *answer.Answer) int {
	unchecked := slices.IndexFunc(a.Parties, func(party answer.Answer) bool { return party.Error != "" })
	if unchecked >= 0 && a.Risk.Rank() < answer.High.Rank() {
		return unchecked
	}
	return answer.LeadParty(a.Parties)
}

// ShowParty shows the party at a place, if there is one.
func (v *View) ShowParty(place int) {
	if v.row != nil && place < len(v.answer.Parties) {
		v.row.choose(place)
	}
}

func (v *View) showParty(place int) {
	if v.OnParty != nil {
		v.OnParty(place)
	}
	party := &v.answer.Parties[place]
	if party.Error == "" {
		v.unchecked.Set()
		v.one.SetParty(party, v.answer.NextStep)
		return
	}
	v.one.Set(nil)
	v.unchecked.Set(kit.Panel(kit.Empty(look.Caution, look.IconCaution, words.Capital(party.Who())+" was not checked",
		words.Capital(kit.Reworded(party.Error))+".")))
}

// Key goes to another party for the left and right arrows, and is otherwise that of result.View.
func (v *View) Key(key fyne.KeyName) {
	if v.row == nil || !v.row.Step(key) {
		v.one.Key(key)
	}
}

// banner says the application's one risk and next step. Each party's flags are in their own banner.
func banner(a *answer.Answer, actions []fyne.CanvasObject) fyne.CanvasObject {
	sign := signOf(a)
	wash := sign.Tone.Wash
	sign.Tone = look.Tone{Ink: look.OnSolid, Wash: sign.Tone.Ink}
	title := kit.Paragraph("One application, "+words.Number(len(a.Parties))+" parties", look.Heading)
	top := kit.Row(look.Near, append([]fyne.CanvasObject{sign.Badge(), kit.Grow(1, title)}, actions...)...)
	step := describe.NextStep(a)
	if a.Error != "" {
		step = words.Capital(a.Error) + "."
	}
	lines := []fyne.CanvasObject{top, kit.Paragraph(words.JoinWith(" ", step, describe.Case(a)), look.Body)}
	return kit.Tinted(wash, kit.Pad(look.Margin, look.Near, kit.Column(look.Tight, lines...)))
}

func signOf(a *answer.Answer) result.Sign {
	if a.Error != "" {
		return result.Sign{Word: "Not checked", Icon: look.IconCaution, Tone: look.Caution}
	}
	return result.AnswerSign(a)
}
