package review

import (
	"strings"
	"unicode"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/ui/shell"
)

func (s *screen) actions() []shell.Action {
	p := s.file
	always := func() bool { return true }
	hasCase := func() bool { return p.workable() != nil }
	actions := []shell.Action{
		{Label: "Choose a case or a ring", Bare: "Up, Down"},
		{Label: "Choose a candidate, a member or a link", Bare: "Left, Right"},
		{Label: "Show another tab of the file", Bare: "1 to 4"},
		{Label: "Scroll the tab", Bare: "Page Up, Page Down"},
		s.onFile("Take the case, or hand it over", 't', hasCase),
		s.onFile("Add a note", 'n', func() bool { return p.notable() != nil }),
		s.onFile("Escalate the case, or send it back", 'e', func() bool { return p.mayEscalate() || p.maySendBack() }),
		s.onFile("Assign the case to a colleague", 'h', p.isOpenToWork),
		s.onFile("Set the due date", 'b', p.isOpenToWork),
		s.onFile("Wait for more ID, or stop waiting", 'm', p.canWait),
		s.onFile("Attach or save a document", 'v', func() bool { return p.shownCase() != nil }),
		s.onFile("Link a case, or go to a linked one", 'l', func() bool { return p.shownCase() != nil }),
		s.onFile("Close or reopen the case", 'c', hasCase),
	}
	for _, ruling := range answer.RulingsOnPairs {
		allowed := func() bool { return p.compare.allows(ruling) }
		actions = append(actions, s.onFile("Decide: "+strings.ToLower(rulingTitles[ruling]), keyOf(ruling), allowed))
	}
	pdf := s.onFile("Save the file as a PDF", 'p', always)
	pdf.Key = fyne.KeyP
	actions = append(actions, p.inboxAction())
	return append(actions,
		s.onFile("Undo the latest decision", 'z', func() bool { return p.current.latest() != nil && !p.readOnly() }),
		s.onFile("Ask why a record did not match", 'w', always),
		s.onFile("Switch to the answer as seen at the time", 'a', always),
		s.onFile("Go to the application's next party", ']', func() bool { return len(p.current.file.Parties) > 1 }),
		s.onFile("Go to the application's ring", 'g', func() bool { return p.current.file.Ring != nil }),
		s.onFile("Reveal the tax ID", 'r', always),
		pdf,
		s.onTrail("Verify the audit trail", 'v'),
		s.onTrail("Take a checkpoint of the audit trail", 'k'),
		shell.Action{Label: "Search", Key: fyne.KeyF, Do: s.focusSearch},
		shell.Action{Label: "Switch between cases and rings", Key: fyne.KeyG, Do: s.lists.OnPressed},
		shell.Action{Label: "Show or hide the audit trail", Key: fyne.KeyU, Do: s.toggleTrail})
}

// onFile is what a letter does to the file that is on show.
func (s *screen) onFile(label string, letter rune, allowed func() bool) shell.Action {
	return shell.Action{
		Label: label, Bare: string(unicode.ToUpper(letter)), Do: func() { s.typed(letter) },
		When: func() bool { return !s.auditing && s.file.keys()[letter] != nil && allowed() },
	}
}
