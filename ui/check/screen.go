package check

import (
	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/train/demo"
	"namesake/matching/answer"
	"namesake/ui/applicant"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/shell"
)

// Screen is the Check screen's entry in the rail.
var Screen = shell.Screen{Title: "Check", Icon: look.IconSearch, Needs: app.Check.UseCase, Build: build}

type screen struct {
	shell *shell.Shell
	state *state

	form *applicant.Form
	// settled counts the checks after which the form has settled.
	settled        int
	practice       bool
	practiceSwitch *kit.Control
	practiceNotice fyne.CanvasObject
	examples       *examples
	referrals      *referrals
	alerts         *alertList

	result *result.View
	// shown is the answer that the result holds.
	shown                           *answer.Answer
	stale, waiting, welcome, legend fyne.CanvasObject
	message                         kit.Slot
}

func build(sh *shell.Shell) shell.Page {
	s := &screen{shell: sh, result: result.NewView(), message: kit.NewSlot()}
	s.state = newState(sh.Session, s.draw)
	s.state.warm()
	sh.Session.OnSwitch(s.state.warm)
	s.form = applicant.NewForm(s.edited)
	s.examples = newExamples(s.try)
	s.referrals = newReferrals(s.state)
	s.alerts = newAlertList(sh.Session)
	s.practiceSwitch = kit.Switch("Practice", &s.practice, s.edited)
	s.practiceNotice = kit.Notice(look.Caution, look.IconLesson,
		"Practice is on. These checks do not count as applications.")
	s.stale = veil("Out of date: the form has changed. Press Enter to check again.")
	s.waiting = veil("Checking…")
	s.legend = legend()
	s.welcome = welcome(kit.Column(look.Gap, s.referrals.summary.Container, s.alerts.summary.Container),
		s.examples.gallery, s.legend)

	const formWidth = 316
	form := kit.Panel(kit.Scroll(kit.Pad(look.Margin, look.Margin-2, kit.Column(look.Near,
		s.form.Content,
		kit.Row(look.Near,
			kit.Grow(3, kit.Button(kit.Primary, "Check", "Enter", s.check)),
			kit.Grow(2, kit.Button(kit.Secondary, "Clear", "Esc", s.clear))),
		kit.Row(0, s.practiceSwitch, kit.Grow(1), s.examples.next),
		kit.Grow(1, kit.IfRoom(44, kit.Column(look.Near, kit.Grow(1, kit.IfRoom(240, s.examples.list)), shortcuts())))))))
	answers := kit.Column(look.Gap,
		s.practiceNotice,
		kit.Grow(1, s.result.Content, s.welcome, s.message.Container, s.stale, s.waiting))
	sh.Session.OnStatus(s.draw)

	content := kit.Panes(look.Gap, kit.Flex(formWidth, 1, form), kit.Flex(700, 7, answers))
	sh.Session.Every(referralsEvery, func() {
		if content.Visible() && s.welcome.Visible() {
			s.referrals.refresh()
			s.alerts.refresh()
		}
	})

	return shell.Page{
		Content: content,
		OnShown: func() {
			s.form.Focus()
			s.referrals.refresh()
			s.alerts.refresh()
		},
		OnKey: s.key,
		Actions: []shell.Action{
			{Label: "Check the applicant", Bare: "Enter", Do: s.check},
			{Label: "Clear the form", Bare: "Esc", Do: s.clear},
			{Label: "Choose a candidate", Bare: "Up, Down"},
			{Label: "Scroll the answer", Bare: "Page Up, Page Down"},
			{Label: "Go to the name", Key: fyne.KeyL, Do: s.form.Focus},
			{Label: "Switch between a person and a company", Key: fyne.KeyK, Do: s.form.SwapKind},
			{Label: "Turn Practice on or off", Key: fyne.KeyM, Do: s.practiceSwitch.OnPressed},
			{Label: "Save the answer as a PDF", Key: fyne.KeyP, Do: s.referrals.print},
			{Label: "Refer this check", Key: fyne.KeyR, Do: s.referrals.refer},
			{Label: "Refer a customer", Key: fyne.KeyU, Do: s.referrals.referCustomer},
			{Label: "List my referrals", Key: fyne.KeyJ, Do: s.referrals.showAll},
			{Label: "List the alerts on our customers", Key: fyne.KeyW, Do: s.alerts.showAll},
			{Label: "Set my bank and branch", Key: fyne.KeyB, Do: s.referrals.askWorkplace},
			{Label: "Check the next example", Key: fyne.KeyE, Do: s.examples.tryNext},
		},
	}
}

func (s *screen) key(key fyne.KeyName) {
	switch {
	case kit.IsEnter(key):
		s.check()
	case key == fyne.KeyEscape:
		s.clear()
	default:
		s.result.Key(key)
	}
}

func (s *screen) edited() { s.state.edit(s.form.Applicant(), s.practice) }

func (s *screen) check() {
	s.state.check()
	s.state.job.Catch()
}

func (s *screen) clear() {
	s.state.forget()
	s.referrals.refresh()
	s.form.Clear()
	s.form.Focus()
}

func (s *screen) try(example demo.Example) {
	s.state.forget()
	s.form.Set(example.Applicant)
	s.form.Focus()
	s.check()
}

// draw brings the widgets into line with the state.
func (s *screen) draw() {
	// The form settles with the answer and not with Enter, which would put a frame of its own before the answer's.
	if s.settled != s.state.checks && !s.state.job.Busy() {
		s.settled = s.state.checks
		s.form.Settle()
	}
	if s.state.answer != s.shown {
		s.shown = s.state.answer
		s.referrals.drawActions()
		s.result.Set(s.shown, s.referrals.actions)
	}
	message := s.trouble()
	s.message.Set(message...)
	kit.Show(s.result.Content, message == nil && s.shown != nil)
	kit.Show(s.welcome, message == nil && s.shown == nil)
	kit.Show(s.stale, message == nil && s.state.stale() && !s.state.waiting())
	kit.Show(s.waiting, s.state.waiting())
	kit.Show(s.practiceNotice, s.practice)
	session := s.shell.Session
	inDemo := session.Status.Demo || session.Opening && session.Options.Demo
	s.examples.offer(inDemo)
	kit.Show(s.legend, !inDemo)
}

// trouble returns what stands in place of an answer that could not be had, if anything.
func (s *screen) trouble() []fyne.CanvasObject {
	var message fyne.CanvasObject
	switch session := s.shell.Session; {
	case session.Err != nil:
		message = kit.Trouble("No store is open, so nobody can be checked", session.Err,
			kit.Button(kit.Secondary, "Choose a store", "", func() { s.shell.Show("Data") }))
	case s.state.err != nil:
		message = kit.Trouble("This applicant was not checked", s.state.err)
	default:
		return nil
	}
	return []fyne.CanvasObject{kit.Panel(message)}
}

// veil dims what is under it, and says why.
func veil(why string) fyne.CanvasObject {
	label := kit.Layers(kit.Fill(look.Ink, look.CardRadius), kit.Pad(look.Margin, look.Gap, kit.Row(look.Near,
		kit.Icon(look.IconClock, 18, look.Card),
		kit.NewText(why, look.Strong.In(look.Card)))))
	return kit.Layers(kit.Fill(look.Veil, 0), kit.Centre(label))
}

func shortcuts() fyne.CanvasObject {
	key := func(keys, does string) fyne.CanvasObject {
		return kit.Row(look.Near-2, kit.NewText(keys, look.Label), kit.NewText(does, look.Caption))
	}
	return kit.Grid(2, 136,
		key("Up, Down", "candidate"), key("Ctrl+K", "company"),
		key("Page Down", "more"), key("Ctrl+M", "practice"))
}
