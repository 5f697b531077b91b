package consumers

import (
	"testing"

	"namesake/app/rights/calendar"
	"namesake/matching/record"
	"namesake/ui/look"
)

func TestADeadlineIsRedOnlyOnceItHasPassed(t *testing.T) {
	for due, want := range map[calendar.Day]string{
		"": "Finished", "2027-03-12": "1 day late", "2027-03-13": "Due today", "2027-03-15": "2 days left",
	} {
		sign := dueSign(due, "2027-03-13") // Clocks go forward on the next day.
		if sign.Word != want || (sign.Tone == look.Danger) != (due == "2027-03-12") {
			t.Errorf("%q reads as %+v", due, sign)
		}
	}
}

func TestADayMustBeWhole(t *testing.T) {
	for text, want := range map[string]calendar.Day{
		"3/4/2027": "2027-03-04", "March 4, 2027": "2027-03-04", "2027": "", "2/30/2027": "", "soon": "",
	} {
		if got, err := typedDay(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q reads as %q: %v", text, got, err)
		}
	}
}

func TestOnlyWhatWasChangedIsCorrected(t *testing.T) {
	was := record.Account{Status: "closed", ClosureReason: "fraud", AmountOwed: "40"}
	got := corrections(was, record.Account{Status: "closed", AmountOwed: "40"})
	if len(got) != 1 || got[0] != (record.Column{Name: "closure_reason"}) {
		t.Errorf("the corrections are %v", got)
	}
}
