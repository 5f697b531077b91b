package risk

import (
	"testing"
	"time"

	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

func TestWhatIsObsolete(t *testing.T) {
	today := time.Date(2027, time.June, 15, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		account, delinquent string
		want                bool
	}{
		{"closed=2020-06-14", "", true},
		{"closed=2020-06-15", "", false},
		{"closed=06/2020", "", true},
		{"closed=07/2020", "", false},
		{"opened=2001-01-01", "", false},
		{"status=closed; opened=2013-01-01", "", true},
		{"status=closed; opened=2019-01-01", "", false},
		{"closed=2021-03-01", "2019-12-01", true},
		{"closed=2021-03-01", "2020-01-15", false},
		{"opened=2020-01-01; closed=2021-03-01", "1999-01-01", false},
		{"closed=2021-03-01; closure_reason=fraud", "2019-12-01", false},
	} {
		r := recordtest.Record("name=Ada Quill; dob=1961-03-14; amount_owed=300; " + c.account)
		r.Other = []record.Column{{Name: "First Delinquency", Value: c.delinquent}}
		if got := IsObsolete(r, today); got != c.want {
			t.Errorf("%s, delinquent %q: got %v", c.account, c.delinquent, got)
		}
	}
}
