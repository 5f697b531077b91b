package shell

import (
	"net/url"

	"fyne.io/fyne/v2"

	"namesake/app/serve/connect"
	"namesake/app/serve/login"
	"namesake/app/settings"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

// signInDialog lies over whatever the user was doing, which stays as it is.
type signInDialog struct {
	session *session.Session
	job     *session.Job
	service string
	body    kit.Slot
	hide    func()
}

// SignIn signs in to a service through the browser, and makes it the store.
func (s *Shell) SignIn(service string) { s.newSignInDialog("Sign in", service).start() }

func (s *Shell) signInHere() { s.SignIn(s.Session.Options.Location) }

// offerSignIn opens no browser until the user says so.
func (s *Shell) offerSignIn() {
	if s.signIn != nil && s.signIn.Visible() {
		return
	}
	d := s.newSignInDialog("Your sign-in has ended", s.Session.Options.Location)
	d.show(kit.Paragraph("What you just asked for was not done. Everything that you typed is still here, "+
		"so sign in again and then try once more.", look.Quiet),
		kit.Button(kit.Primary, "Sign in again", "Enter", d.start))
}

func (s *Shell) newSignInDialog(title, service string) *signInDialog {
	s.closeIfOnTop(s.menu)
	d := &signInDialog{session: s.Session, job: &s.signingIn, service: service, body: kit.NewSlot()}
	d.hide = kit.Dialog(title, kit.DialogWidth, d.body.Container)
	s.signIn = s.overlay()
	return d
}

// show puts a message above some buttons, of which the first has the focus.
func (d *signInDialog) show(message fyne.CanvasObject, first *kit.Control, others ...fyne.CanvasObject) {
	buttons := append([]fyne.CanvasObject{first}, others...)
	d.body.Set(kit.Column(look.Gap, message, kit.Row(look.Near, buttons...)))
	kit.Focus(first)
}

func (d *signInDialog) cancelButton() *kit.Control {
	return kit.Button(kit.Secondary, "Cancel", "", func() {
		d.job.Drop()
		d.hide()
	})
}

func (d *signInDialog) start() {
	d.show(kit.Notice(look.Info, look.IconClock, "Finding the sign-in page of "+d.service), d.cancelButton())
	d.session.SignIn(d.job, d.service, d.wait, d.finish)
}

func (d *signInDialog) wait(address string) {
	page, err := url.Parse(address)
	if err != nil {
		d.job.Drop()
		d.finish(err)
		return
	}
	notice := kit.Notice(look.Info, look.IconClock, "Sign in at "+page.Host+" in your browser. Namesake is waiting.")
	if fyne.CurrentApp().OpenURL(page) != nil {
		notice = kit.Notice(look.Caution, look.IconWarning, "No browser could be opened. Namesake is waiting.")
	}
	copied := kit.NewSlot()
	copyButton := kit.Button(kit.Secondary, "Copy the address", "", func() {
		fyne.CurrentApp().Clipboard().SetContent(address)
		copied.Set(kit.Badge("Copied", look.IconDone, look.Good))
	})
	advice := kit.Paragraph("If you see no sign-in page, copy its address into a browser on this computer.", look.Quiet)
	d.show(kit.Column(look.Gap, notice, advice), copyButton, d.cancelButton(), copied.Container)
}

func (d *signInDialog) finish(err error) {
	if err != nil {
		d.show(kit.Failure("Not signed in", err), kit.Button(kit.Primary, "Try again", "Enter", d.start))
		return
	}
	d.hide()
	d.session.Remember(func(saved *settings.Settings) {
		saved.Store, saved.KeyFile, saved.Replica, saved.FromReplica = d.service, "", "", false
	}, func(err error) {
		kit.Dialog("You are signed in", kit.DialogWidth, kit.Failure("The service will not be remembered", err))
	})
}

// SignOut ends the sign-in to the open service, and says so only if something went wrong.
func (s *Shell) SignOut() {
	s.Session.SignOut(&s.signingIn, func(out login.SignedOut, err error) {
		if err != nil {
			kit.Dialog("You are still signed in", kit.DialogWidth, kit.Failure("Signing out failed", err))
		} else if out.Warning != "" {
			kit.Dialog("You are signed out", kit.DialogWidth, kit.Notice(look.Caution, look.IconWarning, out.Warning))
		}
	})
}

// signInActions are offered only on a service.
func (s *Shell) signInActions() []Action {
	switch grant := s.Session.Status.Grant; {
	case !connect.IsService(s.Session.Options.Location):
		return nil
	case grant != nil && grant.IsSignedIn() && !s.Session.NeedsSignIn():
		return []Action{{Label: "Sign out", Do: s.SignOut}}
	}
	return []Action{{Label: "Sign in", Do: s.signInHere}}
}
