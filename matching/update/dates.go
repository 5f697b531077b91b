package update

import (
	"regexp"
	"slices"
	"sync"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

var dateFields = [...]string{record.BirthDateField.Column, "opened", "closed", "expires"}

func datesOf(r *record.Record) [len(dateFields)]*string {
	return [...]*string{&r.BirthDate, &r.Account.Opened, &r.Account.Closed, &r.Expires}
}

// keepDates leaves dates alone that the row has no columns for. A record has one order for all its dates,
// so where the row's is another, those that are kept are turned around.
func (c *Columns) keepDates(held, next *record.Record) {
	own, old := datesOf(next), datesOf(held)
	differs := held.DayFirst != next.DayFirst
	needsItsOrder := differs && slices.ContainsFunc(own[:], dependsOnOrder)
	for i, field := range dateFields {
		kept := c.keep(field, *old[i], own[i])
		switch {
		case !kept || !differs:
		case !needsItsOrder:
			next.DayFirst = held.DayFirst
		case dependsOnOrder(own[i]):
			*own[i] = turnedAround(*own[i])
		}
	}
}

func dependsOnOrder(date *string) bool {
	oneWay, _ := normalise.ParseDate(*date, false)
	otherWay, _ := normalise.ParseDate(*date, true)
	return oneWay != otherWay
}

var firstTwoNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\D*)(\d\d?)(\D*)(\d\d?)`) })

// turnedAround swaps the day and the month. It does not write the date afresh, which would guess at a century.
func turnedAround(date string) string {
	return firstTwoNumbers().ReplaceAllString(date, "${1}${4}${3}${2}")
}
