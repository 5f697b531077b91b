package cli

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"namesake/app/files/lists/liststest"
	"namesake/matching/answer"
)

var listed = []string{"match", "--name", "Mohamed Darvoshi", "--dob", "3/14/1961"}

func withOFAC(t *testing.T) {
	t.Helper()
	withCustomers(t)
	if err := os.CopyFS("ofac", liststest.OFAC()); err != nil {
		t.Fatal(err)
	}
	run(t, "load", "--watchlist", "ofac", "--list-date", "2021-12-01").exits(exitDone).
		prints("OFAC SDN of December 1, 2021 (3 entries)")
}

func TestWithNoWatchlistNobodyIsScreened(t *testing.T) {
	withCustomers(t)
	run(t, listed...).exits(exitDone).prints("Not screened")
	run(t, append(listed, "--json")...).exits(exitDone).prints(`"watchlist":{"status":"not screened"}`)
	run(t, "status").exits(exitDone).prints("not screened")
}

func TestAHitHoldsTheApplication(t *testing.T) {
	withOFAC(t)
	run(t, listed...).exits(exitDone).
		prints("Risk: hold", "watchlist hit", "AL-DARVOSHI, Muhammad Salim", "SDGT", "Spelling", "December 1, 2021: 1 hit.")
	got := run(t, append(listed, "--json")...).exits(exitDone).answers()[0]
	if got.Risk != answer.Hold || got.Flags[0].Code != "watchlist_hit" || got.Watchlist.Hits[0].EntryID != "OFAC SDN/101" {
		t.Errorf("answer = %+v", got)
	}
	pipe(t, "name\nYusuf Qantari\nAnn Holt\n", "match", "--file", "-").exits(exitDone).
		warns("(3 entries): 1 applicant with a hit.")
	run(t, bob...).exits(exitDone).prints("Risk: high", "December 1, 2021: no hit.")
}

func TestAnOfficerOnTheServiceHasEachHitCounted(t *testing.T) {
	withOFAC(t)
	url := serving(t)
	writeFile(t, "token", run(t, "token", "add", "--role", "officer", "--bank", "HOME", "olga").stdout)
	forms := "application_id,role,name\nA,holder,Ann Holt\nA,joint holder,Yusuf Qantari\nB,,Muhammad Salim al-Darvoshi\n"
	pipe(t, forms, "--store", url, "--token-file", "token", "match", "--file", "-").exits(exitDone).
		warns("2 applicants with a hit.")
}

func TestANewEditionReplacesTheOldUnlessItIsCutShort(t *testing.T) {
	withOFAC(t)
	whole := liststest.OFAC()["sdn.csv"].Data
	_, delisted, _ := bytes.Cut(whole, []byte("\n"))
	for _, bad := range []string{"", string(delisted[:bytes.IndexByte(delisted, '\n')+1])} {
		writeFile(t, "ofac/sdn.csv", bad)
		run(t, "load", "--watchlist", "ofac").exits(exitFailed).warns("not replaced", "sdn.csv")
		run(t, listed...).prints("December 1, 2021: 1 hit.")
	}
	writeFile(t, "ofac/sdn.csv", string(delisted))
	run(t, "load", "--watchlist", "ofac").exits(exitFailed).warns("sdn.csv and alt.csv are of two editions")
	for _, name := range []string{"alt.csv", "add.csv"} {
		_, rest, _ := bytes.Cut(liststest.OFAC()[name].Data, []byte("\n"))
		writeFile(t, "ofac/"+name, string(rest))
	}
	run(t, "load", "--watchlist", "ofac/sdn.csv", "--dry-run").exits(exitDone).prints("Dry run")
	run(t, listed...).prints("1 hit.")
	run(t, "load", "--watchlist", "ofac/sdn.csv", "--list-date", "2021-12-08").exits(exitDone)
	run(t, listed...).prints("December 8, 2021: no hit.")
}

func TestABanksOwnListStandsBesideOFACs(t *testing.T) {
	withOFAC(t)
	writeFile(t, "barred.csv", "record_id,name,dob,category\nW1,Ann Holt,1970,Fraud ring\nW1,Annie Wray,,Fraud ring\n")
	run(t, "load", "--watchlist", "barred.csv").exits(exitDone).prints("Own list (1 entry; undated, loaded ")
	run(t, "match", "--name", "Annie Wray").
		prints("Own list/W1", "Fraud ring", "OFAC SDN of December 1, 2021 and Own list")
	run(t, "match", "--name", "Ann Holt", "--dob", "1991-05-05", "--json").prints(`"status":"no hit"`)

	run(t, "watchlist", "remove", "own list").exits(exitDone)
	run(t, "match", "--name", "Annie Wray").prints("December 1, 2021: no hit.")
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
	run(t, "status").prints("(30 entries;")
}

func TestAListsDateIsNeverInvented(t *testing.T) {
	withCustomers(t)
	writeFile(t, "barred.csv", "name\nAnn Holt\n")
	run(t, "load", "--watchlist", "barred.csv").exits(exitDone).warns("states no date")
	run(t, listed...).prints("Own list (undated, loaded ")
	run(t, append(listed, "--json")...).prints(`"date":"","entries":1,"loaded":"2`)

	writeFile(t, "uk.csv", "Report Date: 13-Feb-2026\nUnique ID,Name 6,Name 1\nRUS0001,BRENKOVAR,Viktor\n")
	run(t, "load", "--watchlist", "uk.csv", "--list-date", "2021-12-01").exits(exitDone).
		prints("UK Sanctions List of February 13, 2026").warns("states its own date")
}

func TestTwoListsDoNotReplaceEachOtherUnderADefaultName(t *testing.T) {
	withCustomers(t)
	writeFile(t, "january.csv", "name\nAnn Holt\nIvo Brandt\n")
	writeFile(t, "february.csv", "name\nAnn Holt\nIvo Brandt\nEda Quill\n")
	writeFile(t, "peps.csv", "name\nOmar Zelnikov\n")
	run(t, "load", "--watchlist", "january.csv").exits(exitDone)
	run(t, "load", "--watchlist", "february.csv").exits(exitDone)
	run(t, "load", "--watchlist", "peps.csv").exits(exitFailed).warns(`a different list named "Own list"`, "--source")
	run(t, "load", "--watchlist", "peps.csv", "--source", "PEPs").exits(exitDone)
	run(t, "match", "--name", "Eda Quill").prints("ID Own list/")
	run(t, "match", "--name", "Omar Zelnikov").prints("ID PEPs/")

	writeFile(t, "february.csv", "name\nUna Wray\n")
	run(t, "load", "--watchlist", "february.csv").exits(exitDone)
	run(t, "load", "--watchlist", "january.csv", "--source", "Own list").exits(exitDone)
}

func TestAListedNameThatReadsAsNoNameIsStillAHit(t *testing.T) {
	withCustomers(t)
	pipe(t, "company\nMS-47\n", "load", "--watchlist", "-").exits(exitDone)
	run(t, "match", "--name", "MS-47").exits(exitDone).prints("Risk: hold", "1 hit.")
}

func TestAListIsLoadedFromAURLAndRefreshed(t *testing.T) {
	withCustomers(t)
	publisher := liststest.NewPublisher(t)
	publisher.Publish("own.csv", liststest.Own(50))
	run(t, "watchlist", "refresh").exits(exitFailed).warns("no watchlist has a URL")
	run(t, "load", publisher.URL("SDN.CSV")).exits(exitUsage).warns("--watchlist URL")
	run(t, "load", "--watchlist", publisher.URL("SDN.CSV"), "--dry-run").exits(exitDone).prints("would screen")
	run(t, "load", "--watchlist", publisher.URL("SDN.CSV")).exits(exitDone).prints("OFAC SDN (3 entries", "schedule 6h")
	run(t, "load", "--watchlist", publisher.URL("own.csv")).exits(exitDone)
	run(t, listed...).prints("Risk: hold")
	run(t, "watchlist", "refresh", "--json").exits(exitDone).prints(`"outcome":"unchanged"`)
	run(t, "watchlist", "schedule", "1m").exits(exitUsage)
	run(t, "watchlist", "schedule", "6h").exits(exitDone).prints("every 6 hours")

	publisher.Publish("own.csv", liststest.Own(40))
	run(t, "watchlist", "refresh").exits(exitFailed).prints("confirmed current").warns("from 50 entries to 40")
	run(t, "status").prints("every 6 hours", "/…/own.csv", "--accept-shrink")
	later := time.Now().AddDate(0, 0, 3).Format(time.DateOnly)
	run(t, append(listed, "--as-of", later)...).prints("Risk: hold", "newer edition of OFAC SDN")
	run(t, "watchlist", "refresh", "Own list", "--accept-shrink").exits(exitDone).prints("40 entries")

	writeFile(t, "own.csv", liststest.Own(41))
	run(t, "load", "--watchlist", "own.csv").exits(exitDone).warns("The next refresh")
	run(t, "watchlist", "forget-url", "Own list").exits(exitDone)
	run(t, "watchlist", "remove", "OFAC SDN").exits(exitDone)
	run(t, "watchlist", "refresh").exits(exitFailed).warns("no watchlist has a URL")
}
