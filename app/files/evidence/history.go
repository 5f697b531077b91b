package evidence

import (
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/matching/answer"
	"namesake/matching/words"
)

// casework adds what investigators have gathered and done.
func (s *sheet) casework(d *dossier.Dossier) {
	if d.Case != nil {
		s.attachments(d.Case.Attachments)
		s.linkedCases(d.Case.Links)
	}
	if len(d.Effects) > 0 {
		s.section("Later checks")
	}
	for _, effect := range d.Effects {
		s.text(effect, body)
	}
	s.history(d.History())
}

func (s *sheet) attachments(all []queue.Attachment) {
	if len(all) > 0 {
		s.section("Attachments")
		s.text("The documents are kept with the case, and are not in this PDF. Each one's hash identifies it.", small)
	}
	for _, a := range all {
		s.Need(34) // so that the hash stays with its name
		s.Row(cell(0, a.Name, strong), cell(50, words.Bytes(int64(a.Size)), quiet.Right()), cell(70, a.By, body),
			cell(135, a.At.Format(timeLayout), quiet))
		s.Y -= 4
		s.text("SHA-256 "+a.SHA256, small)
		s.Rule(faint, 0.5)
	}
}

func (s *sheet) linkedCases(all []queue.Link) {
	if len(all) > 0 {
		s.section("Linked cases")
	}
	for _, link := range all {
		s.Row(cell(135, "Case "+answer.CaseNumber(link.Case), quiet), cell(0, link.Name, strong), cell(135, link.Bank, body))
		s.Rule(faint, 0.5)
	}
}

func (s *sheet) history(steps []dossier.Step) {
	if len(steps) > 0 {
		s.section("Decisions and history")
	}
	for _, step := range steps {
		s.Row(cell(135, step.At.Format(timeLayout), quiet), cell(70, step.By, body), cell(0, step.What, body))
		if step.Note != "" {
			s.Y -= 3
			note := cell(0, "", quiet.KeepingLines())
			note.Text = step.Note // whole, however long
			s.Row(cell(135, "", quiet), cell(70, "", quiet), note)
		}
		s.Rule(faint, 0.5)
	}
}
