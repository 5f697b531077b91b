package ui

import (
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"namesake/ui/windowtest"
)

var screenshots = flag.String("screenshots", "", "the `folder` to save the manual's screenshots in")

// TestScreenshots walks through what the manual shows on every run, and keeps the pictures when asked to.
func TestScreenshots(t *testing.T) {
	folder, home := cmp.Or(*screenshots, t.TempDir()), t.TempDir()
	w := windowtest.Open(t, windowtest.Options{Home: home})
	take := func(name string, texts ...string) {
		t.Helper()
		w.See(texts...)
		w.Photograph(filepath.Join(folder, name+".png"))
	}
	take("welcome", "Demo store", "Who is asking", windowtest.User)
	w.Press("ctrl+e")
	take("check", "likely to be this person's details")
	w.Press(keyOf("Data"))
	must(t, os.Rename(bankFile(t, header), filepath.Join(home, "harbour.csv")))
	w.Type("harbour.csv\n")
	take("data", "Mei Lin Zhao")
	w.Close()

	w = windowtest.Open(t, windowtest.Options{Home: home, Store: nightlyStore(t, home)})
	w.See("Local store")
	w.Press(keyOf("Data"))
	showLoadHistory(w)
	take("data-history", "Unchanged", "Undone", "Unfinished")
	w.Close()

	w = windowtest.Open(t, windowtest.Options{Home: home, Width: 1920, Height: 1080, Dark: true})
	w.See("Demo store")
	w.Press("ctrl+e")
	take("check-dark", "Account history", "What agrees")
}
