package check

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app"
	"namesake/app/logs/inquiry"
	"namesake/app/train/demo"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/ui/applicant"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/parties"
	"namesake/ui/shell"
)

// Screen is the Check screen's entry in the rail.
var Screen = shell.Screen{Title: "Check", Icon: look.IconSearch, Needs: app.Check.UseCase, Build: build}

type screen struct {
	shell *shell.Shell
	state *state

	form       *applicant.Form
	formScroll *container.Scroll
	// settled counts the checks after which the form has settled.
	settled        int
	practice       bool
	practiceSwitch *kit.Control
	practiceNotice fyne.CanvasObject
	purposeNotice  *purposeNotice
	examples       *examples
	referrals      *referrals
	alerts         *alertList
	followUp       *followUp
	// filled says where the form's values came from, until they are checked.
	filled           kit.Slot
	correctionNotice kit.Slot
	// correcting is the check that correctionNotice names.
	correcting               *inquiry.Inquiry
	undoNotice, ownersNotice fyne.CanvasObject

	result   *parties.View
	answered fyne.CanvasObject
	// shown is the answer that the result holds.
	shown                           *answer.Answer
	stale, waiting, welcome, legend fyne.CanvasObject
	message                         kit.Slot
}

func build(sh *shell.Shell) shell.Page {
	s := &screen{
		shell: sh, result: parties.NewView(), message: kit.NewSlot(), filled: kit.NewSlot(), correctionNotice: kit.NewSlot(),
	}
	s.state = newState(sh.Session, s.draw)
	s.purposeNotice = newPurposeNotice(s.state)
	s.state.warm()
	sh.Session.OnSwitch(s.state.warm)
	s.form = applicant.NewForm(s.edited)
	s.form.TakeBlock = s.takeBlock
	s.form.OnParty = s.showPartysAnswer
	s.result.OnParty = s.showPartysForm
	s.examples = newExamples(s.try)
	s.referrals = newReferrals(s.state)
	s.followUp = newFollowUp(s.state, s.referrals.refresh)
	s.alerts = newAlertList(sh.Session)
	s.practiceSwitch = kit.Switch("Practice", &s.practice, s.edited)
	s.practiceNotice = kit.Notice(look.Caution, look.IconLesson,
		"Practice is on. These checks do not count as applications.")
	s.stale = veil("Out of date. Press Enter to check again.")
	s.undoNotice = kit.Notice(look.Neutral, look.IconInfo, "The form was cleared.",
		kit.Button(kit.Plain, "Bring it back", "Ctrl+Z", s.undoClear))
	s.waiting = veil("Checking…")
	s.legend = legend()
	s.welcome = welcome(kit.Column(look.Gap, s.referrals.summary.Container, s.alerts.summary.Container),
		s.examples.gallery, s.legend)

	s.ownersNotice = kit.Notice(look.Neutral, look.IconInfo,
		"Also check each owner of 25% or more, and one person who controls the company.",
		kit.Button(kit.Plain, "Add an owner", "Ctrl+N", s.form.AddParty))
	s.answered = kit.Column(look.Near, kit.Grow(1, s.result.Content), s.ownersNotice, s.followUp.bar)
	answers := kit.Column(look.Gap,
		s.practiceNotice, s.purposeNotice.Container, s.correctionNotice.Container, s.filled.Container,
		kit.Grow(1, s.answered, s.welcome, s.message.Container, s.stale, s.waiting),
		s.undoNotice)
	sh.Session.OnStatus(s.draw)

	content := kit.Panes(look.Gap, kit.Flex(292, 1, s.formPanel()), kit.Flex(480, 7, answers))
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
		OnKey: s.key, OnScan: s.fillFrom, OnCorrect: s.startCorrecting, Actions: s.actions(),
	}
}

// formPanel keeps its buttons in view while the boxes scroll.
func (s *screen) formPanel() fyne.CanvasObject {
	add := kit.Button(kit.Plain, "Add a party", "Ctrl+N", s.form.AddParty)
	boxes := kit.Column(look.Tight, s.form.Content, kit.Grow(1, kit.IfRoom(240, s.examples.list)))
	buttons := kit.Column(look.Tight,
		kit.Row(look.Near,
			kit.Grow(3, kit.Button(kit.Primary, "Check", "Enter", s.check)),
			kit.Grow(2, kit.Button(kit.Secondary, "Clear", "Esc", s.clear))),
		kit.Row(0, s.practiceSwitch, kit.Grow(1), add))
	s.formScroll = kit.Scroll(kit.Pad(look.Gap+2, look.Near, boxes))
	return kit.Panel(kit.Column(0, kit.Grow(1, s.formScroll), kit.Rule(), kit.Pad(look.Gap+2, look.Near-2, buttons)))
}

func (s *screen) actions() []shell.Action {
	follow := s.followUp
	return append([]shell.Action{
		{Label: "Check the applicant", Bare: "Enter", Do: s.check},
		{Label: "Correct the last check", Key: fyne.KeyReturn, Do: s.correct, When: s.state.mayCorrect},
		{Label: "Clear the form", Bare: "Esc", Do: s.clear},
		{Label: "Undo Clear", Key: fyne.KeyZ, Do: s.undoClear, When: func() bool { return s.state.cleared != nil }},
		{Label: "Fill the form from what was copied", Key: fyne.KeyV, Do: s.paste},
		{Label: "Go to the name", Key: fyne.KeyL, Do: s.form.Focus},
		{Label: "Add a former name or a previous address", Key: fyne.KeyF, Do: s.form.ShowMore},
		{Label: "Switch between a person and a company", Key: fyne.KeyK, Do: s.form.SwapKind},
		{Label: "Add a party, such as a joint holder", Key: fyne.KeyN, Do: s.form.AddParty},
		{Label: "Go to the next party on the form", Key: fyne.KeyG, Do: s.form.NextParty, When: s.form.HasSeveral},
		{Label: "Remove this party", Do: s.form.RemoveParty, When: s.form.HasSeveral},
		{Label: "Choose a candidate", Bare: "Up, Down"},
		{Label: "Scroll the answer", Bare: "Page Up, Page Down"},
		{Label: "Show how the score adds up", Bare: "F2"},
		{Label: "Show the people who are not the applicant", Bare: "F3"},
		{Label: "Record what the bank did", Key: fyne.KeyO, Do: follow.recordOutcome, When: follow.isApplication},
		{Label: "Refer this check", Key: fyne.KeyR, Do: follow.refer, When: follow.isApplication},
		{Label: "Save the answer as a PDF", Key: fyne.KeyP, Do: follow.print, When: follow.hasAnswer},
		{Label: "Copy the answer", Key: fyne.KeyC, Do: follow.copy, When: follow.hasAnswer},
		{Label: "Turn Practice on or off", Key: fyne.KeyM, Do: s.practiceSwitch.OnPressed},
		{Label: "Choose why you are checking", Key: fyne.KeyI, Do: s.purposeNotice.choose},
		{Label: "Refer a customer", Key: fyne.KeyU, Do: s.referrals.referCustomer},
		{Label: "List my referrals", Key: fyne.KeyJ, Do: s.referrals.showAll},
		{Label: "List the alerts on our customers", Key: fyne.KeyW, Do: s.alerts.showAll},
		{Label: "Set my bank and branch", Key: fyne.KeyB, Do: s.referrals.askWorkplace},
		{Label: "Check the next example", Key: fyne.KeyE, Do: s.examples.tryNext, When: s.examples.areOffered},
	}, follow.notice.Actions(follow.isApplication)...)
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

func (s *screen) edited() { s.state.edit(s.form.Applicants(), s.practice) }

// check asks first if the form has changed since a real check, which may have been a mistake.
func (s *screen) check() {
	if !s.state.mayCorrect() {
		s.checkAnew()
		return
	}
	kit.Choose("Why has the form changed?", "It has already been checked once.", []kit.Option{
		{
			Name: "I mistyped, or left something out", Effect: "The new check replaces the last one.",
			Do: s.correct, Default: true,
		},
		{
			Name: "It is someone else, or they changed their story", Effect: "Both checks count as applications.",
			Do: s.checkAnew,
		},
	})
}

func (s *screen) checkAnew() {
	s.state.check()
	s.state.job.Catch()
}

func (s *screen) correct() {
	s.state.correct()
	s.state.job.Catch()
}

// showPartysAnswer and showPartysForm keep the form and the answer on one party, while they are about the same ones.
func (s *screen) showPartysAnswer(place int) {
	if s.state.current() != nil {
		s.result.ShowParty(place)
	}
}

func (s *screen) showPartysForm(place int) {
	if s.state.current() != nil {
		s.form.ShowParty(place)
	}
}

// startCorrecting puts a logged check back on the form.
func (s *screen) startCorrecting(mistake *inquiry.Inquiry) {
	if s.practice {
		s.practiceSwitch.OnPressed()
	}
	s.start(mistake.Applicants())
	s.state.setPurpose(mistake.Purpose)
	s.state.correcting = mistake
	s.draw()
}

func (s *screen) clear() {
	s.filled.Set()
	s.state.clear(func() { s.form.Set() })
	s.referrals.refresh()
	s.form.Focus()
	s.formScroll.ScrollToTop()
}

func (s *screen) undoClear() {
	s.state.undoClear(s.form.Set)
	s.form.Focus()
}

func (s *screen) start(parties []record.Applicant) {
	s.filled.Set()
	s.state.forget()
	s.form.Set(parties...)
	s.form.Focus()
	s.formScroll.ScrollToTop()
}

func (s *screen) try(example demo.Example) {
	s.start(asTyped(example.Applicants()))
	s.check()
}

// draw brings the widgets into line with the state.
func (s *screen) draw() {
	// The form settles with the answer and not with Enter, which would put a frame of its own before the answer's.
	if s.settled != s.state.checks && !s.state.job.Busy() {
		s.settled = s.state.checks
		s.form.Settle()
		s.filled.Set()
	}
	if s.state.answer != s.shown {
		s.shown = s.state.answer
		s.followUp.draw()
		kit.Show(s.ownersNotice, s.shown != nil && s.shown.IsCompany && len(s.shown.Parties) == 0)
		s.result.Set(s.shown)
	}
	s.drawCorrection()
	s.purposeNotice.draw()
	message := s.trouble()
	s.message.Set(message...)
	kit.Show(s.answered, message == nil && s.shown != nil)
	kit.Show(s.welcome, message == nil && s.shown == nil)
	kit.Show(s.stale, message == nil && s.state.stale() && !s.state.waiting())
	kit.Show(s.undoNotice, s.state.cleared != nil)
	kit.Show(s.waiting, s.state.waiting())
	kit.Show(s.practiceNotice, s.practice)
	session := s.shell.Session
	inDemo := session.Status.Demo || session.Opening && session.Options.Demo
	s.examples.offer(inDemo)
	kit.Show(s.legend, !inDemo)
}

func (s *screen) drawCorrection() {
	mistake := s.state.correcting
	if mistake == s.correcting {
		return
	}
	s.correcting = mistake
	if mistake == nil {
		s.correctionNotice.Set()
		return
	}
	said := "You are correcting the check of " + mistake.Name() + " from " + words.Moment(mistake.Recorded.Local()) +
		". Change what was wrong and press Enter, or press Esc to leave it as it is."
	s.correctionNotice.Set(kit.Notice(look.Caution, look.IconInfo, said))
}

// trouble returns what stands in place of an answer that could not be had, if anything.
func (s *screen) trouble() []fyne.CanvasObject {
	var message fyne.CanvasObject
	switch session := s.shell.Session; {
	case session.Err != nil && session.NeedsSignIn():
		message = kit.Empty(look.Info, look.IconLock, "Sign in to check applicants",
			"Your browser will open your organization's sign-in page. If you have a token, enter it on the Data screen.",
			kit.Button(kit.Primary, "Sign in", "", func() { s.shell.SignIn(session.Options.Location) }))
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
