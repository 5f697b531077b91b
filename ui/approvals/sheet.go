package approvals

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"unicode"

	"fyne.io/fyne/v2"

	"namesake/app/casework/approval"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

const sheetWidth = 740

// sheet is the dialog that shows one proposal. It keeps what it opened on, so that a key acts on what was read.
type sheet struct {
	inbox    *Inbox
	proposal approval.Proposal
	// next is the ID of the proposal after this one, if there are several.
	next string
	note *kit.TextBox
	// noting holds the note once it is asked for. Were it in view sooner, a note typed too early would press the keys.
	noting, failure kit.Slot
	buttonRow       fyne.CanvasObject
	hide            func()
	job             session.Job
}

// Show opens a proposal, to be approved or rejected.
func (in *Inbox) Show(id string) {
	place := slices.IndexFunc(in.Waiting, func(p approval.Proposal) bool { return p.ID == id })
	if place < 0 {
		return
	}
	s := &sheet{inbox: in, proposal: in.Waiting[place], note: kit.NewTextBox("")}
	s.noting, s.failure = kit.NewSlot(), kit.NewSlot()
	p := &s.proposal
	title := p.Standing()
	if count := len(in.Waiting); count > 1 {
		title += fmt.Sprintf(" (%d of %d)", place+1, count)
		s.next = in.Waiting[(place+1)%count].ID
	}
	first := s.makeButtons()
	content := append(describe(p), kit.Column(look.Near, s.buttonRow, s.noting.Container, s.failure.Container))
	if p.Rules != nil {
		content = append(content, changesOf(p.Rules))
	}
	s.hide = kit.Dialog(title, sheetWidth, content...)
	kit.Focus(first)
}

// makeButtons returns the one that starts with the focus, on which Enter settles nothing.
func (s *sheet) makeButtons() (first *kit.Control) {
	p, keys := &s.proposal, map[rune]func(){}
	line := []fyne.CanvasObject{}
	add := func(style kit.ButtonStyle, label string, key rune, do func()) *kit.Control {
		button := kit.Button(style, label, string(unicode.ToUpper(key)), do)
		button.OnRune(func(r rune) {
			if act := keys[unicode.ToLower(r)]; act != nil {
				act()
			}
		})
		keys[key], line = do, append(line, button)
		return button
	}
	first = add(kit.Plain, "Later", 'l', s.later)
	if s.inbox.OpenFile != nil && p.Kind != approval.UseRules {
		add(kit.Plain, "Open the file", 'o', func() {
			s.hide()
			s.inbox.OpenFile(p)
		})
	}
	line = append(line, kit.Grow(1))
	if p.MayApprove {
		add(kit.Secondary, "Reject", 'n', func() { s.askForNote("Why you reject it", "Reject", inboxDesk.Reject) })
		add(kit.Secondary, "Approve with a note", 'a', func() { s.askForNote("Your note", "Approve", inboxDesk.Approve) })
		add(kit.Primary, "Approve", 'y', func() { s.settle(inboxDesk.Approve) })
	} else if p.Mine {
		add(kit.Secondary, "Withdraw", 'w', func() { s.settle(inboxDesk.Reject) })
	}
	s.buttonRow = kit.Row(look.Near, line...)
	return first
}

func (s *sheet) later() {
	s.hide()
	s.inbox.Show(s.next)
}

// replyFunc approves or rejects a proposal.
type replyFunc func(desk inboxDesk, ctx context.Context, id, note string) (approval.Proposal, error)

func (s *sheet) askForNote(label, action string, reply replyFunc) {
	s.note.OnSubmitted = func(string) { s.settle(reply) }
	submit := kit.Button(kit.Primary, action, "Enter", func() { s.settle(reply) })
	s.buttonRow.Hide()
	s.noting.Set(kit.Labelled(label, kit.Row(look.Near, kit.Grow(1, s.note), submit)))
	kit.Focus(s.note)
}

func (s *sheet) settle(reply replyFunc) {
	if s.job.Busy() {
		return
	}
	id, note := s.proposal.ID, s.note.Text
	session.Run(s.inbox.session, &s.job, func(ctx context.Context, desk inboxDesk) (approval.Proposal, error) {
		return reply(desk, ctx, id, note)
	}, func(settled approval.Proposal, err error) {
		s.inbox.Refresh()
		s.inbox.OnSettled()
		switch {
		case err == nil:
			s.hide()
			title := words.Capital(string(settled.State))
			kit.LongDialog(title, kit.DialogWidth, kit.Notice(look.Good, look.IconDone, settled.Result()))
		case errors.Is(err, approval.ErrOutdated):
			s.hide()
			kit.LongDialog("Outdated", kit.DialogWidth, kit.Failure("Not done", err))
		default:
			s.failure.Set(kit.Failure("Not done", err))
		}
	})
}
