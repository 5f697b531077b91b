package watchlist

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

func TestListedBirthDates(t *testing.T) {
	for text, want := range map[string]string{
		"14 Mar 1961":                "1961-03-14",
		"March 14th, 1961":           "1961-03-14",
		"1961-03-14T00:00:00Z":       "1961-03-14",
		"19610314":                   "1961-03-14",
		"14/3/61":                    "1961-03-14",
		"Mar 1961":                   "1961 to 1961",
		"1961-03":                    "1961 to 1961",
		"1961":                       "1961 to 1961",
		"dd/mm/1961":                 "1961 to 1961",
		"00/00/1961":                 "1961 to 1961",
		"30 Feb 1961":                "1961 to 1961",
		"1961 to 1964":               "1961 to 1964",
		"01 Jan 1961 to 31 Dec 1962": "1961 to 1962",
		"circa 1961":                 "1958 to 1964",
		"Approximately 1961":         "1958 to 1964",
		"c. 14 Mar 1961":             "1958 to 1964",
		"circa 1961-1962":            "1958 to 1965",
		"":                           "",

		"1961-03-14; 1975-05-01; 1962": "1961-03-14, 1975-05-01, 1962 to 1962",
		"14/3/61, 1/5/75":              "1961-03-14, 1975-05-01",
		"March 14, 1961 or 1975":       "1961-03-14, 1975 to 1975",
		"1961-03-14|after 1980":        "1961-03-14, unreadable",

		"Before 1961":        "unreadable",
		"from 1961":          "unreadable",
		">1961":              "unreadable",
		"1961-65":            "unreadable",
		"1960s":              "unreadable",
		"1961 1975 1962":     "unreadable",
		"14/3/61 1/5/75":     "unreadable",
		"19610314 19750501":  "unreadable",
		"14/03/2504":         "unreadable",
		"24/06/1402 (Hijri)": "unreadable",
		"unknown":            "unreadable",
	} {
		var got []string
		for _, birth := range ParseBirths(text, true) {
			read := cmp.Or(birth.Day.String(), fmt.Sprintf("%d to %d", birth.FirstYear, birth.LastYear))
			if birth.Unreadable() {
				read = "unreadable"
			}
			got = append(got, read)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q is read as %q, want %s", text, got, want)
		}
	}
}
