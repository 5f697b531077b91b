// Package calendar counts the calendar and business days of the law's deadlines.
package calendar

import (
	"errors"
	"time"

	"github.com/rickar/cal/v2"
	"github.com/rickar/cal/v2/us"
)

// Day is a date, written as 2027-01-31. Days compare as their texts do, and the zero Day is none.
type Day string

// ErrDay says that a text is no date.
var ErrDay = errors.New("a date is written as 2027-01-31")

// federal works from Monday to Friday, except on the days on which federal holidays are observed.
var federal = func() *cal.BusinessCalendar {
	c := cal.NewBusinessCalendar()
	c.AddHoliday(us.Holidays...)
	return c
}()

// Of returns the day of a moment, on this machine's clock.
func Of(t time.Time) Day { return Day(t.Local().Format(time.DateOnly)) }

// Today is the day on this machine's clock.
func Today() Day { return Of(time.Now()) }

// Check fails with ErrDay unless the day is a date.
func (d Day) Check() error {
	if _, err := time.Parse(time.DateOnly, string(d)); err != nil {
		return ErrDay
	}
	return nil
}

// Start is the day's first moment. It is the zero time for what is no date.
func (d Day) Start() time.Time {
	start, _ := time.ParseInLocation(time.DateOnly, string(d), time.Local)
	return start
}

// End is the first moment of the next day.
func (d Day) End() time.Time { return d.Add(1).Start() }

// Add returns the day that is some calendar days later.
func (d Day) Add(days int) Day { return Of(d.Start().AddDate(0, 0, days)) }

// LastOf returns the last day of a period of calendar days that begins on this one.
func (d Day) LastOf(days int) Day { return d.Add(days - 1) }

// AddBusiness returns the day that is some business days later.
func (d Day) AddBusiness(days int) Day { return Of(federal.WorkdaysFrom(d.Start(), days)) }

// LastOfBusiness returns the last day of a period of business days that begins on this one.
func (d Day) LastOfBusiness(days int) Day { return d.Add(-1).AddBusiness(days) }
