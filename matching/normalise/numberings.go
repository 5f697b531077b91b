package normalise

import (
	"strconv"
	"time"
)

// A DayNumbering reads a day that a system has written as one number. What doesn't fit it is the unknown Date.
type DayNumbering func(number string) Date

// DayNumberings are the core banking systems' own, which a whole column of numbers can prove.
var DayNumberings = [...]DayNumbering{julian, centuryJulian, yearFirst}

// weakNumberings fit too many numbers to be proved.
var weakNumberings = []DayNumbering{spreadsheetDay, shortJulian, lostZero, unixTime}

// julian reads YYYYDDD: a year, and the day within it.
func julian(number string) Date {
	if len(number) != len("2006002") {
		return Date{}
	}
	n, _ := strconv.Atoi(number)
	return dayOfYear(n/1000, n%1000)
}

// centuryJulian reads CYYDDD, whose years count from 1900.
func centuryJulian(number string) Date {
	if len(number) != len("106002") {
		return Date{}
	}
	n, _ := strconv.Atoi(number)
	return dayOfYear(1900+n/1000, n%1000)
}

// shortJulian reads YYDDD.
func shortJulian(number string) Date {
	if len(number) != len("06002") {
		return Date{}
	}
	n, _ := strconv.Atoi(number)
	if n/1000 >= eventPivot {
		return dayOfYear(1900+n/1000, n%1000)
	}
	return dayOfYear(2000+n/1000, n%1000)
}

func dayOfYear(year, day int) Date {
	date := dateOf(time.Date(year, time.January, day, 0, 0, 0, 0, time.UTC))
	if date.Year != year || year < 1900 || year > 2099 {
		return Date{}
	}
	return date
}

// yearFirst reads YYMMDD, and CYYMMDD, whose years count from 1900.
func yearFirst(number string) Date {
	n, err := strconv.Atoi(number)
	year := 1900 + n/10000
	switch {
	case err != nil || len(number) < len("060102") || len(number) > len("1060102") || year >= 2000+eventPivot:
		return Date{}
	case len(number) == len("060102") && year < 1932:
		year += 100
	}
	date, _ := ParseDate(strconv.Itoa(year)+number[len(number)-len("0102"):], false)
	return date
}

// lostZero reads MMDDYY from which a spreadsheet took the leading zero.
func lostZero(number string) Date {
	if len(number) != len("10206") {
		return Date{}
	}
	date, _ := ParseDate("0"+number, false)
	return date
}

// spreadsheetDay reads a count of days, as a spreadsheet saves a date that has lost its format.
func spreadsheetDay(number string) Date {
	if len(number) != len("36526") || number[0] == '0' {
		return Date{}
	}
	days, _ := strconv.Atoi(number)
	return dateOf(time.Date(1899, time.December, 30+days, 0, 0, 0, 0, time.UTC))
}

// unixTime reads seconds or milliseconds since 1970, as a data warehouse exports them.
func unixTime(number string) Date {
	const digits = len("1136214245")
	if len(number) != digits && len(number) != digits+len("000") {
		return Date{}
	}
	seconds, _ := strconv.ParseInt(number[:digits], 10, 64)
	return dateOf(time.Unix(seconds, 0).UTC())
}

func dateOf(moment time.Time) Date {
	return Date{Year: moment.Year(), Month: int(moment.Month()), Day: moment.Day()}
}
