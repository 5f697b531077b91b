package ui

import (
	"cmp"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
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
	w.See("Backlog by age", "overdue", "9 in 10 within", "All cases", "No outcome")
	w.Photograph(filepath.Join(pictures, "insights.png"))
	w.Press("Right")
	w.See("Top flags", "Address differs", "This branch", "in the period before")
	w.TabTo("Medium") // the first chart's legend
	w.Press("Left")
	w.See("Total")
	w.Photograph(filepath.Join(pictures, "insights-checks.png"))

	w.PressUntil("shift+Tab", "Explore")
	w.Press("Right")
	w.See("Checks by bank and risk")
	w.TabTo("Count practice")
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
	w.See("No case is waiting", "No application in this period", "No case was closed in this period")
	w.Press("Right")
	w.See("No checks in this period")
	w.Press(keyOf("Check"))
	w.Type("Mei Lin Zhao\n")
	w.See("likely to be this person's details")
	w.Press(keyOf("Insights"))
	w.See("Top flags", "No branch given")
}

func TestAFigureOfInsightsLeadsToItsList(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{})
	w.See("Demo store")
	w.Press(keyOf("Insights"))
	overdue := regexp.MustCompile(`(\d+) overdue; the oldest`).FindStringSubmatch(w.See("overdue; the oldest"))[1]
	w.TabTo("waiting for more ID")
	w.Press("Tab", "Return")
	w.See("Back to the queue", overdue+" case")
	w.Press("Escape")
	w.SeeNo("Back to the queue")
	w.See("Any reason")

	w.Press(keyOf("Insights"))
	w.TabTo("Disputes due")
	w.Press("Return")
	w.See("All disputes", "Corinne Ashgrove")
}

func TestEveryViewOfInsightsFits(t *testing.T) {
	home := t.TempDir()
	for _, dark := range []bool{false, true} {
		for _, size := range [][2]int{{900, 700}, {1366, 768}} {
			for _, store := range []string{"demo", "new"} {
				if testing.Short() && (dark || size[0] > 900) {
					continue
				}
				name := fmt.Sprintf("insights-%s-%d-dark-%t", store, size[0], dark)
				t.Run(name, func(t *testing.T) {
					options := windowtest.Options{Width: size[0], Height: size[1], Dark: dark, Home: home}
					if store == "new" {
						options.Home, options.Store = "", filledStore(t)
					}
					w := windowtest.Open(t, options)
					w.See(" records")
					w.Press(keyOf("Insights"))
					w.See("Backlog by age")
					fitsAndKeep(w, name)
					w.PageDownTo("Disputes near their deadline")
					w.Press("Next", "Next")
					fitsAndKeep(w, name+"-end")
				})
			}
		}
	}
}

func fitsAndKeep(w *windowtest.Window, name string) {
	w.Fits(name)
	if *fitPictures != "" {
		w.Photograph(filepath.Join(*fitPictures, name+".png"))
	}
}
