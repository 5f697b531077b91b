package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"namesake/app/rights/protection"
)

func (o outcome) protection() (p protection.Protection) {
	o.t.Helper()
	if err := json.Unmarshal([]byte(o.exits(exitDone).stdout), &p); err != nil {
		o.t.Fatalf("%v in %q", err, o.stdout)
	}
	return p
}

func isFrozen(t *testing.T, when string) {
	t.Helper()
	a := run(t, append(bob, "--json")...).exits(exitDone).answers()[0]
	if fmt.Sprint(a.FlagCodes()) != "[freeze]" || len(a.Candidates) > 0 {
		t.Errorf("%s: flags %v, and %d candidates", when, a.FlagCodes(), len(a.Candidates))
	}
}

func TestAFreezeOutlastsAFullFileARenamingAndAnUndo(t *testing.T) {
	withCustomers(t)
	run(t, "consumer", "freeze", "bank/R1").exits(exitDone).prints("Security freeze of Robert Quillfeather: In place")
	writeFile(t, "tonight.csv", strings.Replace(customers, "R1,", "R9,", 1))
	var load struct {
		ID string `json:"load_id"`
	}
	loaded := run(t, "load", "tonight.csv", "--source", "bank", "--full", "--remove-many", "--json").exits(exitDone)
	if err := json.Unmarshal([]byte(loaded.stdout), &load); err != nil {
		t.Fatal(err)
	}
	isFrozen(t, "under a new record ID")
	run(t, "loads", "undo", load.ID).exits(exitDone)
	isFrozen(t, "after the undo")
	run(t, "sources", "rename", "bank", "harbor").exits(exitDone)
	isFrozen(t, "after the renaming")

	lifted := run(t, "consumer", "unfreeze", "harbor/R1", "--until", time.Now().Format(time.DateOnly), "--json")
	if state := lifted.protection().State; state != protection.Lifted {
		t.Errorf("it is %s", state)
	}
	run(t, bob...).exits(exitDone).prints("harbor/R1")
}

func TestAWorkbookSaysOnlyThatAFileIsFrozen(t *testing.T) {
	withCustomers(t)
	run(t, "consumer", "freeze", "bank/R1").exits(exitDone)
	writeFile(t, "in.csv", "name,dob,tax_id\nBob Quillfeather,1981-03-14,531-27-6408\n")
	run(t, "match", "--file", "in.csv", "--out", "out.xlsx").exits(exitDone)
	book, err := excelize.OpenFile("out.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := book.GetRows("Answers")
	text := fmt.Sprint(rows)
	if err != nil || !strings.Contains(text, "Frozen Hold") || strings.Contains(text, "fraud") ||
		strings.Contains(text, "Robert") {
		t.Errorf("the workbook has %s, %v", text, err)
	}
}

func TestAlertsAndBlocksArePlacedConfirmedAndEnded(t *testing.T) {
	withCustomers(t)
	run(t, "agency", "--name", "Ours", "--address", "1 Elm St, Boise, ID 83702", "--phone", "800-555-0100").exits(exitDone)
	run(t, "consumer", "alert", "bank/R7").exits(exitFailed).warns("bank/R7")
	run(t, "consumer", "alert", "bank/R2", "--kind", "extended").exits(exitUsage).warns("identity theft report")
	alert := run(t, "consumer", "alert", "bank/R2", "--phone", "8135550190", "--json").protection()
	run(t, "consumer", "confirm", alert.ID, "--out", "-").exits(exitDone).prints("813-555-0190")
	run(t, "consumer", "alert", "bank/R2", "--end").exits(exitDone).prints("Removed on")

	run(t, "consumer", "block", "bank/R1", "--item", "bank/R1").exits(exitUsage).warns("proof")
	run(t, "consumer", "block", "bank/R1", "--item", "bank/R1", "--proof", "License", "--report", "FTC 12",
		"--statement", "Signed").exits(exitDone)
	run(t, bob...).exits(exitDone).prints("No file")
	run(t, "consumer", "protections").exits(exitDone).prints("Identity-theft block", "Initial fraud alert")
	run(t, "consumer", "unblock", "bank/R1", "--reason", "error").exits(exitDone).prints("Rescinded on")
	run(t, bob...).exits(exitDone).prints("fraud closure")
}
