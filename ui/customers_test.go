package ui

import (
	"testing"

	"namesake/app"
	"namesake/app/logs/caller"
	"namesake/app/onfile/watchlists"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/watchlist"
	"namesake/ui/windowtest"
)

func TestACustomersHitIsClearedAndACustomerIsReferred(t *testing.T) {
	ctx, options := caller.With(t.Context(), caller.Caller{User: "lou"}), filledStore(t)
	desk, err := app.Open(ctx, options)
	must(t, err)
	_, err = desk.Put(ctx, []record.Record{*recordtest.Record("source=Harbor; record_id=7; name=Tarvel Ozdoev")})
	must(t, err)
	entry := watchlist.Entry{ID: "1", Names: []watchlist.Name{{Text: "OZDOEV, Tarvel", Person: true}}}
	must(t, desk.PutWatchlists(ctx, []watchlists.Edition{{Name: "Barred", Entries: []watchlist.Entry{entry}}}))
	must(t, desk.Close())

	w := windowtest.Open(t, windowtest.Options{Store: options})
	w.See("Refer a customer")
	w.Press(keyOf("Review"))
	w.See("1 case", "Tarvel Ozdoev", "OZDOEV, Tarvel")
	w.Type("d")
	w.See("Not this watchlist entry")
	w.Type("Seen with a passport\n")
	w.See("is not watchlist entry Barred/1")
	w.Type("c")
	w.See("Close the case")
	w.Press("Left")
	w.See("raises no more alerts")
	w.Press("Escape")
	w.SeeNo("Close the case")

	w.Press(keyOf("Check"))
	w.Press("ctrl+u")
	w.See("Their record")
	w.Type("Harbor/7\n")
	w.See("Refer Harbor/7")
	w.Type("Cash deposits just under the limit\n")
	w.See("Your referrals", "Tarvel Ozdoev", "Waiting")
}
