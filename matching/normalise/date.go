package normalise

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"namesake/matching/record"
)

// Why a date could not be read.
var (
	ErrNotADate  = errors.New("is not a whole date, such as 1981-03-14 or 3/14/1981")
	ErrNoSuchDay = errors.New("is not a real date")
)

// Two-digit years from a pivot up are 19xx. The pivots are fixed so that keys never depend on the clock.
const (
	birthPivot = 27
	eventPivot = 60
)

// Order says which of the day and the month a date puts first.
type Order uint8

// The orders that a date can prove.
const (
	EitherOrder Order = iota
	MonthFirst
	DayFirst
)

// Known says whether the date is a day at all.
func (d Date) Known() bool { return d.Year != 0 }

// MeansNever is true of the days that systems give for an event that has not happened, such as a closure or a death:
// the start of their clock, or a day beyond any use.
func (d Date) MeansNever() bool {
	return d.Year >= 2099 || d.Month == 1 && d.Day == 1 && (d.Year == 1901 || d.Year == 1970)
}

// Time returns the start of the day in UTC, or the zero time for an unknown date.
func (d Date) Time() time.Time {
	if !d.Known() {
		return time.Time{}
	}
	return time.Date(d.Year, time.Month(d.Month), d.Day, 0, 0, 0, 0, time.UTC)
}

// String returns the date as 1981-03-14, or "" where it is unknown.
func (d Date) String() string {
	if !d.Known() {
		return ""
	}
	return d.Time().Format(time.DateOnly)
}

// Compare orders dates, with unknown ones first.
func (d Date) Compare(other Date) int {
	return cmp.Or(d.Year-other.Year, d.Month-other.Month, d.Day-other.Day)
}

// ParseDate reads the date of an event in any usual spelling, ignoring a time of day. dayFirst
// settles only what could be either: 20/8/1991 is always in August. Two-digit years are 1960 to 2059.
// A blank or a placeholder such as N/A or 0000-00-00 is the unknown Date and no error.
func ParseDate(text string, dayFirst bool) (Date, error) {
	return parseDate(text, dayFirst, eventPivot)
}

// ParseBirthDate is ParseDate with two-digit years from 1927 to 2026.
func ParseBirthDate(text string, dayFirst bool) (Date, error) {
	return parseDate(text, dayFirst, birthPivot)
}

// DateOrder says which order a date proves its file to be in: 20/8/1991 proves DayFirst, while
// 1/2/1991, 1991-08-20, 20 Aug 1991 and what is no date prove nothing.
func DateOrder(text string) Order {
	parts, ok := splitDate(text)
	if !ok || parts.named >= 0 || parts.digits[0] == 4 {
		return EitherOrder
	}
	switch date, err := ParseDate(text, false); {
	case err != nil || date.Day <= 12:
		return EitherOrder
	case date.Day == parts.values[0]:
		return DayFirst
	}
	return MonthFirst
}

func parseDate(text string, dayFirst bool, pivot int) (Date, error) {
	if text == "" {
		return Date{}, nil
	}
	parts, ok := splitDate(text)
	if !ok {
		if isPlaceholder(text) || strings.Trim(text, "0 ") == "" {
			return Date{}, nil
		}
		return Date{}, ErrNotADate
	}
	year, month, day := parts.positions(dayFirst)
	date := Date{Year: parts.values[year], Month: parts.values[month], Day: parts.values[day]}
	switch {
	case isPlaceholderDate(date, parts.digits[year]):
		return Date{}, nil
	case parts.digits[year] == 2 && date.Year >= pivot:
		date.Year, date.ShortYear = date.Year+1900, true
	case parts.digits[year] == 2:
		date.Year, date.ShortYear = date.Year+2000, true
	case parts.digits[year] != 4:
		return Date{}, ErrNotADate
	}
	if date.Year < 1800 || date.Year > 2999 || date.Month < 1 || date.Month > 12 || date.Day < 1 ||
		date.Day > 28 && date.Time().Day() != date.Day {
		return Date{}, ErrNoSuchDay
	}
	return date, nil
}

// isPlaceholderDate is true of the days that databases and spreadsheets store for no date.
func isPlaceholderDate(d Date, yearDigits int) bool {
	switch d {
	case Date{}, Date{Year: 99, Month: 99, Day: 99}:
		return true
	case Date{Year: 1899, Month: 12, Day: 30}, Date{Year: 1899, Month: 12, Day: 31}:
		return true
	}
	firstDay := d.Month == 1 && d.Day <= 1
	firstYear := d.Year == 1 || d.Year == 1753 || d.Year == 1800 || d.Year == 1900
	return d.Year == 9999 || yearDigits == 4 && firstDay && firstYear
}

// dateParts is the three parts of a date in the order written.
type dateParts struct {
	values, digits [3]int
	// named is the position of a month's name, or -1.
	named int
}

func (p *dateParts) positions(dayFirst bool) (year, month, day int) {
	switch {
	case p.named == 0:
		return 2, 0, 1
	case p.digits[0] == 4 && p.named == 2:
		return 0, 2, 1
	case p.digits[0] == 4, p.named == 1 && p.values[0] > 31:
		return 0, 1, 2
	case p.named == 1, p.values[0] > 12, dayFirst && p.values[1] <= 12:
		return 2, 1, 0
	}
	return 2, 0, 1
}

func splitDate(text string) (parts dateParts, ok bool) {
	const longestDate = 64
	parts.named = -1
	text = strings.TrimSpace(text)
	if len(text) > longestDate {
		return parts, false
	}
	count, i := 0, 0
	for i < len(text) && count < 3 {
		start := i
		switch {
		case isDigit(text[i]):
			for ; i < len(text) && isDigit(text[i]); i++ {
				parts.values[count] = parts.values[count]*10 + int(text[i]-'0')
			}
			if count == 0 && i-start > 4 {
				return splitCompactDate(text[start:i])
			}
			parts.digits[count] = i - start
			count++
		case isLetter(text[i]):
			for i < len(text) && isLetter(text[i]) {
				i++
			}
			// Any other word is a weekday, "th" or "of".
			if month := monthNamed(text[start:i]); month > 0 && parts.named < 0 {
				parts.values[count], parts.named = month, count
				count++
			}
		case text[i] == ':':
			return parts, false
		default:
			i++
		}
	}
	endsInHour := i < len(text) && text[i] == ':' && parts.digits[2] <= 2
	return parts, count == 3 && !endsInHour && (parts.named != 2 || parts.digits[0] == 4)
}

// splitCompactDate reads 19810314, 03141981, 3141981 and 031481, and 19810314 with a time run on.
func splitCompactDate(digits string) (dateParts, bool) {
	parts := dateParts{named: -1}
	switch n := len(digits); {
	case n == 12, n == 14, n == 8 && digits[:2] >= "18" && digits[4:6] <= "12":
		parts.digits = [3]int{4, 2, 2}
	case n == 8, n == 7:
		parts.digits = [3]int{n - 6, 2, 4}
	case n == 6:
		parts.digits = [3]int{2, 2, 2}
	default:
		return parts, false
	}
	for i, n := range parts.digits {
		for _, c := range digits[:n] {
			parts.values[i] = parts.values[i]*10 + int(c-'0')
		}
		digits = digits[n:]
	}
	return parts, true
}

func monthNamed(text string) int {
	for month := time.January; month <= time.December && len(text) >= 3; month++ {
		if name := month.String(); len(text) <= len(name) && strings.EqualFold(text, name[:len(text)]) {
			return int(month)
		}
	}
	return 0
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// DocumentExpiry reads the day on which an applicant's document expires. A month means its last day, and a two-digit
// year is in this century.
func DocumentExpiry(applicant *record.Applicant) (Date, error) {
	day, err := ParseDate(applicant.DocumentExpires, applicant.DayFirst)
	if month, isPartial := partialDate(applicant.DocumentExpires); isPartial && err != nil {
		day, err = dayOf(month.last), nil
	}
	if day.ShortYear {
		day.Year = 2000 + day.Year%100
	}
	return day, err
}
