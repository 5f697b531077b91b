package ui

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"namesake/app/serve/access"
	"namesake/ui/shell"
	"namesake/ui/windowtest"
)

// keyOf returns the keys that show a screen.
func keyOf(title string) string {
	return "ctrl+" + strconv.Itoa(1+slices.IndexFunc(screens, func(s shell.Screen) bool { return s.Title == title }))
}

func TestAReferralIsDecidedUndoneAndClosedByKeyboard(t *testing.T) {
	home := t.TempDir()
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t), Home: home})
	w.See("which bank you work for")
	w.Press("ctrl+j")
	w.See("None of your checks is with")
	w.Press("Escape")
	w.SeeNo("None of your checks is with")
	w.Press("ctrl+b")
	w.See("Where do you work?")
	w.Type("Harbor / Pier\n")
	w.See("Harbor · Pier")
	w.Type("Bob Halloran\t3/14/1981\t531-48-4417\n")
	w.See("HIGH RISK")
	w.Press("ctrl+r")
	w.See("What should they know?")
	w.Type("In a hurry\n")
	w.See("Referred")

	w.Press(keyOf("Review"))
	w.See("1 case", "referred by", "Harbor Pier", "Robert J Halloran", "***-**-4417")
	w.Type("r")
	w.See("531-48-4417")
	w.Type("d")
	w.See("Different people")
	w.Type("Seen with a passport\n")
	w.See("Decided: Bob Halloran is not Robert J Halloran")

	w.Press(keyOf("Check"))
	w.Press("Return")
	w.See("No file on this applicant", "someone else")
	w.Press("F3")
	w.See("Decided by")

	w.Press(keyOf("Review"))
	w.See("Decided: Bob")
	w.Type("z")
	w.See("Undone: Bob Halloran is not")
	w.Type("4")
	w.See("In a hurry", "Seen with a passport")
	w.Type("c")
	w.See("Close the case")
	w.Press("Right")
	w.Type("Do not go on\n")
	w.See("0 cases", "No case is waiting")
	w.Press("ctrl+u")
	w.See("Audit trail", "The tax ID of Bob Halloran", "Closed: Concern confirmed")

	w.Press(keyOf("Check"))
	w.Press("Return")
	w.See("HIGH RISK", "Matches one person")
	w.Press("ctrl+p")
	w.See("Save as a PDF")
	w.Press("Return")
	w.See("The PDF is saved")
	if saved, _ := filepath.Glob(filepath.Join(home, "*.pdf")); len(saved) != 1 {
		entries, _ := os.ReadDir(home)
		t.Errorf("the home folder holds %v, and should hold one PDF", entries)
	}
	w.Press("Escape")
	w.SeeNo("The PDF is saved")
	w.Press("Escape")
	w.See("Your referrals", "Concern confirmed", "Do not go on")
}

func TestAnOfficerOnAServicePrintsOnlyWhatTheySee(t *testing.T) {
	server, token := served(t)
	home := t.TempDir()
	w := windowtest.Open(t, windowtest.Options{Home: home, Store: onService(t, server, token("ana", access.Officer))})
	w.Type("Bob Halloran\t3/14/1981\t531-48-4417\n")
	w.See("HIGH RISK")
	w.Press("ctrl+p")
	w.See("Save as a PDF")
	w.Press("ctrl+a")
	w.Type("~/bob\n")
	w.See("The PDF is saved")
	text, err := exec.Command("pdftotext", filepath.Join(home, "bob.pdf"), "-").Output()
	must(t, err)
	for words, shown := range map[string]bool{
		"High risk": true, "by ana": true, "Name withheld": true,
		"Robert": false, "harbour": false, "3220": false, "531-48": false,
	} {
		if strings.Contains(string(text), words) != shown {
			t.Errorf("want %q shown=%t in:\n%s", words, shown, text)
		}
	}
}

func TestTheReviewKeysStayAlive(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t)})
	w.Type("Bob Halloran\t3/14/1981\t531-48-4417\n")
	w.See("HIGH RISK")
	w.Press(keyOf("Review"))
	w.See("1 case", "Take")

	// A filter that the mouse set leaves the keys to the case.
	const filterX, filterY = 170, 120
	w.Click(filterX, filterY)
	w.See("Not taken")
	w.Press("Escape")
	w.SeeNo("Not taken")
	w.Press("Down")
	w.Type("t")
	w.See("Taken by")

	// A record was not seen at any time, so A must not lock its decisions.
	search := func(text string, shown ...string) {
		w.Press("ctrl+f", "ctrl+a")
		w.Type(text + "\n")
		w.See(shown...)
	}
	search("R1", "Record harbour/R1")
	w.Type("a")
	w.Press("Right")
	w.Type("d")
	w.See("Different people")
	w.Press("Escape")
	w.SeeNo("Different people")

	search("Nobody Atall", "Nobody was found")
	w.SeeNo("Halloran")
}

// TestScreenshotsOfReview finds the demo's fraud rings.
func TestScreenshotsOfReview(t *testing.T) {
	folder := cmp.Or(*screenshots, t.TempDir())
	w := windowtest.Open(t, windowtest.Options{})
	w.See("Demo store")
	w.Press(keyOf("Review"))
	w.See("Worst first", "Compare")
	w.Press("ctrl+f")
	w.Type("Falkner")
	w.See("4 cases", "Applications that belong together")
	w.Press("Down")
	w.See("At stake")
	w.Press("Down")
	w.See("Applied at 3 other banks in 48 hours", "This application is in a ring", "How it agrees")
	w.Type("2")
	w.See("Applications, accounts")
	w.Type("3")
	w.See("Corwin Ashgrove", "Dale Rutkowski",
		"404-555-0177", "640 Commerce St Apt 12, Redgate, GA 30318", "quickcash@example.net")
	w.Photograph(filepath.Join(folder, "links.png"))

	w.Press("ctrl+f", "ctrl+a")
	w.Type("259-83-4410\n")
	w.See("by a tax ID", "3 found", "Record ")
	w.Press("Escape")
	w.See("Worst first")
	w.SeeNo("Record ")
	w.Type("1")
	w.See("How it agrees")
	w.Photograph(filepath.Join(folder, "review.png"))

	w.Press("ctrl+g")
	w.See("Show cleared and old rings", "Owen Falkner · applicant")
	w.SeeNo("Finding the rings")
	w.Press("Down")
	w.See("Marcus Tellwright · applicant", "Passed", "Stopped")
	w.Photograph(filepath.Join(folder, "rings.png"))
}
