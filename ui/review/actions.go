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
	c := p.current.file.Case
	// A ring that has no case yet is read through its first application, whose case is not the ring's.
	if c == nil || p.readOnly() || p.ring != nil && !c.IsRing && c.ID != p.ring.Case {
		return nil
	}
	return c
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
	label := map[queue.State]string{queue.Open: "Take", queue.Taken: "Hand over"}[c.State]
	take := kit.Button(kit.Secondary, label, "T", p.take)
	return []fyne.CanvasObject{take, note, pdf, kit.Button(kit.Primary, "Close", "C", p.closeOrReopen)}
}

// changeWithNote asks for a note, and then makes the change that stands at that moment.
func (p *filePanel) changeWithNote(prompt kit.Prompt, change func() queue.Change) {
	prompt.Submit = func(note string, done func(error)) {
		if p.current.file == nil || p.current.file.Case == nil {
			done(queue.ErrUnknown)
			return
		}
		asked := change()
		asked.Note = note
		// After a conflict the case has been read again, so a second try is a knowing one.
		p.current.change(p.current.file.Case, asked, func(err error) {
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
	case c.State == queue.Taken:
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

func (p *filePanel) note() {
	if p.notable() != nil {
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
	hide = kit.Dialog("Undo this decision?", kit.DialogWidth, kit.Paragraph(d.String(), look.Body),
		kit.Row(look.Near, kit.Grow(1, kit.Paragraph("Made by "+d.By+" on "+d.Day()+". "+d.Note, look.Quiet)), confirm))
	kit.Focus(confirm)
}

func (p *filePanel) print() {
	subject, id := p.shown, p.current.file.ID()
	printing.Ask(p.current.session, id, func(ctx context.Context, desk screenDesk) (*dossier.Dossier, error) {
		return desk.Dossier(ctx, subject)
	})
}
