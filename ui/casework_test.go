package ui

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/logs/caller"
	"namesake/ui/windowtest"
)

// storeWithCases has the cases of Lena Prewett and then of Trent Maddocks, and an investigator called ivan.
func storeWithCases(t *testing.T) app.StoreOptions {
	t.Helper()
	const lena = "name=Lena Prewett; dob=1991-06-17; tax_id=259-83-4410"
	const trent = "name=Trent Maddocks; dob=1984-01-23; tax_id=412-67-3058"
	fraud := "; status=closed; closure_reason=fraud; closed=" + time.Now().AddDate(-1, 0, 0).Format(time.DateOnly)
	options := storeWith(t,
		[]string{"source=Pellam; record_id=P1; " + lena + fraud, "source=Pellam; record_id=P2; " + trent + fraud},
		[]string{lena, trent})
	desk, err := app.Open(t.Context(), options)
	must(t, err)
	_, err = desk.Queue(caller.With(t.Context(), caller.Caller{User: "ivan"}), queue.Query{})
	must(t, err)
	must(t, desk.Close())
	return options
}

func TestCaseWorkFitsAndIsDoneByKeyboard(t *testing.T) {
	var home string
	prepare := func(t *testing.T, options *windowtest.Options) {
		home = t.TempDir()
		options.Store, options.Home = storeWithCases(t), home
		must(t, os.WriteFile(filepath.Join(home, "passport.txt"), []byte("X1234567"), 0o600))
	}
	atEachSize(t, prepare, func(w *windowtest.Window, fits fitsFunc) {
		w.Press(keyOf("Review"))
		w.See("2 cases", "Wait for ID")
		assignAndDate(w, fits)
		writeANoteOfTwoLines(w, fits)
		attachAndSave(w, fits)
		if saved, err := os.ReadFile(filepath.Join(home, "copy.txt")); string(saved) != "X1234567" {
			t.Errorf("saved %q, with %v", saved, err)
		}
		waitAndFollowALink(w, fits)
	})
}

func assignAndDate(w *windowtest.Window, fits fitsFunc) {
	w.Type("h")
	fits("assign", "Assign the case", "ivan")
	w.Press("Down", "Return")
	w.See("Taken by ivan")
	w.Type("b")
	w.See("Set the due date")
	w.Type("someday\n")
	fits("due", "is not a day")
	w.Press("ctrl+a")
	w.Type("tomorrow\n")
	w.See("Due tomorrow")
}

func writeANoteOfTwoLines(w *windowtest.Window, fits fitsFunc) {
	w.Type("4n")
	w.See("Add a note")
	w.Type("Called the branch.\nThey")
	w.Press("Escape")
	w.SeeNo("Add a note")
	w.Type("n")
	w.See("Add a note")
	w.Type(" kept a copy.")
	fits("note", "They kept a copy.")
	w.Press("ctrl+Return")
	w.SeeNo("Add a note")
	fits("noted", "Called the branch.", "They kept a copy.")
}

func attachAndSave(w *windowtest.Window, fits fitsFunc) {
	w.Type("v")
	w.See("No document is attached")
	w.Type("~/passport.txt\n")
	w.See("1 document")
	w.Type("v")
	fits("documents", "Save a copy")
	w.Press("Return")
	w.See("The copy is not sealed")
	w.Press("Return")
	w.See("exists already")
	w.Press("ctrl+a")
	w.Type("~/copy.txt\n")
	w.See("Saved ")
}

func waitAndFollowALink(w *windowtest.Window, fits fitsFunc) {
	w.Type("l")
	w.See("No case is linked")
	w.Type("trent\n")
	fits("link", "Trent Maddocks", "· Open")
	w.Press("Return")
	w.See("1 link")
	w.Type("m")
	w.See("What should the officer ask for?")
	w.Type("A passport, and a bill with her address.")
	fits("wait")
	w.Press("Return")
	w.See("1 case", "3058")
	w.Type("l")
	fits("linked", "Lena Prewett", "Unlink")
	w.Press("Return")
	fits("waiting", "Stop waiting", "Asked for: A passport")
	w.Type("m")
	w.See("Stop waiting for more ID")
	w.Press("Return")
	w.See("2 cases")
}
