package normalise

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// span is a run of days, from its first to its last.
type span struct{ first, last time.Time }

// spanOf returns the shortest span that holds some others, which for none is zero.
func spanOf(spans []span) span {
	if len(spans) == 0 {
		return span{}
	}
	return span{
		first: slices.MinFunc(spans, func(a, b span) int { return a.first.Compare(b.first) }).first,
		last:  slices.MaxFunc(spans, func(a, b span) int { return a.last.Compare(b.last) }).last,
	}
}

// CouldBeDate reports whether a text may give the time of an event, though as a number or only in part.
func CouldBeDate(text string) bool { return len(readings(text, false)) > 0 }

// readings returns every day, month or year that the date of an event may stand for.
func readings(text string, dayFirst bool) []span {
	usual, err := ParseDate(text, dayFirst)
	if err == nil && (!usual.Known() || usual.MeansNever()) {
		return nil
	}
	days := []Date{usual}
	number := wholeNumber(text)
	switch {
	case err != nil || len(number) == len("2006002"):
		for _, read := range slices.Concat(DayNumberings[:], weakNumberings) {
			days = append(days, read(number))
		}
	case usual.ShortYear && !isMonthFirst(text, usual) && !strings.ContainsAny(text, "/. "):
		// In America, 241018 is more likely 2024-10-18 than 24 October 2018.
		days = append(days, yearFirst(strings.ReplaceAll(text, "-", "")))
	}
	var spans []span
	for _, day := range days {
		if day.Known() && !day.MeansNever() {
			spans = append(spans, span{day.Time(), day.Time()})
		}
	}
	if partial, ok := partialDate(text); ok && err != nil {
		spans = append(spans, partial)
	}
	return spans
}

func isMonthFirst(text string, read Date) bool {
	parts, _ := splitDate(text)
	return parts.values[0] == read.Month
}

// wholeNumber returns the digits of 45500 or 45500.25, and "" for what is no number.
func wholeNumber(text string) string {
	whole, fraction, _ := strings.Cut(strings.TrimSpace(text), ".")
	if strings.Trim(whole+fraction, "0123456789") != "" {
		return ""
	}
	return whole
}

// partialDate reads 2019, 06/2019, June 2019 and 201906. Of any other text with one year in it, it takes the year.
func partialDate(text string) (_ span, ok bool) {
	const yearDigits = len("2006")
	parts := Words(text)
	if len(parts) == 1 && len(parts[0]) == len("200601") {
		parts = []string{parts[0][:yearDigits], parts[0][yearDigits:]}
		if parts[1] < "01" || parts[1] > "12" {
			return span{}, false
		}
	}
	var years []int
	month := 0
	for _, part := range parts {
		number, _ := strconv.Atoi(part)
		switch {
		case len(part) == yearDigits && number > 1901 && number < 2099:
			years = append(years, number)
		case len(parts) == 2 && number >= 1 && number <= 12:
			month = number
		case len(parts) == 2:
			month = monthNamed(part)
		}
	}
	if len(years) != 1 {
		return span{}, false
	}
	first := Date{Year: years[0], Month: max(month, 1), Day: 1}.Time()
	if month == 0 {
		return span{first, first.AddDate(1, 0, -1)}, true
	}
	return span{first, first.AddDate(0, 1, -1)}, true
}
