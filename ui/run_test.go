package ui

import (
	"testing"

	"fyne.io/fyne/v2/test"
)

func TestAResultThatArrivesAfterTheWindowHasClosedIsDropped(t *testing.T) {
	window := test.NewTempApp(t).NewWindow("")
	post, delivered := whileOpen(window), 0
	post(func() { delivered++ })
	window.Close()
	if post(func() { delivered++ }); delivered != 1 {
		t.Errorf("%d results were delivered, and one came before the window closed", delivered)
	}
}
