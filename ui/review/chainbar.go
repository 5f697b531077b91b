package review

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"

	"namesake/app/logs/chain"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// chainBar verifies the audit trail and takes checkpoints of it.
type chainBar struct {
	kit.Slot
	session *session.Session
	job     session.Job
	// logged is called when a checkpoint has added its event to the trail.
	logged func()
	// path is the file of checkpoints that was last used.
	path string
}

func newChainBar(s *session.Session, logged func()) *chainBar {
	return &chainBar{Slot: kit.NewSlot(), session: s, logged: logged}
}

// isAllowed is false for a member bank's people, who see only their own part of the trail.
func (b *chainBar) isAllowed() bool {
	grant := b.session.Status.Grant
	return grant == nil || grant.SeesAll()
}

func (b *chainBar) reset() {
	if !b.isAllowed() {
		b.Set()
		return
	}
	b.say(look.Neutral, look.IconShield, "Verify that no event was changed or removed.")
}

func (b *chainBar) say(tone look.Tone, icon look.Icon, message string) {
	b.Set(kit.Notice(tone, icon, message, kit.Button(kit.Secondary, "Verify", "V", b.askToVerify),
		kit.Button(kit.Secondary, "Take a checkpoint", "K", b.askForCheckpoint)))
}

func (b *chainBar) typed(letter rune) {
	if do := map[rune]func(){'v': b.askToVerify, 'k': b.askForCheckpoint}[letter]; do != nil && b.isAllowed() {
		do()
	}
}

// onTrail is what a letter does while the audit trail is on show.
func (s *screen) onTrail(label string, letter rune) shell.Action {
	return shell.Action{
		Label: label, Bare: string(unicode.ToUpper(letter)), Do: func() { s.typed(letter) },
		When: func() bool { return s.auditing && s.trail.chain.isAllowed() },
	}
}

func (b *chainBar) askToVerify() {
	kit.Prompt{
		Title: "Verify the audit trail", Action: "Verify", Label: "File of checkpoints, if you have one", Text: b.path,
		Detail: "This finds any event that was changed, removed or slipped in. " +
			"With a checkpoint, it also finds a store that was put back to an earlier copy.",
		Working: "Verifying every event…", Submit: b.verify,
	}.Show()
}

func (b *chainBar) verify(path string, done func(error)) {
	session.Run(b.session, &b.job, func(ctx context.Context, desk screenDesk) (chain.Report, error) {
		if path == "" {
			return desk.VerifyTrail(ctx)
		}
		checkpoints, err := chain.ReadCheckpoints(shell.FullPath(path))
		if err != nil {
			return chain.Report{}, err
		}
		return desk.VerifyTrail(ctx, checkpoints...)
	}, func(report chain.Report, err error) {
		done(err)
		if err == nil {
			b.path = path
			b.showReport(&report)
		}
	})
}

func (b *chainBar) showReport(report *chain.Report) {
	const width = 760
	tone, icon := look.Good, look.IconDone
	if !report.Sound {
		tone, icon = look.Danger, look.IconWarning
	}
	b.say(tone, icon, report.Headline())
	content := kit.Column(look.Gap, kit.Notice(tone, icon, report.Headline()))
	for i := range report.Faults {
		content.Add(faultLines(&report.Faults[i]))
	}
	content.Add(kit.Paragraph(strings.Join(report.Coverage(), " "), look.Body))
	kit.LongDialog("What was verified", width, content)
}

func faultLines(fault *chain.Fault) fyne.CanvasObject {
	lines := kit.Column(look.Tight, kit.Paragraph(fault.Reason, look.Strong))
	for _, event := range fault.Events {
		lines.Add(kit.Paragraph(event.String(), look.Quiet))
	}
	return lines
}

func (b *chainBar) askForCheckpoint() {
	kit.Prompt{
		Title: "Take a checkpoint", Action: "Save", Label: "File of checkpoints", IfEmpty: "Name a file.",
		Text: cmp.Or(b.path, filepath.Join("~", "namesake-checkpoints.jsonl")),
		Detail: "A checkpoint stands for the whole trail until now, and holds no personal data. " +
			"It is added to the file, which you should keep apart from the store and its backups.",
		Working: "Taking a checkpoint…", Submit: b.saveCheckpoint,
	}.Show()
}

func (b *chainBar) saveCheckpoint(path string, done func(error)) {
	session.Run(b.session, &b.job, func(ctx context.Context, desk screenDesk) (chain.Checkpoint, error) {
		checkpoint, err := desk.Checkpoint(ctx)
		if err != nil {
			return checkpoint, err
		}
		return checkpoint, checkpoint.Save(shell.FullPath(path))
	}, func(checkpoint chain.Checkpoint, err error) {
		done(err)
		if err == nil {
			b.path = path
			b.say(look.Good, look.IconDone, "Saved a checkpoint of "+words.Count(checkpoint.Events, "event")+".")
			b.logged()
		}
	})
}
