package cli

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"namesake/app/ofac/ofactest"
	"namesake/matching/answer"
)

var listed = []string{"match", "--name", "Mohamed Darvoshi", "--dob", "3/14/1961"}

func withOFAC(t *testing.T) {
	t.Helper()
	withCustomers(t)
	if err := os.CopyFS("ofac", ofactest.Files()); err != nil {
		t.Fatal(err)
	}
	run(t, "load", "--watchlist", "ofac", "--list-date", "2021-12-01").exits(exitDone).prints("OFAC SDN of 1 December 2021 (3 entries)")
}

func TestWithNoWatchlistNobodyIsScreened(t *testing.T) {
	withCustomers(t)
	run(t, listed...).exits(exitDone).prints("Not screened")
	run(t, append(listed, "--json")...).exits(exitDone).prints(`"watchlist":{"status":"not screened"}`)
	run(t, "status").exits(exitDone).prints("not screened")
}

func TestAHitHoldsTheApplication(t *testing.T) {
	withOFAC(t)
	run(t, listed...).exits(exitDone).prints("Risk: hold", "watchlist hit", "AL-DARVOSHI, Muhammad Salim", "SDGT", "spelling", "1 December 2021: 1 hit.")
	got := run(t, append(listed, "--json")...).exits(exitDone).answers()[0]
	if got.Risk != answer.Hold || got.Flags[0].Code != "watchlist_hit" || got.Watchlist.Hits[0].EntryID != "OFAC SDN/101" {
		t.Errorf("answer = %+v", got)
	}
	pipe(t, "name\nYusuf Qantari\nAnn Holt\n", "match", "--file", "-").exits(exitDone).warns("(3 entries): 1 applicant with a hit.")
	run(t, bob...).exits(exitDone).prints("Risk: high", "1 December 2021: no hit.")
}

func TestANewEditionReplacesTheOldUnlessItIsCutShort(t *testing.T) {
	withOFAC(t)
	whole := ofactest.Files()["sdn.csv"].Data
	_, delisted, _ := bytes.Cut(whole, []byte("\n"))
	for _, bad := range []string{"", string(delisted[:bytes.IndexByte(delisted, '\n')+1])} {
		writeFile(t, "ofac/sdn.csv", bad)
		run(t, "load", "--watchlist", "ofac").exits(exitFailed).warns("not replaced", "sdn.csv")
		run(t, listed...).prints("1 December 2021: 1 hit.")
	}
	writeFile(t, "ofac/sdn.csv", string(delisted))
	run(t, "load", "--watchlist", "ofac/sdn.csv", "--dry-run").exits(exitDone).prints("Dry run")
	run(t, listed...).prints("1 hit.")
	run(t, "load", "--watchlist", "ofac/sdn.csv", "--list-date", "2021-12-08").exits(exitDone)
	run(t, listed...).prints("8 December 2021: no hit.")
}

func TestABanksOwnListStandsBesideOFACs(t *testing.T) {
	withOFAC(t)
	writeFile(t, "barred.csv", "record_id,name,dob,category\nW1,Ann Holt,1970,Fraud ring\nW1,Annie Wray,,Fraud ring\n")
	run(t, "load", "--watchlist", "barred.csv").exits(exitDone).prints("Own list", "(1 entry)")
	run(t, "match", "--name", "Annie Wray").prints("Own list/W1", "Fraud ring", "OFAC SDN of 1 December 2021 and Own list")
	run(t, "match", "--name", "Ann Holt", "--dob", "1991-05-05").prints("no hit")

	run(t, "watchlist", "remove", "own list").exits(exitDone)
	run(t, "match", "--name", "Annie Wray").prints("1 December 2021: no hit.")
	run(t, "watchlist", "remove", "own list").exits(exitFailed)
	run(t, "watchlist", "remove", "OFAC SDN").exits(exitDone)
	run(t, listed...).prints("Not screened")
}

func TestAnOwnListIsLoadedWholeOrNotAtAll(t *testing.T) {
	withCustomers(t)
	rows := "name,phone\n"
	for i := range 30 {
		rows += fmt.Sprintf("Ann Holt%c%c,\n", 'a'+i/5, 'a'+i%5)
	}
	pipe(t, rows, "load", "--watchlist", "-").exits(exitDone)
	for cause, bad := range map[string]string{
		"is empty":  "name,phone\n",
		"line 32":   rows + ",208-555-0143\n",
		"cut short": strings.Join(strings.SplitAfter(rows, "\n")[:5], ""),
	} {
		pipe(t, bad, "load", "--watchlist", "-").exits(exitFailed).warns(cause)
	}
	run(t, "status").prints("(30 entries)")
}
