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
)

// verifier checks that the store's records and search keys agree, and repairs the keys.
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
			button := kit.Button(kit.Secondary, "Repair", "", func() { v.start(true) })
			v.outcome.Set(kit.Notice(look.Danger, look.IconWarning, message, button))
		default:
			v.outcome.Set(kit.Notice(look.Danger, look.IconWarning, message))
		}
	})
}

// gapNotices say why the store may lack records.
func (v *verifier) gapNotices() (notices []fyne.CanvasObject) {
	s := v.session
	if s.Status.Unfilled {
		notices = append(notices, kit.Notice(look.Caution, look.IconWarning,
			"The first load has not finished. Load its files again."))
	}
	if s.Status.LostOn != "" {
		accept := kit.Button(kit.Secondary, "All loaded", "", v.acceptLoss)
		kit.Show(accept, s.May(app.AcceptLoss.UseCase))
		notices = append(notices, kit.Notice(look.Caution, look.IconWarning,
			"Damaged records were removed on "+words.Date(s.Status.LostOn)+". Load the files again.", accept))
	}
	return notices
}

func (v *verifier) acceptLoss() {
	session.Run(v.session, &v.job, func(ctx context.Context, desk screenDesk) (any, error) {
		return nil, desk.AcceptLoss(ctx)
	}, func(_ any, err error) {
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
		message = fmt.Sprintf("Found %s, so a check may miss someone. ", words.Count(wrongKeys, "wrong search key"))
		repairable = true
	}
	if found.Unreadable > 0 {
		damaged := words.Count(found.Unreadable, "damaged record")
		message += fmt.Sprintf("Found %s: load the files again, or restore a backup.", damaged)
	}
	return message, !repairable && found.Unreadable == 0, repairable
}
