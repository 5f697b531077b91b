package watchlist

import (
	"strings"

	"namesake/matching/compare"
	"namesake/matching/normalise"
)

// circaYears is how much further out a date marked "circa" may be.
const circaYears = 3

// fewYears is how far apart two lists, or two passports, often put one person's birth.
const fewYears = 5

// Birth is a listed birth date: a day, a span of years, or text that could not be read.
type Birth struct {
	Text string `json:"text"`
	// Day is known where the list gives one day without reserve.
	Day       normalise.Date `json:"day,omitzero"`
	FirstYear int            `json:"first_year"`
	LastYear  int            `json:"last_year"`
}

// Unreadable says that the list gives a birth date that might be any.
func (b Birth) Unreadable() bool { return b.FirstYear == 0 }

// parseBirth reads a day, a month, a year or a range of them, with or without "circa". It passes over what it
// does not understand, so only ParseBirths, which looks at that, may be trusted to clear anyone.
func parseBirth(text string, dayFirst bool) (Birth, bool) {
	birth := Birth{Text: text}
	words := normalise.Words(text)
	var years []int
	circa := false
	for _, word := range words {
		circa = circa || word == "circa"
		if year, err := normalise.ParseDate(word+"-07-01", false); len(word) == 4 && err == nil && year.Known() {
			years = append(years, year.Year)
		}
	}
	if len(years) < 2 && !circa {
		day, err := normalise.ParseBirthDate(text, dayFirst)
		if err == nil {
			birth.Day, birth.FirstYear, birth.LastYear = day, day.Year, day.Year
			return birth, day.Known()
		}
	}
	if len(years) == 0 || strings.Contains(text, "before") || strings.Contains(text, "after") {
		return Birth{}, false
	}
	birth.FirstYear, birth.LastYear = min(years[0], years[len(years)-1]), max(years[0], years[len(years)-1])
	if circa {
		birth.FirstYear, birth.LastYear = birth.FirstYear-circaYears, birth.LastYear+circaYears
	}
	return birth, true
}

// birthFit is how an applicant's birth date stands to a listed one. A later value fits better.
type birthFit uint8

const (
	ruledOut birthFit = iota
	// yearsOff rules out all but a rare name.
	yearsOff
	birthUnknown
	nearBirth
	withinYears
	sameBirth
)

var birthFits = [...]struct {
	level string
	// support is the part of the rule set's birth_date that the fit earns.
	support float64
}{
	ruledOut:     {compare.Different.String(), 0},
	yearsOff:     {"years_off", 0},
	birthUnknown: {compare.Unknown.String(), 0},
	nearBirth:    {compare.Similar.String(), 0},
	withinYears:  {"same_year", 0.5},
	sameBirth:    {compare.Same.String(), 1},
}

// closestBirth finds the listed birth date that fits best.
func closestBirth(born normalise.Date, listed []Birth, yearsApart int) (birthFit, *Birth) {
	if !born.Known() || len(listed) == 0 {
		return birthUnknown, nil
	}
	best, closest := ruledOut, &listed[0]
	for i := range listed {
		if fit := listed[i].fit(born, yearsApart); fit > best {
			best, closest = fit, &listed[i]
		}
	}
	return best, closest
}

func (b *Birth) fit(born normalise.Date, yearsApart int) birthFit {
	if b.Unreadable() {
		return birthUnknown
	}
	if born.ShortYear && born.Year-b.LastYear > 50 {
		born.Year -= 100
	}
	apart := max(b.FirstYear-born.Year, born.Year-b.LastYear)
	otherwise := ruledOut
	if apart <= fewYears {
		otherwise = yearsOff
	}
	if b.Day.Known() {
		switch level := compare.BirthDates(born, b.Day); {
		case level == compare.Same, level == compare.DayMonthSwapped:
			return sameBirth
		case level == compare.OneTypo:
			return nearBirth
		case !isNewYear(born) && !isNewYear(b.Day):
			return otherwise
		}
	}
	switch {
	case apart <= 0:
		return withinYears
	case apart <= yearsApart:
		return nearBirth
	}
	return otherwise
}

// isNewYear is true of the day that papers give when only the year is known.
func isNewYear(d normalise.Date) bool { return d.Month == 1 && d.Day == 1 }
