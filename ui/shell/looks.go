package shell

import (
	"cmp"
	"fmt"
	"log"

	"fyne.io/fyne/v2"

	"namesake/app/settings"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/zoom"
)

// looks are the user's theme and zoom.
type looks struct {
	session *session.Session
	mode    look.Mode
	zoom    *zoom.Zoom
	// note says, in the status bar, what the zoom is.
	note kit.Slot
}

func (l *looks) nextMode() look.Mode {
	switch l.mode {
	case look.Dark:
		return look.Light
	case look.Light:
		return look.System
	}
	return look.Dark
}

func (l *looks) nextThemeLabel() string {
	return "Change the theme (now " + cmp.Or(string(l.mode), "the system's") + ")"
}

func (l *looks) nextTheme() {
	mode := l.nextMode()
	l.mode = mode
	fyne.CurrentApp().Settings().SetTheme(look.Theme(mode))
	l.remember("theme", func(s *settings.Settings) { s.Theme = string(mode) })
}

func (l *looks) zoomBy(steps int) { l.zoomTo(l.zoom.Next(steps)) }

func (l *looks) zoomTo(wanted int) {
	l.zoom.Set(wanted)
	l.drawZoom(wanted)
	percent := l.zoom.Percent
	l.remember("zoom", func(s *settings.Settings) { s.Zoom = percent })
}

func (l *looks) drawZoom(wanted int) {
	said := fmt.Sprintf("Zoom %d%%", l.zoom.Percent)
	switch {
	case l.zoom.Percent < wanted:
		l.note.Set(kit.Badge(said+" is the most that fits", look.IconSearch, look.Neutral))
	case l.zoom.Percent != zoom.Normal:
		l.note.Set(kit.Badge(said, look.IconSearch, look.Neutral))
	default:
		l.note.Set()
	}
}

func (l *looks) remember(what string, change func(*settings.Settings)) {
	l.session.Remember(change, func(err error) { log.Printf("the %s was not saved: %v", what, err) })
}
