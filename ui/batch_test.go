package ui

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"namesake/app/serve/access"
	"namesake/ui/windowtest"
)

func applicantsFile(t *testing.T, folder, rows string) string {
	t.Helper()
	path := filepath.Join(folder, "monday.csv")
	must(t, os.WriteFile(path, []byte("application_id,role,name,dob,ssn,address\n"+rows), 0o600))
	return path
}

func TestAnOfficerChecksAFileAndSavesItForExcel(t *testing.T) {
	server, token := served(t)
	folder, home := cmp.Or(*screenshots, t.TempDir()), t.TempDir()
	path := applicantsFile(t, home, `J1,holder,Ann Holt,5/5/1991,612-40-7781,"9 Elm St, Boise, ID 83702"
J1,joint holder,Cy Holt,2/13/1990,644-30-5172,"9 Elm St, Boise, ID 83702"
,,,,,
B7,,Bob Halloran,3/14/1981,531-48-4417,"220 Oak St, Seattle, WA 98101"
B8,holder,,,,
`)
	store := onService(t, server, token("ana", access.Officer))
	w := windowtest.Open(t, windowtest.Options{Home: home, Store: store, Width: 900, Height: 700})
	w.See("ana, officer")
	w.Press(keyOf("Batch"))
	w.See("Drop a file of applicants")
	w.Type(filepath.Join(home, "none.csv") + "\n")
	w.See("This file can't be read")
	w.Press("Escape")
	w.Type(path + "\n")
	w.See("Bob Halloran", "Mar 14, 1981", "***-**-4417", "joint holder", "logged as a real application")
	w.Photograph(filepath.Join(folder, "batch-preview.png"))

	w.Press("ctrl+Return")
	w.See("4 applicants (3 applications) in monday.csv", "logged 3 applicants", "Ann Holt and 1 other", "HIGH RISK")
	w.SeeNo("Robert", "harbour")
	w.Photograph(filepath.Join(folder, "batch.png"))
	w.Press("Down")
	w.See("Line 6 was not checked")
	w.SeeNo("HIGH RISK")
	w.Press("Down")
	w.See("Cy Holt")

	w.Press("ctrl+s")
	w.See("monday-answers.xlsx")
	w.Press("ctrl+a")
	w.Type(path + "\n")
	w.See("is taken")
	w.Press("ctrl+a")
	w.Type("~/out.csv\n")
	w.See("Saved ~/out.csv")
	saved, err := os.ReadFile(filepath.Join(home, "out.csv"))
	must(t, err)
	text := string(saved)
	if strings.Count(text, "\n") != 5 || !strings.Contains(text, "Bob Halloran,B7,,Priority 2: High risk,Match") ||
		!strings.Contains(text, "Name withheld") || strings.Contains(text, "Robert") || strings.Contains(text, "harbour") {
		t.Errorf("it saved:\n%s", text)
	}
	w.Press("ctrl+n")
	w.See("Drop a file of applicants")
}

func TestACanceledFileSaysWhatWasChecked(t *testing.T) {
	// The token's rate keeps so many from being finished before they are canceled.
	server, token := served(t)
	home := t.TempDir()
	var rows strings.Builder
	for i := range 60_000 {
		fmt.Fprintf(&rows, ",,Ann Holt,,%09d,\n", 612000000+i*101)
	}
	w := windowtest.Open(t, windowtest.Options{Home: home, Store: onService(t, server, token("ana", access.Officer))})
	w.See("ana, officer")
	w.Press(keyOf("Batch"))
	w.Type(applicantsFile(t, home, rows.String()) + "\n")
	w.See("Ann Holt")
	w.Press("ctrl+m")
	w.See("Practice is on")
	w.Press("ctrl+Return")
	w.See("Checking monday.csv")
	w.Press("Escape")
	w.See("Stopped after", "none counts as an application", "The rows after line")
	w.Press("ctrl+s")
	w.See("monday-answers.xlsx")
	w.Press("ctrl+a")
	w.Type("~/out.csv\n")
	w.See("Saved ~/out.csv")
	saved, err := os.ReadFile(filepath.Join(home, "out.csv"))
	must(t, err)
	if !strings.Contains(string(saved), "The rest of the file,,,Priority 4: Not checked") {
		t.Error("the saved answers do not say that the file was not finished")
	}
	w.Press("ctrl+n")
	w.See("Check them all")
}
