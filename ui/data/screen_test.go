package data

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"namesake/app"
	"namesake/app/files/lists/liststest"
	"namesake/app/files/load"
	"namesake/matching/answer"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/session/sessiontest"
	"namesake/ui/shell"
)

// opened returns the screen in a window that is never drawn, on a new store in a folder.
func opened(t *testing.T, folder string) (*screen, *sessiontest.Loop) {
	t.Helper()
	application := test.NewTempApp(t)
	application.Settings().SetTheme(look.Theme(look.Light))
	loop := sessiontest.Start(t, func(ctx context.Context, options app.StoreOptions) (session.Desk, error) {
		return app.Open(ctx, options)
	}, newStoreIn(folder))
	window := application.NewWindow("")
	s := newScreen(&shell.Shell{Session: loop.Session, Window: window})
	window.SetContent(s.page().Content)
	return s, loop
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestDroppedFilesAreLoadedAndTheirRefusedRowsSaved(t *testing.T) {
	folder := t.TempDir()
	s, loop := opened(t, folder)
	s.drop([]string{
		write(t, filepath.Join(folder, "Zoë 50% #1.csv"), "name,note\nAnn Lee,x\n,first\n"),
		write(t, filepath.Join(folder, "more.csv"), "name,note\nBo Park,x\n,second\n"),
	})
	state := s.pane.loader.state
	loop.Until(state.ready)
	s.pane.loader.load.Tapped(nil)
	loop.Until(func() bool { return loop.Status.Records == 2 })

	s.pane.loader.list.Tapped(nil)
	loop.Until(func() bool { return !state.listing.Busy() })
	listed, err := os.ReadFile(state.outcome.listed)
	err = errors.Join(err, state.outcome.unlisted)
	if err != nil || !strings.Contains(string(listed), ",first") || !strings.Contains(string(listed), ",second") {
		t.Errorf("the refused rows were saved as %q, %v", listed, err)
	}
}

func TestOFACsFilesAreDroppedAsAWatchlist(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "ofac")
	if err := os.CopyFS(folder, liststest.OFAC()); err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*"))
	for _, dropped := range [][]string{{folder}, files} {
		s, loop := opened(t, t.TempDir())
		s.drop(dropped)
		s.key(fyne.KeyEscape)
		if s.lists.form.Visible() {
			t.Error("Esc leaves the form open")
		}
		s.drop(dropped)
		s.lists.load()
		loop.Until(func() bool { return len(loop.Status.Watchlists) > 0 })
		if len(s.pane.loader.state.paths) > 0 {
			t.Errorf("%q were taken for records too", dropped)
		}
	}
}

func TestAnotherStoreIsNotOpenedWithThisOnesSecret(t *testing.T) {
	folder := t.TempDir()
	s, _ := opened(t, folder)
	s.chooser.focus()
	test.Type(s.chooser.location, "/other")
	if typed := s.chooser.typed(false); typed.Location != "/other" || typed.KeyFile != "" {
		t.Errorf("the chooser would open %+v", typed)
	}
	s.chooser.location.Replace(filepath.Join(folder, "store"))
	if typed := s.chooser.typed(false); typed.KeyFile != filepath.Join(folder, "secret") {
		t.Errorf("back on its own store, the chooser would open %+v", typed)
	}
}

func TestALoadOfNothingIsNotCalledLoaded(t *testing.T) {
	for want, o := range map[string]outcome{
		"no rows":             {},
		"2 deleted records":   {Report: load.Report{RowCounts: load.RowCounts{HeldBack: 2}}},
		"1 deleted record":    {Report: load.Report{RowCounts: load.RowCounts{Loaded: 5, HeldBack: 1}}},
		"The dry run stopped": {Report: load.Report{DryRun: true}, err: context.DeadlineExceeded},
	} {
		if _, _, said := o.headline(); !strings.Contains(said, want) {
			t.Errorf("of %+v the window says %q", o, said)
		}
	}
}

func TestAMissingStoreNamesTheButtonThatMakesOne(t *testing.T) {
	_, err := app.Open(t.Context(), app.StoreOptions{Location: filepath.Join(t.TempDir(), "none")})
	if err == nil || !strings.Contains(kit.Reworded(err.Error()), "press Create") {
		t.Errorf("the window would say %v", err)
	}
}

func TestANewStatusLeavesTheRowsOfUnchangedWatchlists(t *testing.T) {
	s, loop := opened(t, t.TempDir())
	loop.Until(func() bool { return !loop.Opening })
	rowsFor := func(entries int) fyne.CanvasObject {
		loop.Status.Watchlists = []answer.Watchlist{{Name: "Ours", Entries: entries}}
		s.lists.drawLists()
		return s.lists.lists.Objects[0]
	}
	first := rowsFor(3)
	if rowsFor(3) != first {
		t.Error("the rows were replaced, so a button in them has lost the focus")
	}
	if rowsFor(4) == first {
		t.Error("the rows do not show the new edition")
	}
}
