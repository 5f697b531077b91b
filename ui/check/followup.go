package check

import (
	"context"

	"fyne.io/fyne/v2"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/files/evidence"
	"namesake/app/logs/inquiry"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/printing"
	"namesake/ui/recent"
	"namesake/ui/result"
	"namesake/ui/session"
)

// followUp is what an officer does with an answer, in a bar under it.
type followUp struct {
	state      *state
	onReferred func()

	notice                     printing.Notice
	bar, noticeBar             fyne.CanvasObject
	outcomeButton, referButton *kit.Control
	// done says what was last done with the inquiry doneTo.
	done   *kit.Text
	doneTo string
	// declined is the ID of the check last recorded as declined, or of its correction, which takes over the outcome.
	declined string
}

func newFollowUp(st *state, onReferred func()) *followUp {
	f := &followUp{state: st, onReferred: onReferred, done: kit.NewText("", look.Label).Lines(2)}
	f.outcomeButton = kit.Button(kit.Secondary, "Outcome", "Ctrl+O", f.recordOutcome)
	f.referButton = kit.Button(kit.Secondary, "Refer", "Ctrl+R", f.refer)
	buttons := kit.Row(look.Near-2, f.outcomeButton, f.referButton,
		kit.Button(kit.Secondary, "Print", "Ctrl+P", f.print), kit.Button(kit.Secondary, "Copy", "Ctrl+C", f.copy))
	f.notice = printing.Notice{Session: st.session, Inquiry: func() string { return st.answer.InquiryID }}
	f.noticeBar = f.notice.Bar()
	f.noticeBar.Hide()
	f.bar = kit.Column(look.Near-2, f.noticeBar, kit.RowOrStack(look.Near-2, buttons, kit.Flex(280, 1, f.done)))
	return f
}

func (f *followUp) hasAnswer() bool { return f.state.current() != nil }

// isApplication says that the answer on show is not a practice one.
func (f *followUp) isApplication() bool { return f.hasAnswer() && !f.state.asked.practice }

func (f *followUp) draw() {
	kit.Show(f.outcomeButton, !f.state.asked.practice)
	kit.Show(f.referButton, !f.state.asked.practice)
	if a := f.state.answer; a != nil && a.InquiryID != f.doneTo {
		var said string
		if f.state.corrected {
			said = "This replaces the check that you corrected."
		}
		f.say(a.InquiryID, said)
		if f.state.corrected && f.state.mistake == f.declined {
			f.declined = a.InquiryID
		}
	}
	kit.Show(f.noticeBar, f.state.answer != nil && f.state.answer.InquiryID == f.declined)
}

func (f *followUp) say(inquiryID, done string) {
	if f.state.answer == nil || f.state.answer.InquiryID != inquiryID {
		return
	}
	f.doneTo = inquiryID
	f.done.Set(done, look.Label.In(look.Good.Ink))
	kit.Relayout(f.done)
}

func (f *followUp) recordOutcome() {
	if f.isApplication() {
		id := f.state.answer.InquiryID
		recent.AskOutcome(f.state.session, id, func(outcome inquiry.Outcome) {
			f.say(id, "Outcome recorded: "+outcome.String()+".")
			f.declined = ""
			if outcome == inquiry.Declined {
				f.declined = id
			}
			f.draw()
		})
	}
}

func (f *followUp) refer() {
	if !f.isApplication() {
		return
	}
	id := f.state.answer.InquiryID
	kit.Prompt{
		Title: "Refer to an investigator", Label: "What should they know?", Action: "Refer",
		Detail: "They see this check as you do. What becomes of it appears on this screen once the form is cleared. " +
			"A closed case is reopened only if you write why.",
		Submit: func(note string, done func(error)) {
			session.Run(f.state.session, new(session.Job), func(ctx context.Context, desk screenDesk) (queue.Referral, error) {
				return desk.Refer(ctx, id, note)
			}, func(_ queue.Referral, err error) {
				done(err)
				if err == nil {
					f.say(id, "Referred to an investigator.")
					f.onReferred()
				}
			})
		},
	}.Show()
}

func (f *followUp) print() {
	if !f.hasAnswer() {
		return
	}
	id := f.state.answer.InquiryID
	printing.Ask(f.state.session, id, func(ctx context.Context, desk screenDesk) (*dossier.Dossier, error) {
		in, err := desk.Inquiry(ctx, id)
		if err != nil {
			return nil, err
		}
		return evidence.OfCheck(in), nil
	})
}

func (f *followUp) copy() {
	if a := f.state.current(); a != nil {
		fyne.CurrentApp().Clipboard().SetContent(result.AsText(a))
		f.say(a.InquiryID, "The answer is copied.")
	}
}
