package review

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/casework/approval"
	"namesake/app/casework/dossier"
	"namesake/ui/approvals"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/shell"
)

// addInbox has the screen show what waits for approval, beside the lists and on the file that it is about.
func (s *screen) addInbox(inView func() bool) {
	current, inbox := s.file.current, s.file.inbox
	s.file.inView = inView
	inbox.OpenFile = func(p *approval.Proposal) {
		s.open(dossier.Subject{ID: cmp.Or(p.Case, p.Inquiry), Record: p.Record})
	}
	inbox.OnChanged = func(before []approval.Proposal) {
		wasSettled := current.file != nil && len(s.file.proposalsAmong(before)) > len(s.file.proposals())
		if wasSettled && !s.file.isAsking() {
			current.read(screenDesk.Dossier) // That may have lifted the hold.
		}
		s.file.draw()
	}
	inbox.OnSettled = func() {
		if current.file != nil {
			current.read(screenDesk.Dossier)
		}
		s.list.worked()
	}
	current.proposed = func() {
		inbox.Refresh()
		approvals.SayWaiting()
	}
}

// proposals returns those that wait on the file that is on show.
func (p *filePanel) proposals() []approval.Proposal { return p.proposalsAmong(p.inbox.Waiting) }

func (p *filePanel) proposalsAmong(all []approval.Proposal) []approval.Proposal {
	file := p.current.file
	return slices.DeleteFunc(slices.Clone(all), func(one approval.Proposal) bool {
		if id := cmp.Or(one.Case, one.Inquiry); id != "" {
			return id != file.ID()
		}
		return one.Record.ID == "" || one.Record != file.Record
	})
}

func (p *filePanel) proposalNotes() (notes []fyne.CanvasObject) {
	for _, one := range p.proposals() {
		sign := result.Sign{Word: one.Standing(), Icon: look.IconClock, Tone: look.Caution}
		open := kit.Button(kit.Plain, "Show", "", func() { p.inbox.Show(one.ID) })
		notes = append(notes, result.Note(sign, one.By+"'s proposal. "+one.Says, open))
	}
	return notes
}

// inboxAction opens the proposal on the file that is on show, or else the first that waits.
func (p *filePanel) inboxAction() shell.Action {
	action := p.inbox.Action()
	showFirst := action.Do
	action.Do = func() {
		if p.current.file != nil && len(p.proposals()) > 0 {
			p.inbox.Show(p.proposals()[0].ID)
		} else {
			showFirst()
		}
	}
	return action
}
