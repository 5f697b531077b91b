package preview

import (
	"testing"

	"namesake/matching/record"
)

func TestAValueThatCannotBeReadIsMarked(t *testing.T) {
	for given, want := range map[[2]string][2]string{
		{"13/45/1990", "12345"}:     {notValid, notValid},
		{"3/4/1980", "531-27-6408"}: {"Mar 4, 1980", "***-**-6408"},
		{"", ""}:                    {"", ""},
	} {
		born, taxID := bornAndTaxID(&record.Record{Identity: record.Identity{BirthDate: given[0], TaxID: given[1]}})
		if born != want[0] || taxID != want[1] {
			t.Errorf("%q is shown as %q and %q", given, born, taxID)
		}
	}
}
