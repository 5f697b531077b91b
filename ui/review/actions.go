package review

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/check/whynot"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/printing"
	"namesake/ui/result"
	"namesake/ui/session"
)

// workable returns the case in hand, unless there is none or it can only be read.
func (p *filePanel) workable() *queue.Case {
	if p.readOnly() {
		return nil
	}
	return p.hand.file.Case
}

func (p *filePanel) caseButtons() []fyne.CanvasObject {
	pdf := kit.Button(kit.Secondary, "PDF", "P", p.print)
	c := p.workable()
	if c == nil {
		return []fyne.CanvasObject{pdf}
	}
	note := kit.Button(kit.Secondary, "Note", "N", p.note)
	if c.State == queue.Closed {
		return []fyne.CanvasObject{note, pdf, kit.Button(kit.Secondary, "Reopen", "C", p.closeOrReopen)}
	}
	take := kit.Button(kit.Secondary, map[queue.State]string{queue.Open: "Take", queue.Taken: "Hand over"}[c.State], "T", p.take)
	return []fyne.CanvasObject{take, note, pdf, kit.Button(kit.Primary, "Close", "C", p.closeOrReopen)}
}

// changeWithNote asks for a note, and then makes the change that stands at that moment.
func (p *filePanel) changeWithNote(prompt kit.Prompt, change func() queue.Change) {
	prompt.Submit = func(note string, done func(error)) {
		if p.hand.file == nil || p.hand.file.Case == nil {
			done(queue.ErrUnknown)
			return
		}
		asked := change()
		asked.Note = note
		// After a conflict the case has been read again, so a second try is a knowing one.
		p.hand.change(p.hand.file.Case, asked, func(err error) {
			done(err)
			if err == nil && asked.Action == queue.Close {
				p.closed()
			}
		})
	}
	prompt.Show()
}

func (p *filePanel) take() {
	switch c := p.workable(); {
	case c == nil:
	case c.State == queue.Open:
		p.hand.change(c, queue.Change{Action: queue.Take}, p.report)
	case c.State == queue.Taken:
		chosen := 0
		p.changeWithNote(kit.Prompt{
			Title: "Hand the case over", Detail: c.Standing() + ".", Label: "Note, if any", Action: "Hand over",
			Choices: []string{"Back to the queue", "To me"}, Chosen: &chosen,
		}, func() queue.Change { return queue.Change{Action: []queue.Action{queue.Release, queue.Take}[chosen]} })
	}
}

func (p *filePanel) note() {
	if p.workable() != nil {
		p.changeWithNote(kit.Prompt{Title: "Add a note", Detail: "Only investigators see it.", Label: "Note", Action: "Add"},
			func() queue.Change { return queue.Change{Action: queue.Note} })
	}
}

func (p *filePanel) closeOrReopen() {
	c := p.workable()
	if c == nil {
		return
	}
	if c.State == queue.Closed {
		p.changeWithNote(kit.Prompt{Title: "Reopen the case", Detail: "It goes back to the queue.", Label: "Note, if any", Action: "Reopen"},
			func() queue.Change { return queue.Change{Action: queue.Reopen} })
		return
	}
	// It starts on the outcome that does least harm if Enter is pressed too soon.
	chosen, outcomes := slices.Index(answer.Outcomes, answer.AskForID), []string{}
	for _, outcome := range answer.Outcomes {
		outcomes = append(outcomes, outcome.String())
	}
	p.changeWithNote(kit.Prompt{
		Title: "Close the case", Label: "Message for the officer, if any", Action: "Close the case", Choices: outcomes, Chosen: &chosen,
		Detail: "An officer who referred it sees the outcome and, unless they use the service, the message.",
	}, func() queue.Change { return queue.Change{Action: queue.Close, Outcome: answer.Outcomes[chosen]} })
}

// rule asks for a note, and makes a decision.
func (p *filePanel) rule(title, detail string, request decision.Request) {
	subject := p.shown
	kit.Prompt{Title: title, Detail: detail, Label: "Why, for the record", Action: "Decide", Submit: func(note string, done func(error)) {
		request.Note = note
		if p.hand.file != nil && p.shown == subject {
			request.Seen = p.hand.file.Seen() // which holds more after a conflict
		}
		p.hand.decide(request, done)
	}}.Show()
}

func (p *filePanel) undoLatest() {
	if d := p.hand.latest(); d != nil && !p.readOnly() {
		p.undo(d)
	}
}

// undo asks first, unless the decision was made just now.
func (p *filePanel) undo(d *decision.Decision) {
	if p.hand.said == "Decided: "+d.String() {
		p.hand.undo(d.ID, p.report)
		return
	}
	var hide func()
	confirm := kit.Button(kit.Primary, "Undo it", "Enter", func() {
		hide()
		p.hand.undo(d.ID, p.report)
	})
	hide = kit.Dialog("Undo this decision?", kit.DialogWidth, kit.Paragraph(d.String(), look.Body),
		kit.Row(look.Near, kit.Grow(1, kit.Paragraph("Made by "+d.By+" on "+d.Day()+". "+d.Note, look.Quiet)), confirm))
	kit.Focus(confirm)
}

func (p *filePanel) print() {
	subject := p.shown
	printing.Ask(p.hand.session, p.hand.file.ID(), func(ctx context.Context, desk screenDesk) (*dossier.Dossier, error) {
		return desk.Dossier(ctx, subject)
	})
}

func (p *filePanel) revealOf(subject dossier.Subject, show func(whole string)) {
	shown := p.shown
	session.Run(p.hand.session, new(session.Job), func(ctx context.Context, desk screenDesk) (string, error) {
		return desk.Reveal(ctx, subject)
	}, func(whole string, err error) {
		p.report(err)
		if err == nil && p.shown == shown && p.hand.file != nil {
			show(whole)
		}
	})
}

func (p *filePanel) hasMaskedTaxID() bool {
	return p.hand.file.Identity.TaxID != "" && p.revealed == ""
}

// reveal shows the subject's tax ID, and any that were typed into notes or other boxes.
func (p *filePanel) reveal() {
	if p.hasMaskedTaxID() {
		p.revealOf(p.shown, func(whole string) {
			p.revealed = whole
			p.head.Set(p.header())
		})
	}
	if p.hand.file.Masked {
		p.hand.read(screenDesk.RevealDossier)
	}
}

// whyNot needs the whole tax ID to check again, so it is audited as a reveal.
func (p *filePanel) whyNot() {
	subject, applicant := p.shown, record.Applicant{Identity: p.hand.file.Identity}
	if in := p.hand.file.Inquiry; in != nil {
		applicant.Bank = in.Bank
	}
	kit.Prompt{
		Title: "Why not this record?", Detail: "Name a record that you expected, and see which step lost it.", Label: "Its source and ID, such as BANK03/R12", Action: "Explain",
		Submit: func(named string, done func(error)) {
			session.Run(p.hand.session, new(session.Job), func(ctx context.Context, desk screenDesk) (_ whynot.Finding, err error) {
				applicant := applicant
				if applicant.TaxID != "" {
					applicant.TaxID, err = desk.Reveal(ctx, subject)
					if err != nil {
						return whynot.Finding{}, err
					}
				}
				return whynot.AskNamed(named, func(ref record.Ref) (whynot.Finding, error) {
					return desk.WhyNot(ctx, applicant, ref, check.Options{})
				})
			}, func(finding whynot.Finding, err error) {
				done(err)
				if err == nil {
					showFinding(&finding)
				}
			})
		},
	}.Show()
}

func showFinding(finding *whynot.Finding) {
	content := []fyne.CanvasObject{kit.Paragraph(finding.Reason, look.Lead)}
	if finding.Candidate != nil {
		content = append(content, result.Breakdown(finding.Candidate))
	}
	kit.LongDialog("Record "+finding.Record.String(), 720, kit.Column(look.Gap, content...))
}
