package insights

import (
	"context"
	"errors"
	"time"

	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

// slowAfter is how long a count runs before the view says so.
const slowAfter = 250 * time.Millisecond

// work is the question that a view is asking, and a note that shows while it is slow.
type work struct {
	session *session.Session
	job     session.Job
	note    kit.Slot
}

func newWork(s *session.Session) *work { return &work{session: s, note: kit.NewSlot()} }

// run asks in the background. A failure takes the place of the body, so that no earlier answer passes for this one.
func run[T any](w *work, body kit.Slot, ask func(context.Context, screenDesk) (T, error), done func(T)) {
	session.Run(w.session, &w.job, ask, func(answer T, err error) {
		w.note.Set()
		again := kit.Button(kit.Secondary, "Try again", "", func() { run(w, body, ask, done) })
		switch {
		case errors.Is(err, context.Canceled):
			body.Set(kit.Panel(kit.Empty(look.Neutral, look.IconClock, "Counting was stopped",
				"It carries on from what it had saved.", again)))
		case err != nil:
			body.Set(kit.Panel(kit.Empty(look.Danger, look.IconWarning, "Nothing could be counted", err.Error(), again)))
		default:
			done(answer)
		}
	})
	w.session.IfSlow(&w.job, slowAfter, func() { w.showCounting(body) })
	w.job.Catch()
}

// showCounting says that a count is slow: beside the last answer if there is one, or else in its place.
func (w *work) showCounting(body kit.Slot) {
	if body.Visible() {
		w.note.Set(kit.Row(look.Near,
			kit.Icon(look.IconClock, 16, look.Muted),
			kit.NewText("Counting…", look.Quiet),
			smallButton("Cancel", w.job.Cancel)))
		return
	}
	body.Set(kit.Panel(kit.Empty(look.Info, look.IconClock, "Counting…",
		"The first count reads every check. Later ones read only what is new.",
		kit.Button(kit.Secondary, "Cancel", "Esc", w.job.Cancel))))
}
