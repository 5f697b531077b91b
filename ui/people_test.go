package ui

import (
	"os"
	"path/filepath"
	"testing"

	"namesake/app"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/ui/windowtest"
)

func TestASourcesDuplicatesAreSavedAndAPersonIsFoundByID(t *testing.T) {
	folder := t.TempDir()
	options := newStoreIn(t, folder)
	options.KeyFile = filepath.Join(folder, "secret")
	desk, err := app.Open(t.Context(), options)
	must(t, err)
	const same = "; dob=1979-06-02; tax_id=531-27-6408; address=12 Alder St, Boise, ID 83702"
	_, err = desk.Put(t.Context(), []record.Record{
		*recordtest.Record("source=harbor; record_id=0071; name=Odile Marchbanks" + same),
		*recordtest.Record("source=harbor; record_id=0094; name=Odile R Marchbanks" + same),
		*recordtest.Record("source=harbor; record_id=0102; name=Hugo Wren"),
	})
	must(t, err)
	must(t, desk.Close())
	options.Create = false

	w := windowtest.Open(t, windowtest.Options{Store: options, Width: 1366, Height: 705})
	w.See("3 records")
	w.Press(keyOf("Data"))
	showLoadHistory(w)
	w.Press("Right")
	w.See("Goes stale")
	w.TabTo("Duplicates")
	w.Press("Return")
	w.See("Found 1 person with 2 records", "P1", "0071", "0094", "6408")
	w.SeeNo("Hugo", "531-27")
	path := filepath.Join(folder, "twice")
	w.Press("ctrl+a")
	w.Type(path + "\n")
	w.See("Saved", "twice.xlsx")
	_, err = os.Stat(path + ".xlsx")
	must(t, err)
	w.Press("Return")
	w.See("Not saved", "is taken")

	w.Press(keyOf("Review"))
	w.Press("ctrl+f")
	w.Type("P2\n")
	w.See("Hugo Wren", "a person ID")
}
