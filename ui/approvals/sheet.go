package approvals

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"

	"namesake/app/casework/approval"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

const sheetWidth = 700

// sheet is the dialog that shows one proposal. It keeps what it opened on, so that a key acts on what was read.
type sheet struct {
	inbox    *Inbox
	proposal approval.Proposal
	// next is the ID of the proposal after this one, if there are several.
	next    string
	note    *kit.TextBox
	failure kit.Slot
	hide    func()
	job     session.Job
}

// Show opens a proposal, to be approved or rejected.
func (in *Inbox) Show(id string) {
	place := slices.IndexFunc(in.Waiting, func(p approval.Proposal) bool { return p.ID == id })
	if place < 0 {
		return
	}
	s := &sheet{inbox: in, proposal: in.Waiting[place], note: kit.NewTextBox(""), failure: kit.NewSlot()}
	p := &s.proposal
	title := p.Standing()
	if count := len(in.Waiting); count > 1 {
		title += fmt.Sprintf(" (%d of %d)", place+1, count)
		s.next = in.Waiting[(place+1)%count].ID
	}
	buttons, first := s.buttons()
	s.note.OnSubmitted = func(string) { kit.Focus(first) }
	content := describe(p)
	if p.MayApprove {
		content = append(content, kit.Labelled("Your note, which a rejection needs. Enter goes back to the keys.", s.note))
	}
	content = append(content, s.failure.Container, buttons)
	if p.Rules != nil {
		content = append(content, changesOf(p.Rules))
	}
	s.hide = kit.Dialog(title, sheetWidth, content...)
	kit.Focus(first)
}

// buttons returns their row, and the one that starts with the focus, on which Enter settles nothing.
func (s *sheet) buttons() (row fyne.CanvasObject, first *kit.Control) {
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
		add(kit.Secondary, "Reject", 'n', s.reject)
		add(kit.Primary, "Approve", 'y', func() { s.settle(inboxDesk.Approve) })
	} else if p.Mine {
		add(kit.Secondary, "Withdraw", 'w', func() { s.settle(inboxDesk.Reject) })
	}
	return kit.Row(look.Near, line...), first
}

func (s *sheet) later() {
	s.hide()
	s.inbox.Show(s.next)
}

// reject asks for the note first, if there is none.
func (s *sheet) reject() {
	if strings.TrimSpace(s.note.Text) != "" {
		s.settle(inboxDesk.Reject)
		return
	}
	s.failure.Set(kit.Notice(look.Info, look.IconInfo, "Say why, and press Enter to reject it."))
	s.note.OnSubmitted = func(string) { s.reject() }
	kit.Focus(s.note)
}

func (s *sheet) settle(reply func(inboxDesk, context.Context, string, string) (approval.Proposal, error)) {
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
