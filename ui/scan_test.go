package ui

import (
	"testing"

	"namesake/app/files/scan/scantest"
	"namesake/ui/windowtest"
)

func TestAScanReachesTheFormFromAnyScreenOrDialog(t *testing.T) {
	const welcome, filled = "Who is asking", "The form is filled from"
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t), Width: 1366, Height: 705})
	w.See(welcome)
	seeAndClear := func(name string) {
		t.Helper()
		w.See(filled, name, welcome)
		w.SeeNo("Practice is on", "Back")
		w.Press("Escape")
		w.SeeNo(name)
	}

	w.Press("ctrl+2")
	w.SeeNo(welcome)
	w.Scan(scantest.Passport, "Return")
	seeAndClear("OKAFOR REYES")

	w.Press("ctrl+b")
	w.See("Back")
	w.Scan(scantest.License(), "Tab")
	seeAndClear("HALLORAN")

	// A dialog in which something is typed stays, and keeps the keyboard.
	w.Press("ctrl+u")
	w.See("Back")
	w.Type("BANK/")
	w.Scan(scantest.License(), "Down")
	w.Type("R12")
	w.See("BANK/R12", filled)
	w.Press("Escape")
	seeAndClear("HALLORAN")

	w.Scan(scantest.License()[:150], "Return")
	w.See("The form was not filled", "cut short", welcome)
	w.SeeNo("HALLORAN")

	w.Type("Orrin Vale\t6/19/1951")
	w.Scan(scantest.License("DACORRIN", "DCSVALE", "DBB06191951", "DBA01022020"), "")
	w.See(filled, "Compare each with the card")
	w.Press("ctrl+l", "Tab", "ctrl+a")
	w.Type("6/19/1961\n")
	w.See("differ in the birth date", "expired on January 2, 2020")
}
