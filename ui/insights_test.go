package ui

import (
	"cmp"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"namesake/ui/windowtest"
)

// TestScreenshotsOfInsights has an analyst explore and save a chart, by keyboard alone.
func TestScreenshotsOfInsights(t *testing.T) {
	pictures, home := cmp.Or(*screenshots, t.TempDir()), t.TempDir()
	w := windowtest.Open(t, windowtest.Options{Home: home})
	w.See("Demo store")
	w.Press(keyOf("Insights"))
	w.See("Top flags", "Address differs", "This branch", "in the period before")
	w.TabTo("Medium") // the first chart's legend
	w.Press("Left")
	w.See("Total")
	w.Photograph(filepath.Join(pictures, "insights.png"))

	w.PressUntil("shift+Tab", "Explore")
	w.Press("Right")
	w.See("Checks by bank and risk")
	w.TabTo("Checks")
	w.Press("Left")
	w.See("Amount owed by source", "20,000 records")
	w.Press("Right")
	w.See("Checks by bank")
	w.TabTo("Nothing")
	w.Press("Right", "Right", "Right")
	w.See("Checks by bank and verdict", "No file")
	w.Photograph(filepath.Join(pictures, "explore.png"))

	w.TabTo("Save")
	w.Press("Return")
	w.See("Save PNG")
	w.Press("ctrl+a")
	w.Type("banks\n")
	w.See("Saved banks.png")
	w.Press("Return")
	w.See("already exists")
	w.TabTo("Save CSV")
	w.Press("Return")
	w.See("Saved banks.csv")

	table, err := os.ReadFile(filepath.Join(home, "banks.csv"))
	must(t, err)
	saved := string(table)
	if !strings.HasPrefix(saved, "Bank,Verdict,Checks\n") || !strings.Contains(saved, "Alderwick Bank,match,") {
		t.Errorf("the table was saved as\n%s", table)
	}
	file, err := os.ReadFile(filepath.Join(home, "banks.png"))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(pictures, "saved-chart.png"), file, 0o600))
	picture, err := png.Decode(strings.NewReader(string(file)))
	must(t, err)
	colours := map[any]bool{}
	for x := range picture.Bounds().Dx() {
		for y := range picture.Bounds().Dy() {
			colours[picture.At(x, y)] = true
		}
	}
	if picture.Bounds().Dx() != 2*960 || len(colours) < 20 {
		t.Errorf("the picture is %v, in %d colours", picture.Bounds(), len(colours))
	}
}

func TestInsightsOfANewStoreSayWhatToDo(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t)})
	w.See("3 records")
	w.Press(keyOf("Insights"))
	w.See("No checks in this period")
	w.Press(keyOf("Check"))
	w.Type("Mei Lin Zhao\n")
	w.See("likely to be this person's details")
	w.Press(keyOf("Insights"))
	w.See("Top flags", "No branch given")
}
