package ui

import (
	"errors"
	"testing"

	"fyne.io/fyne/v2/theme"

	"namesake/app"
	"namesake/app/onfile/watchlists"
	"namesake/matching/watchlist"
	"namesake/ui/look"
	"namesake/ui/windowtest"
)

func screenedStore(t *testing.T) app.StoreOptions {
	t.Helper()
	options := filledStore(t)
	desk, err := app.Open(t.Context(), options)
	must(t, err)
	entries := []watchlist.Entry{{ID: "1", Names: []watchlist.Name{{Text: "BRENKOVAR, Stanimir"}}}}
	err = desk.PutWatchlists(t.Context(), []watchlists.Edition{{Name: "Own list", Date: "2026-12-01", Entries: entries}})
	must(t, errors.Join(err, desk.Close()))
	return options
}

func TestTheBannerIsGreenOnlyForACompleteCheck(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{Store: screenedStore(t)})
	w.See("Who is asking")
	for _, check := range []struct {
		typed, plate string
		wash         look.Colour
	}{
		{"Mei Lin Zhao\t11/30/1990\t602-33-1807", "ASK AGAIN", look.AmberWash},
		{"Mei Lin Zhao\t11/30/1990\t602-33-1870", "NO FLAGS", look.GreenWash},
		{"Robert Halloran DOB: 06/19/1951 12 Main St Dayton, OH 45406", "RISK UNKNOWN", look.AmberWash},
	} {
		w.Type(check.typed + "\n")
		w.See(check.plate)
		w.Painted(bannerX, bannerY, colour(check.wash, theme.VariantLight))
		w.Press("Escape")
		w.SeeNo(check.plate)
	}
}
