package watchlist

import "testing"

func TestListedBirthDates(t *testing.T) {
	type years struct {
		day         string
		first, last int
	}
	for text, want := range map[string]years{
		"14 Mar 1961":                {"1961-03-14", 1961, 1961},
		"1961-03-14":                 {"1961-03-14", 1961, 1961},
		"Mar 1961":                   {"", 1961, 1961},
		"1961":                       {"", 1961, 1961},
		"1961 to 1964":               {"", 1961, 1964},
		"01 Jan 1961 to 31 Dec 1962": {"", 1961, 1962},
		"circa 1961":                 {"", 1958, 1964},
		"circa 14 Mar 1961":          {"", 1958, 1964},
		"circa 1961-1962":            {"", 1958, 1965},
		"30 Feb 1961":                {"", 1961, 1961},
		"before 1961":                {},
		"unknown":                    {},
		"":                           {},
	} {
		birth, ok := ParseBirth(text, true)
		if got := (years{birth.Day.String(), birth.FirstYear, birth.LastYear}); got != want || ok != (want != years{}) {
			t.Errorf("%q is read as %v (%v), want %v", text, got, ok, want)
		}
	}
}
