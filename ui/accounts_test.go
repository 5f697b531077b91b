package ui

import (
	"errors"
	"fmt"
	"testing"

	"namesake/app"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/ui/windowtest"
)

func TestACustomerWithThousandsOfAccountsIsShownAPageAtATime(t *testing.T) {
	const line = "source=BANK; record_id=R%d; name=Gideon Ashcombe; dob=1979-08-18; opened=2015-01-%02d"
	records := make([]record.Record, 3000)
	for i := range records {
		records[i] = *recordtest.Record(fmt.Sprintf(line, i, 2+i%27))
	}
	records[2999].Account = record.Account{Opened: "2015-01-01", Closed: lastYear() + "-03-10", ClosureReason: "fraud"}
	options := newStoreIn(t, t.TempDir())
	desk, err := app.Open(t.Context(), options)
	must(t, err)
	_, err = desk.Put(t.Context(), records)
	must(t, errors.Join(err, desk.Close()))

	w := windowtest.Open(t, windowtest.Options{Store: options})
	w.See("3,000 records")
	w.Type("Gideon Ashcombe\t8/18/1979\n")
	w.See("HIGH RISK", "Matches one person on file")
	w.PageDownTo("Closed for fraud, March " + lastYear())
	w.PageDownTo("These are the first 20 of 3,000.")
	w.TabTo("Show more")
	w.Press("space")
	w.PageDownTo("These are the first 40 of 3,000.")
}
