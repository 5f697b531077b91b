package ui

import (
	"testing"

	"namesake/ui/windowtest"
)

func TestTheMenuAndTheHelpWorkByKeyboard(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t)})
	w.See("3 records")
	w.Type("Mei Lin")
	w.Press("F1")
	w.See("Help for the Check screen", "It never declines anyone", "Ctrl+M")
	w.PageDownTo("Applicant A person or company")
	w.Type("itin")
	w.See("Individual Taxpayer")
	w.SeeNo("It never declines anyone")
	w.Type("zz")
	w.See("Nothing in the help")
	w.Press("F1")
	w.SeeNo("Help for the")
	w.Type(" Zhao")
	w.See("Mei Lin Zhao")

	w.Press("F10")
	w.See("On the Check screen", "Quit Ctrl+Q")
	w.PressUntil("Down", "Practice")
	w.Press("Return")
	w.See("Practice is on")
	w.SeeNo("Quit")
	w.Press("F10", "ctrl+m")
	w.SeeNo("Practice is on", "Quit")
	w.Press("F10", "Right")
	w.PressUntil("Down", "Review")
	w.Press("Return")
	w.See("No case is waiting")

	// With no file open, the first thing that can be done is to search.
	w.Press("F10", "Return")
	w.Type("Mei Zhao\n")
	w.See("Customers and applicants, by a name")
}

func TestZoomIsRememberedAndKeepsTheWindowOnTheDisplay(t *testing.T) {
	options := windowtest.Options{Store: filledStore(t), Home: t.TempDir(), Width: 1366, Height: 705}
	w := windowtest.Open(t, options)
	expect := func(mostWidth, mostHeight int, scale float32) {
		t.Helper()
		width, height, got := w.Size()
		if got != scale || width > mostWidth || height > mostHeight || width < mostWidth*9/10 {
			t.Errorf("the window is %d by %d at a scale of %v, want %d by %d at %v",
				width, height, got, mostWidth, mostHeight, scale)
		}
	}
	w.See("3 records")
	w.Press("ctrl+minus")
	w.See("Zoom 90%")
	expect(1366, 705, 0.9)
	w.Press("ctrl+0")
	w.SeeNo("Zoom 90%")
	expect(1366, 705, 1)
	w.Press("ctrl+equal", "ctrl+plus", "ctrl+KP_Add", "ctrl+equal")
	w.See("Zoom 130% is the most that fits")
	expect(1366, 705, 1.3)
	w.Press("ctrl+minus")
	w.See("Zoom 120%")
	w.Close()

	w = windowtest.Launch(t, options)
	w.See("Zoom 120%")
	expect(1366, 705, 1.2)
	w.Close()

	options.Width, options.Height = 1024, 600
	w = windowtest.Launch(t, options)
	w.See("Zoom 100% is the most that fits")
	expect(1024, 600, 1)
}
