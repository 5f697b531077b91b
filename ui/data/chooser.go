package data

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/serve/connect"
	"namesake/app/settings"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// chooser tests, opens and creates stores.
type chooser struct {
	card              fyne.CanvasObject
	session           *session.Session
	job               session.Job
	location, keyFile *kit.TextBox
	cluster           *clusterChoices
	token             *kit.TextBox
	outcome           noticeSlot
}

func newChooser(sh *shell.Shell) *chooser {
	s := sh.Session
	c := &chooser{session: s, outcome: newNoticeSlot()}
	c.location = kit.NewTextBox("Your default store")
	c.keyFile = kit.NewTextBox("The store's own")
	ownLocation, ownKey := shell.ShortPath(s.Options.Location), shell.ShortPath(s.Options.KeyFile)
	c.location.Text, c.keyFile.Text = ownLocation, ownKey
	open := func() { c.open(c.typed(false)) }
	c.cluster = newClusterChoices(s.Options)
	c.token = kit.NewTextBox("Remembered, once it has worked")
	c.token.Password = true
	keyRow, tokenRow := kit.Labelled("Secret file", c.keyFile), kit.Labelled("Token, unless you sign in", c.token)
	create := kit.Button(kit.Secondary, "Create", "", func() { c.open(c.typed(true)) })
	signIn := kit.Button(kit.Secondary, "Sign in", "", func() {
		c.outcome.Set()
		sh.SignIn(strings.TrimSpace(c.location.Text))
	})
	c.location.OnChanged = func(location string) {
		// One store's secret is of no use to another.
		if location != ownLocation && c.keyFile.Text == ownKey && s.Err == nil {
			c.keyFile.Replace("")
		} else if location == ownLocation && c.keyFile.Text == "" && ownKey != "" {
			c.keyFile.SetText(ownKey)
		}
		c.cluster.showFor(location)
		isService := connect.IsService(strings.TrimSpace(location))
		kit.Show(tokenRow, isService)
		kit.Show(keyRow, !isService)
		kit.Show(create, !isService)
		kit.Show(signIn, isService)
	}
	c.location.OnChanged(ownLocation)
	for _, textBox := range []*kit.TextBox{c.location, c.keyFile, c.cluster.password, c.token} {
		textBox.OnSubmitted = func(string) { open() }
	}
	toDemo := kit.Button(kit.Plain, "Demo", "", func() { c.open(app.StoreOptions{Demo: true}) })
	c.card = kit.Card(
		kit.Header("Choose a store"),
		kit.Labelled("Folder or address", c.location),
		c.cluster.passwordRow, c.cluster.modeRow,
		keyRow, tokenRow,
		kit.Row(look.Near,
			kit.Button(kit.Secondary, "Open", "", open),
			kit.Button(kit.Secondary, "Test", "", c.test),
			create, signIn, kit.Grow(1), toDemo),
		c.outcome.Container)
	s.OnStatus(func() { kit.Show(toDemo, !s.Status.Demo) })
	return c
}

func (c *chooser) typed(create bool) app.StoreOptions {
	location := shell.FullPath(c.location.Text)
	if connect.IsService(location) {
		// A token that the window was started with is for that service alone.
		if token := strings.TrimSpace(c.token.Text); token != "" || location != c.session.Options.Location {
			return app.StoreOptions{Location: location, Token: token}
		}
		return c.session.Options
	}
	return c.cluster.addTo(app.StoreOptions{Location: location, KeyFile: shell.FullPath(c.keyFile.Text), Create: create})
}

// useOwnStore leaves the demo for the store that is typed, by default the user's own, making it if need be.
func (c *chooser) useOwnStore() { c.open(c.typed(true)) }

// focus selects the location, so that typing replaces it.
func (c *chooser) focus() {
	kit.Focus(c.location)
	c.location.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// savingPassword keeps a typed password in the system keyring, which is where a store looks for it, then goes on.
func (c *chooser) savingPassword(location string, then func()) {
	password := c.cluster.password.Text
	c.outcome.wait("Opening the store…", &c.job)
	if password == "" || !app.IsCluster(location) {
		then()
		return
	}
	session.Do(c.session, &c.job, func(context.Context) (any, error) {
		return nil, app.SavePassword(location, password)
	}, func(_ any, err error) {
		c.cluster.password.SetText("")
		if err != nil {
			c.outcome.tell(kit.Failure("The password was not kept", err))
			return
		}
		then()
	})
}

func (c *chooser) test() {
	options := c.typed(false)
	c.savingPassword(options.Location, func() { c.testStore(options) })
}

func (c *chooser) open(options app.StoreOptions) {
	c.savingPassword(options.Location, func() { c.openStore(options) })
}

func (c *chooser) testStore(options app.StoreOptions) {
	c.session.Test(&c.job, options, func(status app.Status, err error) {
		if err != nil {
			c.outcome.tell(kit.Failure("The test failed", err))
			return
		}
		message := fmt.Sprintf("The %s store answers, and holds %s.", status.Kind, words.Count(status.Records, "record"))
		c.outcome.tell(kit.Notice(look.Good, look.IconDone, message))
	})
}

func (c *chooser) openStore(options app.StoreOptions) {
	c.session.Switch(&c.job, options, func(err error) {
		if err != nil {
			c.outcome.tell(kit.Failure("The store was not opened", err))
			return
		}
		c.outcome.Set()
		c.rememberToken(options)
		var location, keyFile string
		if status := c.session.Status; !status.Demo {
			location, keyFile = status.Location, status.KeyFile
		}
		if app.InKeyring(keyFile) { // What led there will lead to the file, if the secret is moved back.
			keyFile = options.KeyFile
		}
		if app.IsCluster(options.Location) { // whose status leaves out the user and the options
			location = options.Location
		}
		c.session.Remember(func(s *settings.Settings) {
			s.Store, s.KeyFile, s.Replica, s.FromReplica = location, keyFile, options.Replica, options.FromReplica
		}, func(err error) {
			c.outcome.tell(kit.Failure("The store is open, but will not be remembered", err))
		})
	})
}

// rememberToken keeps a token that was typed here, now that its service has taken it.
func (c *chooser) rememberToken(options app.StoreOptions) {
	typed := c.token.Text != "" && options.Token != ""
	c.token.Replace("")
	if !typed {
		return
	}
	session.Do(c.session, new(session.Job), func(ctx context.Context) (any, error) {
		return nil, connect.RememberToken(ctx, options.Location, options.Token)
	}, func(_ any, err error) {
		if err != nil {
			c.outcome.tell(kit.Failure("The service is open, but its token will not be remembered", err))
		}
	})
}
