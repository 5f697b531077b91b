package compare

import "namesake/matching/normalise"

const (
	generationYears = 16
	// 1 January is what is written for anyone whose birthday is not known.
	newYearShare = 1.0 / 1000
)

func birthFinding(a, b normalise.Date) Finding {
	found := Finding{Level: BirthDates(a, b)}
	if found.Level.Agrees() && a.Month == 1 && a.Day == 1 && b.Month == 1 && b.Day == 1 {
		found.Share = newYearShare
	}
	return found
}

// BirthDates compares two birth dates.
func BirthDates(a, b normalise.Date) Level {
	if a.Year == 0 || b.Year == 0 {
		return Unknown
	}
	if (a.ShortYear || b.ShortYear) && a.Year%100 == b.Year%100 {
		b.Year = a.Year
	}
	years := max(a.Year-b.Year, b.Year-a.Year)
	swapped := a.Month == b.Day && a.Day == b.Month
	month, day := a.Month == b.Month, a.Day == b.Day
	switch {
	case years == 0 && month && day:
		return Same
	case years == 0 && swapped:
		return DayMonthSwapped
	case transposed(a, b):
		return OneTypo
	case years >= generationYears:
		return GenerationApart
	case month && day && a.Month == 1 && a.Day == 1: // all that the two say is two different years
		return Similar
	case month && day:
		return slip(a.Year, b.Year)
	case years == 0 && month:
		return slip(a.Day, b.Day)
	case years == 0 && day:
		return slip(a.Month, b.Month)
	case swapped && (years == 1 || years == 10):
		return Similar
	}
	return Different
}

// slip tells a part of a date that is one keystroke out from one that was remembered wrongly.
func slip(a, b int) Level {
	oneDigit := a/10 == b/10 || a%10 == b%10
	if oneDigit || a-b == 1 || b-a == 1 {
		return OneTypo
	}
	return Similar
}

// transposed reports whether two neighboring digits of year, month and day have changed places.
func transposed(a, b normalise.Date) bool {
	x, y := a.Year*10_000+a.Month*100+a.Day, b.Year*10_000+b.Month*100+b.Day
	for x != y && x%10 == y%10 {
		x, y = x/10, y/10
	}
	return x/100 == y/100 && x%10 == y/10%10 && y%10 == x/10%10
}
