// Package ui is Namesake's window. Each screen has a package, and so has each kind of widget that they share.
package ui

import (
	"cmp"
	"context"
	"sync/atomic"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	"namesake/app"
	"namesake/app/serve/connect"
	"namesake/app/settings"
	"namesake/app/train/demo"
	"namesake/ui/look"
	"namesake/ui/native"
	"namesake/ui/scanner"
	"namesake/ui/session"
	"namesake/ui/shell"
	"namesake/ui/zoom"
)

// Run shows the window until it is closed. Options that name no store open the last one or, the first time, the demo.
func Run(options app.StoreOptions) error { return run(options, func() {}) }

func run(options app.StoreOptions, started func()) error {
	saved, err := settings.Load()
	if err != nil {
		return err
	}
	fyneapp.SetMetadata(fyne.AppMetadata{
		ID: "app.namesake.desk", Name: "Namesake", Icon: shell.Icon, Migrations: map[string]bool{"fyneDo": true},
	})
	application := fyneapp.New()
	mode := look.Mode(saved.Theme)
	application.Settings().SetTheme(look.Theme(mode))
	// Fyne saves its preferences on stopping, through a queue that it may already have closed, and then
	// never returns. Namesake keeps its own settings, so it does without.
	if lifecycle, ok := application.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		lifecycle.SetOnStoppedHookExecuted(nil)
	}

	window := application.NewWindow("Namesake")
	post := whileOpen(window)
	open := session.Start(openStore, post, firstStore(options, saved))
	window.SetMaster()
	frame := shell.New(window, open, screens, mode, zoom.New(window, native.Pixels, native.SmallestDisplay))
	application.Lifecycle().SetOnStarted(func() {
		frame.Fit(saved.Zoom)
		started()
	})
	window.Resize(fyne.NewSize(1280, 720))
	window.Show()
	scanner.Listen(window, post, frame.TakeScan)
	application.Run()
	return open.Close()
}

// whileOpen is fyne.Do until the window closes.
// Fyne would go on running the functions, with no window for them to draw in.
func whileOpen(window fyne.Window) (post func(func())) {
	var closed atomic.Bool
	window.SetOnClosed(func() { closed.Store(true) })
	return func(f func()) {
		fyne.Do(func() {
			if !closed.Load() {
				f()
			}
		})
	}
}

func firstStore(options app.StoreOptions, saved settings.Settings) app.StoreOptions {
	switch {
	case options.Location != "":
		return options
	case saved.Store == "" && !options.Demo && app.HasDefaultStore():
		// It was loaded from the command line, before the window was ever opened.
		options.Location, _ = app.DefaultLocation()
		return options
	case saved.Store == "" || options.Demo:
		return app.StoreOptions{Demo: true}
	}
	options.Location, options.KeyFile = saved.Store, cmp.Or(options.KeyFile, saved.KeyFile)
	options.Replica, options.FromReplica = cmp.Or(options.Replica, saved.Replica), saved.FromReplica
	return options
}

func openStore(ctx context.Context, options app.StoreOptions) (session.Desk, error) {
	if options.Demo {
		return demo.Open(ctx)
	}
	return connect.Stay(ctx, options)
}
