package data

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/onfile"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// storeCard says what the open store holds, and verifies it.
func storeCard(s *session.Session) fyne.CanvasObject {
	badge, facts, v := kit.NewSlot(), kit.NewSlot(), newVerifier(s)
	gap, keeping := kit.NewSlot(), kit.NewSlot()
	s.OnStatus(func() {
		gap.Set(v.gapNotices()...)
		keeping.Set(retentionLines(s)...)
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
	if s.Status.Demo { // which is often idle, and has nothing to lose
		return lines
	}
	for _, warning := range status.Warnings() {
		lines = append(lines, kit.Notice(look.Caution, look.IconClock, kit.Reworded(warning)))
	}
	return lines
}

// secretCard tells the user to back up the store's secret.
func secretCard(s *session.Session) fyne.CanvasObject {
	card := kit.NewSlot()
	s.OnStatus(func() {
		if s.Status.Demo || s.Status.KeyFile == "" {
			card.Set()
			return
		}
		card.Set(kit.Card(
			kit.Header("Back up the secret", kit.Icon(look.IconKey, 20, look.Amber)),
			kit.Column(look.Tight,
				kit.Paragraph("Without this file nobody can read the store, and with it anybody can. "+
					"Keep a copy apart from the store. A second desk needs a copy too.", look.Quiet),
				kit.Paragraph(shell.ShortPath(s.Status.KeyFile), look.Caption.In(look.Ink)))))
	})
	return card.Container
}

type verifier struct {
	session *session.Session
	job     session.Job
	button  *kit.Control
	outcome noticeSlot
}

func newVerifier(s *session.Session) *verifier {
	v := &verifier{session: s, outcome: newNoticeSlot()}
	v.button = kit.Button(kit.Secondary, "Verify", "", func() { v.start(false) })
	s.OnSwitch(func() { v.outcome.Set() })
	return v
}

func (v *verifier) start(repair bool) {
	if v.job.Busy() {
		return
	}
	v.outcome.wait("Reading every record…", &v.job)
	session.Run(v.session, &v.job, func(ctx context.Context, desk screenDesk) (onfile.Verification, error) {
		return desk.Verify(ctx, repair)
	}, func(found onfile.Verification, err error) {
		v.session.Refresh()
		message, sound, repairable := verdictOn(found)
		switch {
		case err != nil:
			v.outcome.Set(kit.Failure("The store was not verified", err))
		case sound:
			v.outcome.Set(kit.Notice(look.Good, look.IconShield, message))
		case repairable:
			v.outcome.Set(kit.Notice(look.Danger, look.IconWarning, message, kit.Button(kit.Secondary, "Repair", "", func() { v.start(true) })))
		default:
			v.outcome.Set(kit.Notice(look.Danger, look.IconWarning, message))
		}
	})
}

// gapNotices say why the store may lack records.
func (v *verifier) gapNotices() (notices []fyne.CanvasObject) {
	s := v.session
	if s.Status.Unfilled {
		notices = append(notices, kit.Notice(look.Caution, look.IconWarning, "The first load has not finished. Load its files again."))
	}
	if s.Status.LostOn != "" {
		accept := kit.Button(kit.Secondary, "All loaded", "", v.acceptLoss)
		kit.Show(accept, s.May(app.AcceptLoss.UseCase))
		notices = append(notices, kit.Notice(look.Caution, look.IconWarning,
			"Damaged records were removed on "+s.Status.LostOn+". Load the files again.", accept))
	}
	return notices
}

func (v *verifier) acceptLoss() {
	session.Run(v.session, &v.job, func(ctx context.Context, desk screenDesk) (any, error) { return nil, desk.AcceptLoss(ctx) },
		func(_ any, err error) {
			v.outcome.Set()
			if err != nil {
				v.outcome.Set(kit.Failure("The warning stays", err))
			}
			v.session.Refresh()
		})
}

func verdictOn(found onfile.Verification) (message string, sound, repairable bool) {
	wrongKeys := found.WrongKeys()
	switch {
	case wrongKeys == 0 && found.Unreadable == 0:
		message = fmt.Sprintf("Records and search keys agree, for %s.", words.Count(found.Records, "record"))
	case wrongKeys > 0 && found.Repaired:
		message = fmt.Sprintf("Repaired %s. ", words.Count(wrongKeys, "search key"))
	case wrongKeys > 0:
		message, repairable = fmt.Sprintf("Found %s, so a check may miss someone. ", words.Count(wrongKeys, "wrong search key")), true
	}
	if found.Unreadable > 0 {
		message += fmt.Sprintf("Found %s: load the files again, or restore a backup.", words.Count(found.Unreadable, "damaged record"))
	}
	return message, !repairable && found.Unreadable == 0, repairable
}
