package data

import (
	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

// noticeSlot is the foot of a card, which says how its work is going or went.
type noticeSlot struct{ kit.Slot }

func newNoticeSlot() noticeSlot { return noticeSlot{kit.NewSlot()} }

func (n noticeSlot) tell(notice fyne.CanvasObject) {
	n.Set(notice)
	kit.Reveal(notice)
}

// wait says what a job is doing, and offers to drop it.
func (n noticeSlot) wait(doing string, job *session.Job) {
	n.tell(kit.Notice(look.Neutral, look.IconClock, doing, kit.Button(kit.Plain, "Cancel", "", func() {
		job.Drop()
		n.Set()
	})))
}
