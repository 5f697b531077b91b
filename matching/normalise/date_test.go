package normalise

import (
	"errors"
	"testing"
)

var dateSpellings = []string{
	"1981-03-14", "1981/3/14", "1981.03.14", "3/14/1981", "03-14-1981", "14/3/1981", "14.03.1981", "3/14/81",
	"19810314", "03141981", "14031981", "3141981", "031481", "19810314093000", " March 14, 1981 ", "Mar. 14th 1981",
	"14 March 1981", "14th of March, 1981", "14-Mar-81", "14MAR1981", "1981-Mar-14", "Saturday, March 14, 1981",
	"1981-03-14T23:30:00-08:00", "1981-03-14 00:00:00", "3/14/1981 12:00 AM", "3/14/81 0:00",
}

func TestEverySpellingOfADate(t *testing.T) {
	for _, written := range dateSpellings {
		for _, dayFirst := range []bool{false, true} {
			if got, err := ParseBirthDate(written, dayFirst); got.String() != "1981-03-14" {
				t.Errorf("%q (day first: %v) is read as %q, %v", written, dayFirst, got, err)
			}
		}
	}
}

func TestDatesThatDependOnTheReader(t *testing.T) {
	for _, c := range []struct {
		parse    func(string, bool) (Date, error)
		written  string
		dayFirst bool
		want     Date
	}{
		{ParseDate, "1/2/2003", false, Date{2003, 1, 2, false}},
		{ParseDate, "1/2/2003", true, Date{2003, 2, 1, false}},
		{ParseDate, "2003-01-02", true, Date{2003, 1, 2, false}},
		{ParseDate, "20121990", false, Date{1990, 12, 20, false}},
		{ParseDate, "1/2/30", false, Date{2030, 1, 2, true}},
		{ParseBirthDate, "1/2/27", false, Date{1927, 1, 2, true}},
		{ParseBirthDate, "1/2/26", false, Date{2026, 1, 2, true}},
		{ParseBirthDate, "1/1/00", false, Date{2000, 1, 1, true}},
		{ParseBirthDate, "2/29/1992", false, Date{1992, 2, 29, false}},
	} {
		if got, err := c.parse(c.written, c.dayFirst); got != c.want || err != nil {
			t.Errorf("%q (day first: %v) is read as %+v, %v", c.written, c.dayFirst, got, err)
		}
	}
}

func TestWhatIsNoDate(t *testing.T) {
	for want, values := range map[error][]string{
		nil: {
			"", " ", "N/A", "NULL", "unknown", "0", "0000-00-00", "00000000",
			"1900-01-01", "12/31/9999", "99/99/9999", "--",
		},
		ErrNoSuchDay: {"1991-02-30", "2/29/1991", "13/13/1991", "1991-00-10", "0991-02-03"},
		ErrNotADate:  {"1981", "March 1981", "3/14", "yesterday", "29659", "3/14/198", "3/14 10:30", "3/14/19811"},
	} {
		for _, written := range values {
			if got, err := ParseDate(written, false); got.Known() || !errors.Is(err, want) {
				t.Errorf("%q is read as %q, %v; want %v", written, got, err, want)
			}
		}
	}
}

func TestDateOrder(t *testing.T) {
	for want, values := range map[Order][]string{
		DayFirst:    {"20/8/1991", "13.01.91", "20081991"},
		MonthFirst:  {"8/20/1991", "12-31-99 10:00", "08201991"},
		EitherOrder: {"1/2/1991", "1991-08-20", "19910820", "20 Aug 1991", "Aug 20 1991", "31/2/1991", "13/13/1991", ""},
	} {
		for _, written := range values {
			if got := DateOrder(written); got != want {
				t.Errorf("DateOrder(%q) = %d, want %d", written, got, want)
			}
		}
	}
}
