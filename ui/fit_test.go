package ui

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"namesake/ui/help"
	"namesake/ui/windowtest"
)

var fitPictures = flag.String("fit-pictures", "", "the `folder` to save a picture of each pane at each size in")

// sizes are the window's least, one beside the bank's own system, a small laptop's at 125%, and a desktop's.
var sizes = map[string]windowtest.Options{
	"least":   {Width: 900, Height: 540},
	"beside":  {Width: 900, Height: 700},
	"laptop":  {Width: 1366, Height: 705, Scale: "1.25", Dark: true},
	"desktop": {Width: 1920, Height: 1080},
}

// atEachSize runs a tour of the window, which calls fits on each pane once that shows some texts.
func atEachSize(t *testing.T, prepare func(*testing.T, *windowtest.Options), tour func(*windowtest.Window, fitsFunc)) {
	for size, options := range sizes {
		if testing.Short() && size != "least" {
			continue
		}
		t.Run(size, func(t *testing.T) {
			prepare(t, &options)
			w := windowtest.Open(t, options)
			w.See(" store", " records")
			tour(w, func(pane string, texts ...string) {
				t.Helper()
				w.See(texts...)
				w.Fits(pane)
				if *fitPictures != "" {
					w.Photograph(filepath.Join(*fitPictures, fmt.Sprintf("%s-%s.png", size, strings.ToLower(pane))))
				}
			})
		})
	}
}

type fitsFunc func(pane string, texts ...string)

func TestEveryScreenFitsWithItsMenuAndHelp(t *testing.T) {
	home := t.TempDir()
	inDemo := func(_ *testing.T, options *windowtest.Options) { options.Home = home }
	atEachSize(t, inDemo, func(w *windowtest.Window, fits fitsFunc) {
		for _, screen := range screens {
			w.Press(keyOf(screen.Title))
			fits(screen.Title)
			w.Press("F10")
			fits(screen.Title+"-menu", "On the "+screen.Title+" screen")
			w.Press("F1")
			fits(screen.Title+"-help", "Help for the "+screen.Title+" screen")
			w.Press("Escape")
		}
		w.Press(keyOf("Insights"))
		fits("summary", "Backlog by age")
		w.Press("Right")
		fits("overview", "Top flags")
		w.Press("Right")
		fits("explore", "Checks by bank and risk")
		w.TabTo("Save")
		w.Press("Return")
		fits("chart", "Save PNG")
		w.Press("Escape", "ctrl+g")
		fits("timings", "Mean time per stage")
		w.Press(keyOf("Check"), "ctrl+e")
		w.SeeNo("Who is asking")
		fits("answer")
	})
}

func TestEveryScreenHasHelp(t *testing.T) {
	for _, screen := range screens {
		if len(help.About(screen.Title)) == 0 {
			t.Errorf("assets/help/screens.txt says nothing of the %s screen", screen.Title)
		}
	}
}

func TestEveryPaneOfReviewFits(t *testing.T) {
	withRing := func(t *testing.T, options *windowtest.Options) { options.Store = ringStore(t) }
	atEachSize(t, withRing, func(w *windowtest.Window, fits fitsFunc) {
		w.Type("Bob Halloran\t3/14/1981\t531-48-4417\t\t\t\t\t404-555-0177\n")
		w.See("HIGH RISK")
		w.Press(keyOf("Review"))
		fits("members", "At stake")
		w.Type("2")
		fits("graph")
		w.Press("Down")
		fits("compare", "Compare")
		for i, tab := range []string{"timeline", "links", "history"} {
			w.Type(fmt.Sprint(i + 2))
			fits(tab)
		}
		w.Type("c")
		fits("close", "Close the case")
		w.Press("Escape", "ctrl+g")
		fits("rings", "1 ring")
		w.Press("ctrl+u", "Down")
		fits("trail", "Any user")
		w.Type("v")
		fits("verify", "slipped in")
		w.Press("Return")
		fits("verified", "The chain was begun")
	})
}

func TestEveryPaneOfDataFits(t *testing.T) {
	withLoads := func(t *testing.T, options *windowtest.Options) { options.Store = nightlyStore(t, t.TempDir()) }
	atEachSize(t, withLoads, func(w *windowtest.Window, fits fitsFunc) {
		w.Press(keyOf("Data"))
		w.See("Drop a bank's file here")
		w.Type(bankFile(t, header) + "\n")
		fits("preview", "Dry run", "The first rows")
		w.Press("ctrl+Return")
		fits("report", "refused")
		showLoadHistory(w)
		fits("loads", "Unchanged")
		w.Press("Right")
		fits("sources", "Goes stale")
		w.Press("Right")
		fits("webhooks", "Add webhook")
		w.Press("Left")
		w.See("Goes stale")
		w.TabTo("Duplicates")
		w.Press("Return")
		fits("duplicates", "Duplicate customers")
		w.Press("ctrl+l")
		fits("store", "Folder or address")
	})
}
