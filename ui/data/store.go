package data

import (
	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// storeCard says what the open store holds, and verifies it.
func storeCard(s *session.Session) fyne.CanvasObject {
	v := newVerifier(s)
	badge, facts, gap, keeping := kit.NewSlot(), kit.NewSlot(), kit.NewSlot(), kit.NewSlot()
	s.OnStatus(func() {
		gap.Set(v.gapNotices()...)
		keeping.Set(append(retentionLines(s), webhookLines(s)...)...)
		badge.Set(shell.StoreBadge(s))
		kit.Show(v.button, s.Err == nil && !s.Opening && s.May(app.Verify.UseCase))
		switch {
		case s.Opening:
			facts.Set()
		case s.Err != nil:
			facts.Set(kit.Paragraph(kit.Reworded(s.Err.Error()), look.Body.In(look.Red)))
		default:
			onDisk, where := "", shell.ShortPath(s.Status.Location)
			if s.Status.Demo {
				where = "Invented people and companies"
			}
			if s.Status.DiskBytes > 0 {
				onDisk = words.Bytes(s.Status.DiskBytes) + " on disk"
			}
			if s.Status.Estimated {
				onDisk = "estimated"
			}
			unit := "records"
			if s.Status.Records == 1 {
				unit = "record"
			}
			facts.Set(kit.Column(look.Tight,
				kit.Figure(words.Number(s.Status.Records), words.Join(unit, onDisk), look.Ink),
				kit.Paragraph(where, look.Caption).Lines(3)))
		}
	})
	return kit.Card(kit.Header("Store", badge.Container), kit.Row(look.Near, kit.Grow(1, facts.Container), v.button),
		keeping.Container, gap.Container, v.outcome.Container)
}

// retentionLines say for how long checks are kept, when the store was last tidied, and what needs attention.
func retentionLines(s *session.Session) []fyne.CanvasObject {
	status := s.Status.Retention
	if status == nil || s.Opening || s.Err != nil {
		return nil
	}
	lines := []fyne.CanvasObject{kit.Paragraph(status.String(), look.Caption)}
	lines = append(lines, result.Troubles(s.Status.Troubles)...)
	if s.Status.Demo { // which is often idle, and has nothing to lose
		return lines
	}
	for _, warning := range status.Warnings() {
		lines = append(lines, kit.Notice(look.Caution, look.IconClock, kit.Reworded(warning)))
	}
	return lines
}

// webhookLines say whether every notice has reached its bank. The Webhooks tab says why one has not.
func webhookLines(s *session.Session) []fyne.CanvasObject {
	switch status := s.Status.Webhooks; {
	case status == nil || s.Opening || s.Err != nil:
		return nil
	case status.Waiting > 0:
		return []fyne.CanvasObject{kit.Notice(look.Caution, look.IconClock, status.String())}
	default:
		return []fyne.CanvasObject{kit.Paragraph(status.String(), look.Caption)}
	}
}

// secretCard tells the user to back up the store's secret.
func secretCard(s *session.Session) fyne.CanvasObject {
	card := kit.NewSlot()
	s.OnStatus(func() {
		if s.Status.Demo || s.Status.KeyFile == "" {
			card.Set()
			return
		}
		advice := "Without this file nobody can read the store, and with it anybody can. " +
			"Keep a copy apart from the store. A second desk needs a copy too."
		where := shell.ShortPath(s.Status.KeyFile)
		if app.InKeyring(s.Status.KeyFile) {
			advice = "The secret is in the system keyring. Without it nobody can read the store. " +
				"This command makes a copy, to keep apart from the store or give to a second desk."
			where = "namesake secret copy FILE"
		}
		card.Set(kit.Card(
			kit.Header("Back up the secret", kit.Icon(look.IconKey, 20, look.Amber)),
			kit.Column(look.Tight,
				kit.Paragraph(advice, look.Quiet), kit.Paragraph(where, look.Caption.In(look.Ink)))))
	})
	return card.Container
}
