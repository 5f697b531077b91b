package review

import (
	"fyne.io/fyne/v2"

	"namesake/app/casework/queue"
	"namesake/matching/answer"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

// isMembers reports whether the file was made for a member bank's investigator.
func (p *filePanel) isMembers() bool { return p.current.file.Member != "" }

// isLeftToStaff reports whether the reader may only add to the case, since the consortium's staff work it.
func (p *filePanel) isLeftToStaff() bool {
	c := p.current.file.Case
	return p.isMembers() && c != nil && c.IsStaffs()
}

func (p *filePanel) mayEscalate() bool {
	c := p.notable()
	return c != nil && p.isMembers() && (!c.Escalated || c.State == queue.Closed)
}

func (p *filePanel) maySendBack() bool {
	c := p.notable()
	return c != nil && !p.isMembers() && c.Escalated && c.MaySendBack()
}

// escalateButtons has whichever of the two the reader may do, if either.
func (p *filePanel) escalateButtons() []fyne.CanvasObject {
	switch {
	case p.mayEscalate():
		return []fyne.CanvasObject{kit.Button(kit.Secondary, "Escalate", "E", p.escalateOrSendBack)}
	case p.maySendBack():
		return []fyne.CanvasObject{kit.Button(kit.Secondary, "Send back", "E", p.escalateOrSendBack)}
	}
	return nil
}

func (p *filePanel) escalateOrSendBack() {
	switch {
	case p.mayEscalate():
		p.changeWithNote(kit.Prompt{
			Title: "Escalate the case", Label: "What should they look into?", Action: "Escalate",
			Detail: "The consortium's staff can see every bank's records. They will close the case or send it back, " +
				"and until then you can still add notes.",
			IfEmpty: "Say what they should look into.",
		}, func() queue.Change { return queue.Change{Action: queue.Escalate} })
	case p.maySendBack():
		bank := p.current.file.Case.Bank
		p.changeWithNote(kit.Prompt{
			Title: "Send the case back", Label: "Message for " + bank + ", if any", Action: "Send back",
			Detail:  "The investigators of " + bank + " can then work the case again.",
			Warning: "They will read this message, so leave out other banks' names and customers.",
		}, func() queue.Change { return queue.Change{Action: queue.SendBack} })
	}
}

// escalationNotes say, for the banner, why a case has gone to the consortium's staff or has come back.
func (p *filePanel) escalationNotes() []fyne.CanvasObject {
	c := p.current.file.Case
	if c == nil {
		return nil
	}
	note := func(word, text string) []fyne.CanvasObject {
		return []fyne.CanvasObject{result.Note(result.Sign{Word: word, Icon: look.IconInfo, Tone: look.Info}, text)}
	}
	escalated, sentBack := c.Last(queue.Escalate), c.Last(queue.SendBack)
	switch {
	case c.State == queue.Closed:
	case c.Escalated && p.isMembers():
		return note("Escalated", "The consortium's staff have this case. "+escalated.By+" wrote: "+escalated.Note)
	case c.Escalated:
		return note("Escalated", escalated.By+" of "+c.Bank+" wrote: "+escalated.Note)
	case p.isLeftToStaff():
		return note("With staff", "Only the consortium's staff can close this case. You can add notes.")
	case sentBack != nil && sentBack.Note != "":
		return note("Sent back", sentBack.Note)
	}
	return nil
}

// hiddenHitNote explains a watchlist hit that a member's investigator is given no entry for.
func (p *filePanel) hiddenHitNote(a *answer.Answer) []fyne.CanvasObject {
	if !p.isMembers() || a.Watchlist.Status != answer.HasHits || len(a.Watchlist.Hits) > 0 {
		return nil
	}
	sign := result.Sign{Word: "Withheld", Icon: look.IconShield, Tone: look.Neutral}
	const said = "The watchlist is not a public one, so only the consortium's staff can see its entry."
	return []fyne.CanvasObject{result.Note(sign, said)}
}

// scopeNote says what a member's investigator is not shown of a candidate. It is empty for anyone else.
func (p *filePanel) scopeNote(c *answer.Candidate) []fyne.CanvasObject {
	if !p.isMembers() {
		return nil
	}
	said := p.current.file.WhatIsWithheld()
	if len(c.Records) == 0 {
		said = "This person is on file only at other banks, or has a frozen file, so you see just how well they agree. " +
			"For a ruling on them, escalate the case to the consortium's staff."
	}
	return []fyne.CanvasObject{kit.Notice(look.Neutral, look.IconShield, said)}
}

func (p *filePanel) whoSeesClosing() string {
	if p.isMembers() {
		return "An officer who referred it sees the outcome and the message."
	}
	return "The officer sees the outcome. The message is kept from officers at member banks, who use the service."
}
