package scanner_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"

	"namesake/app"
	"namesake/app/files/scan"
	"namesake/app/files/scan/scantest"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/scanner"
	"namesake/ui/windowtest"
)

func TestMain(m *testing.M) { windowtest.Main(m, runWitness) }

// runWitness shows a text box and a button, the latest scan, and every key that acted. Page Up stalls it.
func runWitness(_ app.StoreOptions, started func()) error {
	application := fyneapp.NewWithID("app.namesake.test")
	application.Settings().SetTheme(look.Theme(""))
	application.Lifecycle().SetOnStarted(started)
	if lifecycle, ok := application.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		lifecycle.SetOnStoppedHookExecuted(nil)
	}
	window, shown, box := application.NewWindow("Namesake"), canvas.NewText("", nil), kit.NewTextBox("")
	var acted, latest string
	scans := 0
	draw := func() {
		shown.Text = fmt.Sprintf("box=[%s] acted=[%s] scan %d: %s", box.Text, acted, scans, latest)
		shown.Refresh()
	}
	act := func(what string) {
		acted += what
		draw()
	}
	box.OnChanged = func(string) { draw() }
	window.SetContent(kit.Column(0, box, kit.Button(kit.Plain, "Button", "", func() { act("(pressed)") }), shown))
	window.Canvas().SetOnTypedRune(func(r rune) { act(string(r)) })
	window.Canvas().SetOnTypedKey(func(event *fyne.KeyEvent) {
		switch {
		case event.Name == fyne.KeyEscape:
			kit.Unfocus()
		case event.Name == fyne.KeyPageUp:
			go stall()
		case kit.IsEnter(event.Name) || event.Name == fyne.KeyDown:
			act("(" + string(event.Name) + ")")
		}
	})
	var items []*fyne.MenuItem
	for _, key := range []fyne.KeyName{fyne.KeyJ, fyne.KeyM} {
		shortcut := &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierControl}
		items = append(items, &fyne.MenuItem{Label: "Act", Shortcut: shortcut, Action: func() { act("(menu)") }})
	}
	window.SetMainMenu(fyne.NewMainMenu(fyne.NewMenu("Menu", items...)))
	window.Show()
	scanner.Listen(window, fyne.Do, func(text string) {
		read, err := scan.Read(text)
		if scans, latest = scans+1, fmt.Sprint(err); err == nil {
			latest = read.Applicant.Title() + " " + read.Applicant.Documents[0]
		}
		draw()
	})
	kit.Focus(box)
	draw()
	application.Run()
	return nil
}

// stall blocks the window, again and again, for longer than any pause within a scan.
func stall() {
	for range 3 {
		time.Sleep(100 * time.Millisecond)
		fyne.DoAndWait(func() { time.Sleep(1100 * time.Millisecond) })
	}
}

const (
	robert = "ROBERT JAMES HALLORAN WDL4H7K29PB3"
	maria  = "MARIA ELENA OKAFOR REYES 584210937"
)

func TestAScanIsTakenWholeWhereverTheFocusIs(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{})
	w.Type("Ann")
	scans := 0
	scanned := func(text, separator, want string) {
		t.Helper()
		w.Scan(text, separator)
		scans++
		w.See(fmt.Sprintf("box=[Ann] acted=[] scan %d: %s", scans, want))
	}
	// The box, the box with its text selected, the button, and nothing.
	for _, move := range []string{"End", "ctrl+a", "Tab", "Escape"} {
		w.Press(move)
		for _, separator := range []string{"Return", "ctrl+j", "Tab", "Down", ""} {
			scanned(scantest.License(), separator, robert)
		}
		scanned(scantest.Passport, "Return", maria)
		scanned(scantest.PassportCard, "ctrl+j", "TUAN PHAM C03005988")
	}
	scanned(scantest.License()[:150], "Return", "the scan was cut short")
	scanned(scantest.License()[:6], "Return", "the scan was cut short")
	scanned(scantest.Passport[:50], "Return", "the scan was cut short")
	w.Press("Prior")
	scanned(scantest.License(), "Return", robert)
}

func TestTypingLosesNothing(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{})
	const typed = "PATRICIA A VICAR C03005988 bob@ANSI.org @AAMVA @ P<3 ann@"
	w.Type(typed)
	if shown := w.See("scan 0"); !strings.Contains(shown, "box=["+typed+"]") {
		t.Errorf("typing lags: %s", shown)
	}
	w.Press("at", "Return", "at", "Tab", "A", "C", "space", "at")
	w.See("box=[" + typed + "@@] acted=[(Return)AC(pressed) @] scan 0")
	w.Press("ctrl+j", "P", "at", "ctrl+v")
	w.See("@(menu)P@] scan 0")
}
