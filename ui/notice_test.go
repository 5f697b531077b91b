package ui

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"namesake/app/rights/letter"
	"namesake/app/serve/access"
	"namesake/app/serve/connect"
	"namesake/ui/windowtest"
)

// withViewer stands in for the system's PDF viewer. It returns what waits for the text of the next PDF to be opened.
func withViewer(t *testing.T) (opened func() string) {
	folder := t.TempDir()
	link := filepath.Join(folder, "opened.pdf")
	script := "#!/bin/sh\nln -s \"${1#file://}\" '" + link + "'\n"
	must(t, os.WriteFile(filepath.Join(folder, "xdg-open"), []byte(script), 0o700))
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() string {
		t.Helper()
		for range 100 {
			if text, err := exec.Command("pdftotext", link, "-").Output(); err == nil {
				must(t, os.Remove(link))
				return strings.Join(strings.Fields(string(text)), " ")
			}
			time.Sleep(100 * time.Millisecond)
		}
		t.Fatal("no PDF was opened")
		return ""
	}
}

func TestAnOfficerPrintsTheNoticeWithOneKey(t *testing.T) {
	server, token := served(t)
	opened := withViewer(t)
	officer := onService(t, server, token("ana", access.Officer))
	w := windowtest.Open(t, windowtest.Options{Store: officer, Width: 900, Height: 540})
	prints := func(key string, wanted ...string) {
		t.Helper()
		w.Press(key)
		w.See("The notice is ready to print")
		text := opened()
		for _, want := range append(wanted, "Bob Halloran 220 Oak St Seattle, WA", "Cascade", letter.SampleAgency.Phone) {
			if !strings.Contains(text, want) {
				t.Errorf("the notice lacks %q:\n%s", want, text)
			}
		}
		for _, secret := range []string{"Robert", "harbour", "4417", "fraud", "risk", "watchlist"} {
			if strings.Contains(text, secret) {
				t.Errorf("the notice has %q:\n%s", secret, text)
			}
		}
		w.Press("Escape")
		w.SeeNo("The notice is ready to print")
	}

	w.See("ana, officer")
	w.Type("Bob Halloran\t3/14/1981\t531-48-4417\t220 Oak St\tSeattle\tWA\n")
	w.See("HIGH RISK")
	w.SeeNo("Print the notice")
	w.Press("ctrl+o")
	w.See("What did the bank do?")
	w.Type("2")
	w.See("Outcome recorded: Declined", "Print the notice", "In Spanish")
	w.Fits("a declined check")
	w.Press("ctrl+d")
	w.See("The notice was not printed", "operator sets them")
	w.Press("Escape")

	operator, err := connect.Open(t.Context(), onService(t, server, token("otto", access.Operator)))
	must(t, err)
	must(t, operator.SetAgency(t.Context(), letter.SampleAgency))
	must(t, operator.Close())
	prints("ctrl+d", "Notice of adverse action", "60 days")

	w.Press("Escape")
	w.Type("Mei Zhao\t11/30/1990\n")
	w.See("Outcome")
	w.SeeNo("Print the notice")

	w.Press(keyOf("Recent"))
	w.Type("halloran\n")
	w.See("Checked by ana", "Print the notice")
	w.Fits("a declined check in Recent")
	prints("ctrl+s", "Aviso de acción adversa", "60 días")
}
