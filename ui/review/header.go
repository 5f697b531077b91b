package review

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/people/rings"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

func (p *filePanel) header() fyne.CanvasObject {
	if p.ring != nil {
		return p.ringHeader()
	}
	file, a := p.current.file, p.answer()
	lines := []fyne.CanvasObject{p.withReveal(kit.Column(0,
		kit.NewText(p.current.file.Particulars(p.revealed), look.Body).Lines(2),
		kit.NewText(circumstances(file, a), look.Caption).Lines(2)))}
	if c := file.Case; c != nil && c.Referred && c.Last(queue.Refer).Note != "" {
		referral := c.Last(queue.Refer)
		lines = append(lines, kit.NewText(referral.By+" wrote: "+referral.Note, look.Caption.In(look.Ink)).Lines(2))
	}
	lines = append(lines, p.escalationNotes()...)
	if r := file.Ring; r != nil {
		said := "This application is in a ring: " + words.Join(r.Title(), r.Standing())
		lines = append(lines, result.Note(ringSign, said, kit.Button(kit.Plain, "Go to the ring", "G", p.goToRing)))
	}
	for _, link := range file.CorrectionLinks() {
		label := result.Sign{Word: "Correction", Icon: look.IconInfo, Tone: look.Info}
		open := func() { p.current.open(dossier.Subject{ID: link.Inquiry}) }
		lines = append(lines, result.Note(label, link.Says, kit.Button(kit.Plain, "Open the other check", "", open)))
	}
	sign := result.AnswerSign(a)
	if c := file.Case; c != nil && c.Alert != nil {
		sign = alertSign(c.Alert)
		label := result.Sign{Word: "Alert", Icon: sign.Icon, Tone: sign.Tone}
		lines = append(lines, result.Note(label, strings.Join(c.AlertStory(), " ")))
	}
	lines = slices.Concat(lines, result.Notes(a), p.hiddenHitNote(a))
	return p.withParties(p.banner(sign, file.Name(), lines...))
}

func (p *filePanel) ringHeader() fyne.CanvasObject {
	r, sign := p.ring, ringSign
	if r.Outcome == answer.Cleared {
		sign = standingSign(r)
	}
	fact := func(share float32, label, value string) fyne.CanvasObject {
		said := kit.Column(0, kit.NewText(label, look.Label), kit.NewText(value, look.Body).Lines(2))
		return kit.Grow(share, kit.Fill(look.Card, look.ControlRadius), kit.Pad(look.Near+2, look.Near-2, said))
	}
	standing := r.Standing()
	if r.Case == "" && !p.isMembers() {
		standing = "Its case has yet to be opened"
	}
	facts := kit.Panes(look.Tight, fact(5, "At stake", r.AtStake()),
		fact(4, words.Count(len(r.Banks), "bank"), banksOf(r)), fact(2, "Standing", standing))
	reason := r.Reason
	if p.isMembers() {
		reason += " " + rings.OwnBankOnly
	}
	return p.banner(sign, r.Title(), p.withReveal(kit.NewText(reason, look.Body).Lines(3)), facts)
}

// banner puts some lines under a sign, a name and the case's buttons.
func (p *filePanel) banner(sign result.Sign, name string, lines ...fyne.CanvasObject) fyne.CanvasObject {
	wash := sign.Tone.Wash
	sign.Tone = look.Tone{Ink: look.OnSolid, Wash: sign.Tone.Ink}
	title := kit.Row(look.Near, sign.Badge(), kit.Flex(180, 1, kit.NewText(name, look.Title).Lines(2)))
	buttons := append(p.escalateButtons(), p.caseButtons()...)
	top := kit.Flow(look.Near, kit.Flex(title.MinSize().Width, 1, title), kit.Row(look.Near, buttons...))
	lines = slices.Concat([]fyne.CanvasObject{top}, lines, p.proposalNotes(), p.caseworkLines())
	return kit.Tinted(wash, kit.Pad(look.Gap+2, look.Near+2, kit.Column(look.Near-2, lines...)))
}

func (p *filePanel) withReveal(about fyne.CanvasObject) fyne.CanvasObject {
	if p.mayReveal() && (p.hasMaskedTaxID() || p.current.file.Masked) {
		return kit.Row(look.Near, kit.Grow(1, about), kit.Button(kit.Plain, "Reveal tax ID", "R", p.reveal))
	}
	return about
}

func circumstances(file *dossier.Dossier, a *answer.Answer) string {
	standing := ""
	if file.Case != nil {
		standing = words.Join("case "+answer.CaseNumber(file.Case.ID), file.Case.Standing())
		if referral := file.Case.Last(queue.Refer); referral != nil {
			standing = words.Join(standing, "referred by "+referral.By)
		}
	}
	if file.Gone {
		return words.Join(standing, file.WhatIsGone())
	}
	in := file.Inquiry
	if in == nil {
		return words.Join("Record "+file.Record.String(), standing)
	}
	where := strings.TrimSpace(in.Bank + " " + in.Branch)
	return words.Join(result.Headline(a), "applied "+words.Moment(in.At), where, standing,
		file.BankOutcome())
}
