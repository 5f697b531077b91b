package ui

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/serve/access"
	"namesake/app/serve/remote"
	"namesake/app/serve/signon"
	"namesake/app/serve/signon/signontest"
	"namesake/ui/windowtest"
)

// withBrowser stands in for the system's browser. It returns what waits for the next address to be opened.
func withBrowser(t *testing.T) (opened func() string) {
	folder := t.TempDir()
	link := filepath.Join(folder, "opened")
	must(t, os.WriteFile(filepath.Join(folder, "xdg-open"), []byte("#!/bin/sh\nln -s \"$1\" '"+link+"'\n"), 0o700))
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() string {
		t.Helper()
		for range 300 {
			if address, err := os.Readlink(link); err == nil {
				must(t, os.Remove(link))
				return address
			}
			time.Sleep(100 * time.Millisecond)
		}
		t.Fatal("no page was opened")
		return ""
	}
}

func TestSigningInThroughTheBrowserLosesNothingThatWasTyped(t *testing.T) {
	const life = 3 * time.Second
	server, token := served(t)
	provider, opened := signontest.Start(t, life), withBrowser(t)
	provider.Set("u1", "ana", "tellers")
	provider.Set("u2", "ben", "cleaners")
	operator, err := remote.Open(server.URL, token("op", access.Operator))
	must(t, err)
	_, err = operator.SetSignOn(t.Context(), provider.Settings)
	must(t, err)
	_, err = operator.MapGroup(t.Context(), signon.Group{Name: "tellers", Role: access.Officer, Bank: "Cascade"})
	must(t, err)
	browse := func(login, want string) {
		t.Helper()
		page, err := signontest.NewBrowser().SignIn(opened(), login)
		if err != nil || !strings.Contains(page, want) {
			t.Fatalf("the browser shows %s, %v", page, err)
		}
	}
	options := windowtest.Options{Home: t.TempDir(), Width: 900, Height: 540}
	options.Store.Location = server.URL
	w := windowtest.Open(t, options)
	pictures := cmp.Or(*fitPictures, t.TempDir())
	photograph := func(name string) { w.Photograph(filepath.Join(pictures, "signin-"+name+".png")) }

	w.See("Sign in to check applicants", "Signed out")
	photograph("start")
	w.TabTo("Sign in")
	w.Press("Return")
	w.See("in your browser")
	photograph("waiting")
	opened()
	w.TabTo("Cancel")
	w.Press("Return")
	w.SeeNo("in your browser")
	w.Press("Return")
	browse("u2", "You are not signed in")
	w.See("Not signed in", "cleaners")
	photograph("refused")
	w.Press("Return")
	browse("u1", "You are signed in")
	w.See("ana, officer at Cascade", "Who is asking")
	w.Close()

	options.Store = app.StoreOptions{}
	w = windowtest.Open(t, options)
	w.See("ana, officer at Cascade")
	time.Sleep(life)
	w.Type("Mei Lin Zhao\t11/30/1990\t602331870\n")
	w.See("Matches one person on file")
	w.Press("ctrl+r")
	w.See("What should they know?")
	w.Type("Her ID looked new.")
	provider.Remove("u1")
	time.Sleep(life)
	w.Press("Return")
	w.See("Everything that you typed is still here")
	photograph("ended")
	provider.Set("u1", "ana", "tellers")
	w.Press("Return")
	browse("u1", "You are signed in")
	w.SeeNo("in your browser")
	w.See("Her ID looked new.")
	photograph("back")
	w.Press("Return")
	w.See("Referred", "Mei Lin Zhao", "ana, officer at Cascade")

	w.Press(keyOf("Data"))
	w.See("Choose a store")
	w.Press("F10")
	w.PressUntil("Down", "Sign out")
	photograph("menu")
	w.Press("Return")
	w.See("Signed out")
	w.SeeNo("ana, officer")
	w.Press("ctrl+l")
	w.TabTo("Sign in")
	photograph("chooser")
	w.Press("Return")
	browse("u1", "You are signed in")
	w.See("ana, officer at Cascade")
}
