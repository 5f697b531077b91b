package normalise

import (
	"testing"

	"namesake/matching/record"
)

func TestDatesOnFileAreShownInOneStyle(t *testing.T) {
	r := record.Record{
		Identity: record.Identity{BirthDate: "04.03.41", DayFirst: true},
		Account:  record.Account{Opened: "20200102", Closed: "soon"},
	}
	got := ShownRecord(&r)
	if got.BirthDate != "Mar 4, 1941" || got.Account.History() != "opened Jan 2, 2020, closed soon" {
		t.Errorf("born %q, %s", got.BirthDate, got.Account.History())
	}
	if r.BirthDate != "04.03.41" {
		t.Errorf("the record itself now says %q", r.BirthDate)
	}
}
