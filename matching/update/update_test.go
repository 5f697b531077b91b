package update

import (
	"testing"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

func TestWhoseARowIs(t *testing.T) {
	held := recordtest.Record("name=Ada Quill; dob=1970-01-02; tax_id=531-27-6408")
	for row, want := range map[string]Whose{
		"phone=914-555-0143":                                 Unknown,
		"name=Ada Voss":                                      Holder,
		"name=Tom Voss; tax_id=XXX-XX-6408":                  Holder,
		"name=Tom Voss; dob=1970-01-02":                      Holder,
		"name=Ada Quill; dob=1970-02-01":                     Holder,
		"tax_id=531-27-6480":                                 Holder,
		"name=Tom Voss":                                      Doubtful,
		"name=Tom Voss; dob=1985-06-07":                      Stranger,
		"name=Ada Quill; dob=1995-06-07; tax_id=402-11-9876": Stranger,
	} {
		if got := Judge(&held.Identity, &recordtest.Record(row).Identity); got != want {
			t.Errorf("%s: got %d, want %d", row, got, want)
		}
	}
}

func TestAKeptDateKeepsItsMeaningUnderAnotherOrder(t *testing.T) {
	columns := Columns{Fields: []string{"closed"}}
	for _, born := range []string{"01/02/1970", "1.2.70", "1970-02-01", "1 Feb 1970"} {
		for _, closed := range []string{"03/04/2026", "2026-03-04"} {
			held := record.Record{Identity: record.Identity{BirthDate: born, DayFirst: true}}
			next := columns.Apply(&held, &record.Record{Account: record.Account{Closed: closed}}, nil)
			got := normalise.Of(&next.Identity).Born.Time().Format("2 Jan") + ", " +
				normalise.History(&next).Closed.Time().Format("2 Jan")
			if got != "1 Feb, 4 Mar" {
				t.Errorf("%s and %s: got %s", born, closed, got)
			}
		}
	}
}
