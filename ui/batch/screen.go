package batch

import (
	"errors"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/preview"
	"namesake/ui/shell"
)

// Screen is the entry in the navigation rail.
var Screen = shell.Screen{
	Title: "Batch", Icon: look.IconFile, Needs: app.Check.UseCase,
	Build: func(sh *shell.Shell) shell.Page { return newScreen(sh).page() },
}

var errSeveralFiles = errors.New("several files were dropped, and Batch checks one at a time")

type screen struct {
	window   fyne.Window
	state    *state
	content  fyne.CanvasObject
	choosing *choosingPanel
	working  *workingPanel
	answers  *answersPanel
	// front is the content of the panel on show.
	front fyne.CanvasObject
}

func newScreen(sh *shell.Shell) *screen {
	s := &screen{window: sh.Window}
	s.state = newState(sh.Session, s.draw)
	s.choosing = newChoosingPanel(s.state, s.browse)
	s.working, s.answers = newWorkingPanel(s.state), newAnswersPanel(s.state)
	s.content = kit.Layers(s.choosing.content, s.working.content, s.answers.content)
	s.front = s.choosing.content
	sh.Session.OnStatus(s.draw)
	s.draw()
	return s
}

func (s *screen) page() shell.Page {
	st := s.state
	isChoosing := func() bool { return st.run == nil }
	return shell.Page{
		Content: s.content, OnShown: s.focus, OnKey: s.key, OnDrop: s.drop,
		Actions: []shell.Action{
			{Label: "Browse for a file", Key: fyne.KeyO, Do: s.browse, When: func() bool { return !st.isRunning() }},
			{Label: "Turn Practice on or off", Key: fyne.KeyM, Do: s.choosing.practice.OnPressed, When: isChoosing},
			{Label: "Check the file's applicants", Key: fyne.KeyReturn, Do: st.start, When: st.isReady},
			{Label: "Cancel, or put the file away", Bare: "Esc", Do: s.escape, When: func() bool { return !st.hasResults() }},
			{Label: "Choose an applicant", Bare: "Up, Down"},
			{Label: "Scroll the answer", Bare: "Page Up, Page Down"},
			{Label: "Save the answers for Excel", Key: fyne.KeyS, Do: s.answers.askToSave, When: s.answers.canSave},
			{Label: "Start over", Key: fyne.KeyN, Do: st.leaveResults, When: st.hasResults},
		},
	}
}

func (s *screen) browse() { preview.Browse(s.window, s.state.choose, s.state.fail) }

func (s *screen) drop(paths []string) {
	if len(paths) > 1 {
		s.state.fail(errSeveralFiles)
		return
	}
	s.state.choose(paths[0])
}

// escape leaves answers alone, since they may have taken minutes and not yet be saved.
func (s *screen) escape() {
	if s.state.run == nil {
		s.state.choose("")
		s.focus()
	}
	s.state.stop()
}

func (s *screen) key(key fyne.KeyName) {
	switch {
	case key == fyne.KeyEscape:
		s.escape()
	case s.state.hasResults():
		s.answers.key(key)
	default:
		kit.TurnPage(s.choosing.scroll, key)
	}
}

func (s *screen) focus() {
	switch {
	case s.state.run == nil:
		kit.Focus(s.choosing.path)
	case s.answers.canSave():
		kit.Focus(s.answers.list)
	default:
		kit.Unfocus()
	}
}

// draw brings the widgets into line with the state.
func (s *screen) draw() {
	front, ended := s.choosing.content, (*run)(nil)
	switch st := s.state; {
	case st.isRunning():
		front = s.working.content
		s.working.draw(st.run)
	case st.hasResults():
		front, ended = s.answers.content, st.run
	default:
		s.choosing.draw()
	}
	for _, panel := range []fyne.CanvasObject{s.choosing.content, s.working.content, s.answers.content} {
		kit.Show(panel, panel == front)
	}
	if ended != s.answers.run {
		s.answers.show(ended)
	}
	// A run may end while the user is typing on another screen, or in a dialog.
	if front != s.front && s.content.Visible() && s.window.Canvas().Overlays().Top() == nil {
		s.focus()
	}
	s.front = front
}
