package train

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/casework/approval"
	"namesake/app/check"
	"namesake/ui/approvals"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// inUse shows the rules that wait for approval on the window's store, and offers to put its earlier ones back.
type inUse struct {
	session *session.Session
	content fyne.CanvasObject
	inbox   *approvals.Inbox
	own     check.OwnRules
	line    kit.Slot

	reading, writing session.Job
}

func newInUse(s *session.Session, inView func() bool) *inUse {
	u := &inUse{session: s, inbox: approvals.New(s, inView), line: kit.NewSlot()}
	u.inbox.OnlyRules, u.inbox.OnSettled = true, u.readRules
	u.content = kit.Column(0, u.inbox.Bar.Container, u.line.Container)
	s.OnSwitch(func() { u.show(check.OwnRules{}, nil) })
	return u
}

func (u *inUse) actions() []shell.Action {
	return []shell.Action{u.inbox.Action(), {
		Label: "Put the store's earlier rules back", Key: fyne.KeyK, Do: u.askToPutBack,
		When: func() bool { return u.own.Earlier != nil },
	}}
}

func (u *inUse) refresh() {
	u.inbox.Refresh()
	u.readRules()
}

func (u *inUse) readRules() {
	if u.session.May(app.UseRules.UseCase) {
		session.Run(u.session, &u.reading, func(ctx context.Context, desk screenDesk) (check.OwnRules, error) {
			return desk.OwnRules(ctx)
		}, u.show)
	}
}

// show offers nothing after a failure, since the lessons need no store.
func (u *inUse) show(own check.OwnRules, _ error) {
	u.own = own
	if own.Earlier == nil {
		u.line.Set()
		return
	}
	said := "The store that is open uses the " + own.Name + " rules."
	putBack := kit.Button(kit.Plain, "Put the earlier rules back", "Ctrl+K", u.askToPutBack)
	u.say(kit.Notice(look.Info, look.IconStore, said, putBack))
}

func (u *inUse) say(notice fyne.CanvasObject) { u.line.Set(kit.Pad(0, look.Tight, notice)) }

func (u *inUse) askToPutBack() {
	var hide func()
	failure := kit.NewSlot()
	confirm := kit.Button(kit.Primary, "Put them back", "Enter", func() {
		if u.writing.Busy() {
			return
		}
		session.Run(u.session, &u.writing, func(ctx context.Context, desk screenDesk) (check.OwnRules, error) {
			return desk.PutRulesBack(ctx)
		}, func(own check.OwnRules, err error) {
			if errors.Is(err, approval.ErrWaiting) {
				hide()
				u.inbox.Refresh()
				u.say(kit.Notice(look.Caution, look.IconClock, approvals.NotDoneYet))
				return
			}
			if err != nil {
				failure.Set(kit.Failure("Not done", err))
				return
			}
			hide()
			u.show(own, nil)
			u.say(kit.Notice(look.Good, look.IconDone, "Every desk on this store now uses "+own.String()+" again."))
		})
	})
	needs := "On a store with several users, a second person must approve this. It cannot itself be undone."
	if u.own.UndoAlone {
		needs = "This needs no second person, and cannot itself be undone."
	}
	said := "Every desk will use " + u.own.Earlier.String() + " again, in place of " + u.own.String() + ". " + needs
	hide = kit.Dialog("Put the earlier rules back?", kit.DialogWidth,
		kit.Paragraph(said, look.Body), failure.Container, kit.Row(0, kit.Grow(1), confirm))
	kit.Focus(confirm)
}
