package review

import (
	"slices"
	"unicode"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

// comparePane puts the subject beside each watchlist hit and each candidate, to be ruled on.
type comparePane struct {
	*filePanel
	content  fyne.CanvasObject
	browser  *result.Browser
	dropDown *kit.Select

	rulings    map[answer.Ruling]*kit.Control
	undoButton *kit.Control
	// sides are the hits and then the candidates.
	sides []side
}

// side is a hit or a candidate.
type side struct {
	hit       *answer.Hit
	candidate *answer.Candidate
}

func (s side) refs() (refs []record.Ref) {
	if s.candidate != nil {
		for i := range s.candidate.Records {
			refs = append(refs, s.candidate.Records[i].Ref())
		}
	}
	return refs
}

// is reports whether two sides are one, though a decision has come between them.
func (s side) is(other side) bool {
	if s.hit != nil || other.hit != nil {
		return s.hit != nil && other.hit != nil && s.hit.EntryID == other.hit.EntryID
	}
	refs := other.refs()
	return len(refs) > 0 && slices.Contains(s.refs(), refs[0])
}

func newComparePane(file *filePanel) *comparePane {
	p := &comparePane{filePanel: file, rulings: map[answer.Ruling]*kit.Control{}}
	p.browser = result.NewBrowser(func(place int) fyne.CanvasObject {
		if s := p.sides[place]; s.hit != nil {
			return result.HitRow(s.hit)
		}
		return result.CandidateRow(p.sides[place].candidate)
	}, p.detail)
	buttons := kit.Flow(look.Near - 2)
	for _, ruling := range answer.RulingsOnPairs {
		key := string(unicode.ToUpper(keyOf(ruling)))
		p.rulings[ruling] = kit.Button(kit.Secondary, words.Capital(string(ruling)), key, func() { p.decide(ruling) })
		buttons.Objects = append(buttons.Objects, p.rulings[ruling])
	}
	p.undoButton = kit.Button(kit.Plain, "Undo", "Z", file.undoLatest)
	buttons.Objects = append(buttons.Objects, p.undoButton)
	for _, button := range buttons.Objects {
		file.current.session.Offer(button, app.ChangeCase.UseCase)
	}
	p.content = p.layOut(buttons)
	return p
}

// set shows an answer. Unless it is of a fresh subject, whoever was chosen stays so.
func (p *comparePane) set(a *answer.Answer, fresh bool) {
	var was []side
	if !fresh && p.browser.List.Chosen >= 0 {
		was = append(was, p.sides[p.browser.List.Chosen])
	}
	p.browser.Set(0, 0)
	p.sides = nil
	for _, hits := range [][]answer.Hit{a.Watchlist.Hits, a.Watchlist.Cleared} {
		for i := range hits {
			p.sides = append(p.sides, side{hit: &hits[i]})
		}
	}
	for i := range a.Candidates {
		p.sides = append(p.sides, side{candidate: &a.Candidates[i]})
	}
	p.undoButton.SetEnabled(p.current.latest() != nil && !p.readOnly())
	chosen := slices.IndexFunc(p.sides, func(s side) bool { return slices.ContainsFunc(was, s.is) })
	p.browser.Set(len(p.sides), max(0, chosen))
	if len(p.sides) == 0 {
		p.drawDropDown(-1)
		p.enableRulings()
		p.browser.ShowDetail(noSides(a))
	}
}

func noSides(a *answer.Answer) fyne.CanvasObject {
	switch {
	case risk.IsWithheld(a):
		return kit.Empty(look.Neutral, look.IconShield, "Nothing on file is shown",
			"This check was held for guessing, so only the consortium's staff can see whom it was about.")
	case risk.IsFrozen(a):
		return kit.Empty(look.Neutral, look.IconShield, "Nothing on file is shown",
			"A security freeze hides this person's file from banks.")
	}
	return kit.Empty(look.Neutral, look.IconSearch, "Nobody on file resembles this applicant",
		"Timeline shows their other applications, and Links shows who shares a phone, email or address.")
}

// allows reports whether a ruling can be made on the chosen side.
func (p *comparePane) allows(ruling answer.Ruling) bool {
	if p.browser.List.Chosen < 0 || p.readOnly() || p.asSeen || p.isLeftToStaff() {
		return false
	}
	s := p.sides[p.browser.List.Chosen]
	if s.hit != nil {
		return ruling == answer.RuledDifferent && s.hit.Decision == nil && p.current.file.CanBeRuledOn()
	}
	return p.mayRuleOnRecords() && len(p.current.file.Request(ruling, "", s.refs()...).Records) > 0
}

// mayRuleOnRecords is false for a member's record, since a ruling on two records changes every bank's answers.
func (p *comparePane) mayRuleOnRecords() bool {
	return !p.isMembers() || p.current.file.InquiryID() != "" && !p.isLeftToStaff()
}

func (p *comparePane) decide(ruling answer.Ruling) {
	if !p.allows(ruling) {
		return
	}
	if s := p.sides[p.browser.List.Chosen]; s.hit != nil {
		p.ruleOnHit(s.hit)
	} else {
		p.ruleOnRecords(ruling, s.candidate.Name, s.refs()...)
	}
}

func (p *comparePane) enableRulings() {
	for ruling, button := range p.rulings {
		button.SetEnabled(p.allows(ruling))
	}
}

func (p *comparePane) keys() map[rune]func() {
	keys := map[rune]func(){}
	for ruling, button := range p.rulings {
		keys[keyOf(ruling)] = button.OnPressed
	}
	return keys
}

func keyOf(ruling answer.Ruling) rune { return rune(ruling[0]) }

func (p *comparePane) detail(place int) fyne.CanvasObject {
	p.enableRulings()
	p.drawDropDown(place)
	s := p.sides[place]
	if s.hit != nil {
		return result.HitDetail(s.hit)
	}
	c := s.candidate
	records := kit.Paged(len(c.Records), func(place int) fyne.CanvasObject {
		r := &c.Records[place]
		return kit.Column(0, result.Record(r), p.recordButtons(r, len(c.Records) == 1))
	})
	head := kit.Column(0, kit.NewText(c.Title(), look.Heading).Lines(2), kit.Paragraph(c.Reason.String(), look.Quiet))
	sections := append([]fyne.CanvasObject{head}, p.scopeNote(c)...)
	sections = []fyne.CanvasObject{kit.Column(look.Tight, append(sections, result.Breakdown(c))...)}
	if len(c.Records) > 0 {
		title := "Records"
		if p.isMembers() {
			title = "Your bank's records"
		}
		sections = append(sections, kit.Column(look.Tight, kit.Header(title), records))
	}
	return kit.Column(look.Gap, sections...)
}

func (p *comparePane) recordButtons(r *answer.Record, alone bool) fyne.CanvasObject {
	file, subject := p.current.file, dossier.Subject{Record: r.Ref()}
	whole := kit.NewSlot()
	buttons := []fyne.CanvasObject{kit.Grow(1), whole.Container}
	add := func(offered bool, label string, pressed func()) {
		if offered {
			buttons = append(buttons, kit.Button(kit.Plain, label, "", pressed))
		}
	}
	add(r.TaxID != "" && !p.asSeen && p.mayReveal(), "Reveal", func() {
		p.revealOf(subject, func(taxID string) { whole.Set(kit.NewText(taxID, look.Strong)) })
	})
	rulable, other := !p.readOnly() && !p.asSeen, r.Ref() != file.Record
	add(rulable && r.Dispute == nil, "Dispute", func() {
		prompt := kit.Prompt{
			Title: "Dispute " + r.Ref().String(), Action: "Open the dispute", IfEmpty: needsReason,
			Detail: "This opens a consumer's dispute, as received today, and sends your note to the bank. " +
				"An agent works it on the Consumers screen, and should open any that arrived earlier.",
			Warning: "Unless the bank verifies the record within 30 days, it is deleted.",
		}
		p.rule(prompt, file.Request(answer.RuledDisputed, "", r.Ref()))
	})
	add(rulable && !p.isMembers() && r.Dispute != nil, "Lift the dispute", func() {
		kit.Choose("Lift the dispute?", "Do this only if the consumer has asked for it.", []kit.Option{{
			Name: "Lift it", Effect: "An open dispute is withdrawn, and the consumer's statement is removed.",
			Do: func() { p.current.undo(r.Dispute.ID, p.report) },
		}})
	})
	add(rulable && p.mayRuleOnRecords() && other && !alone, "Someone else's", func() {
		p.ruleOnRecords(answer.RuledDifferent, r.Title(), r.Ref())
	})
	add(other, "Open", func() { p.current.open(subject) })
	return kit.Flow(0, buttons...)
}
