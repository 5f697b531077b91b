package normalise

import (
	"slices"
	"strings"
	"testing"
	"time"

	"namesake/matching/record"
)

func TestWhenAnAccountWasClosed(t *testing.T) {
	today := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	day := func(moment time.Time) string {
		if moment.IsZero() {
			return ""
		}
		return moment.Format(time.DateOnly)
	}
	for _, c := range []struct{ opened, closed, first, last, doubt string }{
		{"", "3/14/2024", "2024-03-14", "2024-03-14", ""},
		{"", "031424", "2024-03-14", "2024-03-14", ""},
		{"", "14-Mar-24", "2024-03-14", "2024-03-14", ""},
		{"", "2027-01-20", "2027-01-20", "2027-01-20", ""},
		{"", "36526", "2000-01-01", "2000-01-01", ""},
		{"", "45500.25", "2024-07-27", "2024-07-27", ""},
		{"", "2024292", "2024-10-18", "2024-10-18", ""},
		{"", "124292", "2024-10-18", "2024-10-18", ""},
		{"", "1241018", "2024-10-18", "2024-10-18", ""},
		{"", "1729252800000", "2024-10-18", "2024-10-18", ""},
		{"", "41524", "2013-09-07", "2024-04-15", dateAmbiguous},
		{"2020-01-01", "41524", "2024-04-15", "2024-04-15", ""},
		{"", "241018", "2018-10-24", "2024-10-18", dateAmbiguous},
		{"", "24-10-18", "2018-10-24", "2024-10-18", dateAmbiguous},
		{"", "2022015", "2015-02-02", "2022-01-15", dateAmbiguous},
		{"", "2019", "2019-01-01", "2019-12-31", datePartial},
		{"2019-05-05", "2019", "2019-05-05", "2019-12-31", datePartial},
		{"", "Feb 2024", "2024-02-01", "2024-02-29", datePartial},
		{"", "06/2019", "2019-06-01", "2019-06-30", datePartial},
		{"", "202406", "2024-06-01", "2024-06-30", datePartial},
		{"", "02/30/2019", "2019-01-01", "2019-12-31", datePartial},
		{"", "", "", "", dateMissing},
		{"1998-04-01", "9999-12-31", "1998-04-01", "", dateMissing},
		{"36526", "1970-01-01", "2000-01-01", "", dateMissing},
		{"2015-04-01", "last spring", "2015-04-01", "", dateUnreadable},
		{"2015-04-01", "2062-01-01", "2015-04-01", "", dateInFuture},
		{"2025-04-01", "2015-01-01", "2015-01-01", "", dateBeforeOpening},
		{"2052-04-01", "2015-01-01", "2015-01-01", "2015-01-01", ""},
	} {
		got := ClosingOf(&record.Record{Account: record.Account{Opened: c.opened, Closed: c.closed}}, today)
		if day(got.First) != c.first || day(got.Last) != c.last || got.Doubt != c.doubt {
			t.Errorf("%+v is read as %s to %s, %q", c, day(got.First), day(got.Last), got.Doubt)
		}
	}
}

func TestALoadIsToldOfAnAdverseClosureWithNoUsableDate(t *testing.T) {
	today := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	for written, want := range map[record.Account]string{
		{ClosureReason: "fraud"}:                                             dateMissing,
		{Status: "closed", AmountOwed: "5", Closed: "2062-01-01"}:            dateInFuture,
		{ClosureReason: "fraud", Opened: "2020-01-01", Closed: "2019-01-01"}: dateBeforeOpening,
		{ClosureReason: "fraud", Closed: "2019-01-01"}:                       "",
		{ClosureReason: "customer_request"}:                                  "",
	} {
		problems := Problems(&record.Record{Account: written}, today)
		told := slices.ContainsFunc(problems, func(p record.Problem) bool { return strings.HasPrefix(p.Cause, want) })
		if told != (want != "") {
			t.Errorf("%+v has the problems %v, want %q", written, problems, want)
		}
	}
}
