// Package approvals shows the changes that wait for a second person, on any screen, and has them approved or rejected.
package approvals

import (
	"context"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/casework/approval"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// inboxDesk is what an inbox asks of a store.
type inboxDesk interface {
	Approvals(ctx context.Context, query approval.Query) ([]approval.Proposal, error)
	Approve(ctx context.Context, id, note string) (approval.Proposal, error)
	Reject(ctx context.Context, id, note string) (approval.Proposal, error)
}

var _ inboxDesk = (*app.Desk)(nil)

// Other desks' proposals appear within this time.
const refreshEvery = 15 * time.Second

// Inbox holds the proposals that wait.
type Inbox struct {
	// Bar says how many wait, and is empty when none does.
	Bar kit.Slot
	// Waiting has those that the user may approve first.
	Waiting []approval.Proposal
	// OnlyRules leaves out the proposals to lift holds.
	OnlyRules bool
	// OnChanged is called when Waiting has changed, with what it was.
	OnChanged func(before []approval.Proposal)
	// OnSettled is called after an approval or a rejection here.
	OnSettled func()
	// OpenFile, if set, shows the dossier that a proposal is about.
	OpenFile func(*approval.Proposal)

	session *session.Session
	listing session.Job
	err     error
}

// New returns an inbox that keeps up to date for as long as its screen is in view.
func New(s *session.Session, inView func() bool) *Inbox {
	in := &Inbox{session: s, Bar: kit.NewSlot(), OnChanged: func([]approval.Proposal) {}, OnSettled: func() {}}
	s.OnSwitch(func() { in.set(nil, nil) })
	s.Every(refreshEvery, func() {
		if inView() {
			in.Refresh()
		}
	})
	return in
}

// Action opens the inbox.
func (in *Inbox) Action() shell.Action {
	return shell.Action{
		Label: "Show what waits for approval", Key: fyne.KeyJ, Do: in.showFirst,
		When: func() bool { return len(in.Waiting) > 0 },
	}
}

// Refresh reads the proposals again.
func (in *Inbox) Refresh() {
	if !in.session.May(app.ListApprovals.UseCase) || in.session.Err != nil {
		return
	}
	session.Run(in.session, &in.listing, func(ctx context.Context, desk inboxDesk) ([]approval.Proposal, error) {
		return desk.Approvals(ctx, approval.Query{})
	}, in.set)
}

func (in *Inbox) set(all []approval.Proposal, err error) {
	var forMe, others []approval.Proposal
	for _, p := range all {
		switch {
		case in.OnlyRules && p.Kind != approval.UseRules:
		case p.MayApprove:
			forMe = append(forMe, p)
		default:
			others = append(others, p)
		}
	}
	before := in.Waiting
	in.Waiting, in.err = slices.Concat(forMe, others), err
	in.draw(len(forMe))
	if !slices.EqualFunc(before, in.Waiting, func(a, b approval.Proposal) bool { return a.ID == b.ID }) {
		in.OnChanged(before)
	}
}

func (in *Inbox) draw(forMe int) {
	open := kit.Button(kit.Plain, "Show", "Ctrl+J", in.showFirst)
	var notice fyne.CanvasObject
	switch {
	case in.err != nil && in.session.Err == nil:
		notice = kit.Failure("Proposals cannot be listed", in.err)
	case forMe > 0:
		notice = kit.Notice(look.Caution, look.IconClock, words.Number(forMe)+" for you to approve", open)
	case len(in.Waiting) > 0:
		notice = kit.Notice(look.Info, look.IconClock, words.Number(len(in.Waiting))+" for others to approve", open)
	default:
		in.Bar.Set()
		return
	}
	in.Bar.Set(kit.Pad(0, look.Tight, notice))
}

func (in *Inbox) showFirst() {
	if len(in.Waiting) > 0 {
		in.Show(in.Waiting[0].ID)
	}
}

// NotDoneYet is what to tell someone whose change was only proposed.
const NotDoneYet = "Nothing has changed yet. This store has several users, so a second person must approve."

// SayWaiting tells the user that their change was only proposed.
func SayWaiting() {
	kit.LongDialog("Proposed, and waiting for approval", kit.DialogWidth,
		kit.Notice(look.Caution, look.IconClock, NotDoneYet+" Until then, the hold stands."))
}
