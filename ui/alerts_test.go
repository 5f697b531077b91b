package ui

import (
	"testing"

	"namesake/ui/windowtest"
)

func TestAnAlertIsWorkedAndItsOfficerSeesTheOutcome(t *testing.T) {
	const (
		corwin = "; name=Corwin Ashgrove; dob=1988-02-09; tax_id=259-83-4410; address=88 Juniper Ct, Macon, GA 31201"
		lena   = "; name=Lena Prewett; dob=1951-06-17; tax_id=412-67-3058"
	)
	w := windowtest.Open(t, windowtest.Options{Store: storeWith(t, []string{
		"source=Pellam; record_id=P1" + corwin, "source=Pellam; record_id=P2" + lena,
		"source=Harbor; record_id=H1; status=closed; closure_reason=fraud" + corwin,
		"source=Harbor; record_id=H2; alert=deceased" + lena,
	}, nil)})
	w.See("Your customers have 2 alerts, with 2 waiting")

	w.Press(keyOf("Review"))
	w.See("Alert: deceased", "Alert: fraud closure", "Harbor reported the death of Lena Prewett")
	w.Type("c")
	w.See("The bank is told to ask its customer for more ID")
	w.Press("Return")
	w.See("Harbor reported a fraud closure of Corwin Ashgrove")

	w.Press(keyOf("Check"))
	w.See("with 1 waiting")
	w.Press("ctrl+w")
	w.See("Alerts on your customers", "Pellam/P2", "Ask for more ID", "Waiting")
}
