package review

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/matching/answer"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/printing"
)

// workable is notable, unless the case is left to the consortium's staff.
func (p *filePanel) workable() *queue.Case {
	if p.isLeftToStaff() {
		return nil
	}
	return p.notable()
}

// notable returns the case of what is on show, unless there is none or it can only be read.
func (p *filePanel) notable() *queue.Case {
	if p.readOnly() {
		return nil
	}
	return p.shownCase()
}

func (p *filePanel) caseButtons() []fyne.CanvasObject {
	pdf := kit.Button(kit.Secondary, "PDF", "P", p.print)
	c := p.notable()
	if c == nil {
		return []fyne.CanvasObject{pdf}
	}
	note := kit.Button(kit.Secondary, "Note", "N", p.note)
	if p.isLeftToStaff() {
		return []fyne.CanvasObject{note, pdf}
	}
	if c.State == queue.Closed {
		return []fyne.CanvasObject{note, pdf, kit.Button(kit.Secondary, "Reopen", "C", p.closeOrReopen)}
	}
	label := "Hand over"
	if c.State == queue.Open {
		label = "Take"
	}
	take := kit.Button(kit.Secondary, label, "T", p.take)
	return []fyne.CanvasObject{take, note, pdf, kit.Button(kit.Primary, "Close", "C", p.closeOrReopen)}
}

// changeShown changes the case as it is now on show. After a conflict that has been read again, so a second try is a
// knowing one.
func (p *filePanel) changeShown(change queue.Change, done func(error)) {
	if p.shownCase() == nil {
		done(queue.ErrUnknown)
		return
	}
	p.current.change(p.shownCase(), change, done)
}

// changeWithNote asks for a note, and then makes the change that stands at that moment.
func (p *filePanel) changeWithNote(prompt kit.Prompt, change func() queue.Change) {
	prompt.Submit = func(note string, done func(error)) {
		asked := change()
		asked.Note = note
		p.changeShown(asked, func(err error) {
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
		p.current.change(c, queue.Change{Action: queue.Take}, p.report)
	case c.State != queue.Closed:
		chosen := 0
		p.changeWithNote(kit.Prompt{
			Title: "Hand the case over", Detail: c.Standing() + ".", Label: "Note, if any", Action: "Hand over",
			Chosen: &chosen, Choices: []kit.Choice{
				{Name: "Back to the queue", Effect: "Any investigator may take it."},
				{Name: "To me", Effect: "Other investigators will see that you have taken it."},
			},
		}, func() queue.Change { return queue.Change{Action: []queue.Action{queue.Release, queue.Take}[chosen]} })
	}
}

// note keeps what was typed until it is saved, so that Esc and a look at the file lose nothing.
func (p *filePanel) note() {
	c := p.notable()
	if c == nil {
		return
	}
	kit.Prompt{
		Title: "Add a note", Label: "Note", Action: "Add", Lines: true, Text: p.drafts[c.ID],
		Detail:    "Officers do not see it. If you go back, N returns to what you have typed.",
		OnChanged: func(text string) { p.drafts[c.ID] = text },
		Submit: func(note string, done func(error)) {
			p.changeShown(queue.Change{Action: queue.Note, Note: note}, func(err error) {
				if err == nil {
					delete(p.drafts, c.ID)
				}
				done(err)
			})
		},
	}.Show()
}

func (p *filePanel) closeOrReopen() {
	c := p.workable()
	if c == nil {
		return
	}
	if c.State == queue.Closed {
		p.changeWithNote(kit.Prompt{
			Title: "Reopen the case", Detail: effectOfReopening(c), Label: "Note, if any", Action: "Reopen",
		}, func() queue.Change { return queue.Change{Action: queue.Reopen} })
		return
	}
	// It starts on the outcome that does least harm if Enter is pressed too soon.
	chosen := slices.Index(answer.Outcomes, answer.AskForID)
	var outcomes []kit.Choice
	for _, outcome := range answer.Outcomes {
		outcomes = append(outcomes, kit.Choice{Name: outcome.String(), Effect: effectsOfClosing(p.current.file)[outcome]})
	}
	p.changeWithNote(kit.Prompt{
		Title: "Close the case", Label: "Message for the officer, if any", Action: "Close the case",
		Choices: outcomes, Chosen: &chosen,
		Detail: p.whoSeesClosing(),
	}, func() queue.Change { return queue.Change{Action: queue.Close, Outcome: answer.Outcomes[chosen]} })
}

func (p *filePanel) undoLatest() {
	if d := p.current.latest(); d != nil && !p.readOnly() {
		p.undo(d)
	}
}

// undo asks first, unless the decision was made just now.
func (p *filePanel) undo(d *decision.Decision) {
	if p.current.justDecided(d) {
		p.current.undo(d.ID, p.report)
		return
	}
	var hide func()
	confirm := kit.Button(kit.Primary, "Undo it", "Enter", func() {
		hide()
		p.current.undo(d.ID, p.report)
	})
	title := "Undo this decision?"
	if d.Ruling == answer.RuledDisputed {
		title = "Withdraw the consumer's dispute?"
	}
	hide = kit.Dialog(title, kit.DialogWidth, kit.Paragraph(d.String(), look.Body),
		kit.Row(look.Near, kit.Grow(1, kit.Paragraph("Made by "+d.By+" on "+d.Day()+". "+d.Note, look.Quiet)), confirm))
	kit.Focus(confirm)
}

func (p *filePanel) print() {
	subject, id := p.shown, p.current.file.ID()
	printing.Ask(p.current.session, id, func(ctx context.Context, desk screenDesk) (*dossier.Dossier, error) {
		return desk.Dossier(ctx, subject)
	})
}
