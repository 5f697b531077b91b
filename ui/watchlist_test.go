package ui

import (
	"os"
	"path/filepath"
	"testing"

	"namesake/app/files/lists/liststest"
	"namesake/ui/windowtest"
)

func TestAWatchlistIsLoadedScreenedAgainstAndRemoved(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "ofac")
	must(t, os.CopyFS(folder, liststest.OFAC()))
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t)})
	w.See("Who is asking")
	w.Type("Youssef Qantari\t3/14/1961")
	w.Press("Return")
	w.See("No file", "Not screened")

	w.Press(keyOf("Data"))
	w.See("No list is loaded")
	w.TabTo("Load a list")
	w.Press("Return")
	w.See("Date of this edition")
	w.Type(folder + "\t2026-12-01")
	w.Press("Return")
	w.See("OFAC SDN", "December 1, 2026", "3 entries", "Vessels")

	w.Press("ctrl+1", "Return")
	w.See("HOLD", "1 hit", "AL-DARVOSHI, Muhammad Salim", "matched on QANTARI, Yusuf", "SDGT", "Spelling",
		"No file found")

	w.Press(keyOf("Data"))
	w.TabTo("Remove")
	w.Press("Return")
	w.See("No desk on this store")
	w.Press("shift+Tab", "Return")
	w.See("No list is loaded")
}

func TestAWatchlistIsKeptCurrentFromItsURL(t *testing.T) {
	publisher := liststest.NewPublisher(t)
	publisher.Publish("barred.csv", liststest.Own(50))
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t)})
	w.See("Who is asking")
	w.Press(keyOf("Data"))
	w.TabTo("Load a list")
	w.Press("Return")
	w.See("Folder, file or URL")
	w.Type(publisher.URL("barred.csv"))
	w.Press("Return")
	w.See("50 entries", "Confirmed current on", "only when asked")

	w.TabTo("Schedule")
	w.Press("Return")
	w.See("When are lists refreshed?")
	w.Press("Return")
	w.See("every 6 hours")

	publisher.Publish("barred.csv", liststest.Own(40))
	w.TabTo("Refresh now")
	w.Press("Return")
	w.See("from 50 entries to 40")
	w.TabTo("Accept the shrink")
	w.Press("Return")
	w.See("only 40 entries")
	w.TabTo("Accept it")
	w.Press("Return")
	w.See("The next check uses the new edition.")
	w.SeeNo("Accept the shrink")
}
