package calendar

import (
	"errors"
	"testing"
	"time"
)

func TestBusinessDaysSkipWeekendsAndFederalHolidays(t *testing.T) {
	for _, c := range []struct {
		what       string
		from, want Day
	}{
		{"a weekend", "2027-01-08", "2027-01-11"},
		{"from a Saturday", "2027-01-09", "2027-01-11"},
		{"New Year's Day", "2026-12-31", "2027-01-04"},
		{"Martin Luther King's birthday", "2027-01-15", "2027-01-19"},
		{"Washington's birthday", "2027-02-12", "2027-02-16"},
		{"Good Friday, which is no federal holiday", "2027-03-25", "2027-03-26"},
		{"Memorial Day", "2027-05-28", "2027-06-01"},
		{"Juneteenth on a Saturday", "2027-06-17", "2027-06-21"},
		{"Independence Day on a Sunday", "2027-07-02", "2027-07-06"},
		{"Labor Day", "2027-09-03", "2027-09-07"},
		{"Columbus Day", "2027-10-08", "2027-10-12"},
		{"Veterans Day", "2027-11-10", "2027-11-12"},
		{"Thanksgiving, and not the day after", "2027-11-24", "2027-11-26"},
		{"Christmas on a Saturday", "2027-12-23", "2027-12-27"},
		{"New Year's Day, observed in the old year", "2027-12-30", "2028-01-03"},
	} {
		if got := c.from.AddBusiness(1); got != c.want {
			t.Errorf("%s: the business day after %s is %s, want %s", c.what, c.from, got, c.want)
		}
	}
}

func TestAPeriodCountsTheDayOnWhichItBegins(t *testing.T) {
	for what, c := range map[string]struct{ got, want Day }{
		"30 days":                        {Day("2027-01-01").LastOf(30), "2027-01-30"},
		"45 days over a leap day":        {Day("2028-02-01").LastOf(45), "2028-03-16"},
		"5 business days from a Monday":  {Day("2027-01-04").LastOfBusiness(5), "2027-01-08"},
		"5 business days from a Sunday":  {Day("2027-01-03").LastOfBusiness(5), "2027-01-08"},
		"5 business days over a holiday": {Day("2027-01-14").LastOfBusiness(5), "2027-01-21"},
		"5 business days from a holiday": {Day("2027-01-18").LastOfBusiness(5), "2027-01-25"},
		"5 business days after a Monday": {Day("2027-01-04").AddBusiness(5), "2027-01-11"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %s, want %s", what, c.got, c.want)
		}
	}
}

func TestADayEndsAtMidnightWhenTheClocksChange(t *testing.T) {
	newYork, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	local := time.Local
	t.Cleanup(func() { time.Local = local })
	time.Local = newYork
	for day, hours := range map[Day]time.Duration{"2027-03-14": 23, "2027-06-01": 24, "2027-11-07": 25} {
		if got := day.End().Sub(day.Start()); got != hours*time.Hour || Of(day.End().Add(-time.Second)) != day {
			t.Errorf("%s lasts %s, and ends at %s", day, got, day.End())
		}
	}
}

func TestOnlyADateIsADay(t *testing.T) {
	for day, want := range map[Day]error{"2028-02-29": nil, "2027-02-29": ErrDay, "1/5/2027": ErrDay, "": ErrDay} {
		if err := day.Check(); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", day, err, want)
		}
	}
}
