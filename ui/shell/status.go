package shell

import (
	"fmt"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

// StoreBadge says what kind of store is open, or that none is.
func StoreBadge(s *session.Session) fyne.CanvasObject {
	switch {
	case s.Opening:
		return kit.Badge("Opening the store", look.IconClock, look.Neutral)
	case s.NeedsSignIn():
		return kit.Badge("Signed out", look.IconLock, look.Caution)
	case s.Err != nil:
		return kit.Badge("No store", look.IconWarning, look.Danger)
	case s.Status.Demo:
		return kit.Badge("Demo store", look.IconInfo, look.Caution)
	case s.Status.Grant != nil:
		return kit.Badge("Service", look.IconShield, look.Info)
	case s.Status.Kind == app.ReplicaStore && s.Status.Replica != nil && s.Status.Replica.Trouble != "":
		return kit.Badge("Offline", look.IconWarning, look.Caution)
	}
	return kit.Badge(words.Capital(string(s.Status.Kind))+" store", look.IconStore, look.Info)
}

func newStatusBar(s *session.Session, note fyne.CanvasObject, signIn func()) fyne.CanvasObject {
	const height, linkWidth = 30, 104
	line := kit.NewSlot()
	s.OnStatus(func() {
		if s.Upgrading {
			line.Set(upgradeBar(s.Upgraded))
			return
		}
		if s.NeedsSignIn() {
			service := kit.NewText(s.Options.Location, look.Caption)
			line.Set(kit.Row(look.Near+2, StoreBadge(s), kit.Sized(linkWidth, 0, kit.Link("Sign in", signIn)),
				kit.Grow(1, service)))
			return
		}
		where, holds := ShortPath(s.Status.Location), words.Count(s.Status.Records, "record")
		if s.Status.Estimated {
			holds = "about " + holds
		}
		switch {
		case s.Opening:
			where, holds = "", ""
		case s.Err != nil:
			where, holds = kit.Reworded(s.Err.Error()), ""
		case s.Status.Grant != nil:
			where = words.Join(s.Status.Grant.String(), where)
		case s.Status.Demo:
			where = "Everyone in it is invented. Open your own store under Data."
		case s.Status.Kind == app.ReplicaStore && s.Status.Replica != nil && !s.Status.Replica.Synced.IsZero():
			where = words.Join("Answering from the replica, synced "+s.Status.Replica.Age(), s.Status.Replica.Cluster)
		}
		line.Set(kit.Row(look.Near+2,
			StoreBadge(s), kit.Grow(1, kit.NewText(where, look.Caption)), kit.NewText(holds, look.Label)))
	})
	return kit.Sized(0, height, kit.Pad(look.Margin, 0, kit.Row(look.Gap, kit.Grow(1, line.Container), note)))
}

func upgradeBar(done float64) fyne.CanvasObject {
	const barWidth, barHeight = 220, 6
	return kit.Row(look.Near+2,
		kit.Badge("Upgrading the store", look.IconClock, look.Info),
		kit.Grow(1, kit.NewText("This happens once. If you close the window, it goes on the next time.", look.Caption)),
		kit.Sized(barWidth, barHeight, kit.Progress(done)),
		kit.NewText(fmt.Sprintf("%.0f%%", 100*done), look.Label))
}
