package ui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/files/intake"
	"namesake/app/files/load"
	"namesake/app/logs/caller"
	"namesake/app/onfile"
	"namesake/matching/record"
	"namesake/ui/windowtest"
)

func showLoadHistory(w *windowtest.Window) {
	w.See("History Sources")
	w.PressUntil("shift+Tab", "History")
	w.Press("Right")
	w.See("History of loads")
}

// nightlyStore has had a few nights' files, of which one was undone and one was cut short.
func nightlyStore(t *testing.T, folder string) app.StoreOptions {
	t.Helper()
	options := newStoreIn(t, folder)
	options.KeyFile = filepath.Join(folder, "secret")
	ctx := caller.With(t.Context(), caller.Caller{User: windowtest.User})
	desk, err := app.Open(ctx, options)
	must(t, err)
	night := func(name string, first, last, moved int, full bool) string {
		rows := []string{"record_id,name,dob,city"}
		for id := first; id <= last; id++ {
			city := "Seattle"
			if id <= moved {
				city = "Tacoma"
			}
			rows = append(rows, fmt.Sprintf("%c%d,Ann Lee,1/2/%d,%s", name[0], id, 1940+id%60, city))
		}
		path := filepath.Join(folder, name)
		must(t, os.WriteFile(path, []byte(strings.Join(rows, "\n")), 0o600))
		report, err := load.Files(ctx, desk, []string{path},
			load.Options{Options: intake.Options{DateOrder: intake.MonthFirst}, Choices: load.Choices{Full: full}})
		must(t, err)
		return report.LoadID
	}
	night("harbour_20270101.csv", 1, 240, 0, true)
	night("cascade_20270101.csv", 1, 130, 0, false)
	night("harbour_20270102.csv", 4, 252, 20, true)
	_, err = desk.UndoLoad(ctx, onfile.UndoRequest{Load: night("cascade_20270102.csv", 1, 135, 90, false)})
	must(t, err)
	night("harbour_20270103.csv", 5, 261, 26, true)
	cutShort, err := desk.BeginLoad(ctx, onfile.Beginning{Files: []string{"cascade_20270103.csv"}})
	must(t, err)
	row := record.Record{Source: "cascade", ID: "c900"}
	row.TaxID = "602331870"
	_, err = desk.PutRows(ctx, onfile.PutRequest{
		Records: onfile.RowsOf([]record.Record{row}), PutOptions: onfile.PutOptions{Load: cutShort},
	})
	must(t, errors.Join(err, desk.Close()))
	options.Create = false
	return options
}

func TestALoadIsStoppedByAGuardThenLetPastAndTakenBack(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t), Width: 1366, Height: 705})
	w.See("3 records")
	w.Press(keyOf("Data"))
	w.See("Drop a bank's file here")
	path := filepath.Join(t.TempDir(), "export.csv")
	must(t, os.Rename(bankFile(t, header), path))
	w.Type(path + "\n")
	w.See("start a new source, export")
	w.Press("ctrl+Return")
	w.See("The load stopped", "on file under another source", "3 records")
	w.SeeNo("--", "rows loaded")

	w.TabTo("Add the source")
	w.Press("Return")
	w.See("added", "doubtful values", "6 records")
	w.TabTo("Undo")
	w.Press("Return")
	w.See("Undo this load?")
	w.Press("Tab")
	w.TabTo("Undo the load")
	w.Press("Return")
	w.See("Undid load", "3 records")
	w.SeeNo("rows loaded", "6 records")

	showLoadHistory(w)
	w.See("export.csv", "Undone", windowtest.User+" undid it", "harbour.csv")
}
