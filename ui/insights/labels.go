package insights

import (
	"cmp"

	"namesake/app/insights"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/chart"
	"namesake/ui/look"
)

func titleOf(d insights.Dimension) string { return words.Capital(words.Phrase(string(d))) }

var bandNames = map[string]string{
	"under_100": "Under $100", "100_to_499": "$100 to $499", "500_to_999": "$500 to $999",
	"1000_to_4999": "$1,000 to $4,999", "5000_or_more": "$5,000 or more",
}

// pointOf puts a group's key in words.
func pointOf(d insights.Dimension, key string) chart.Point {
	name := key
	switch {
	case d.IsTime():
		full, short := d.PeriodInWords(key)
		return chart.Point{Name: full, Short: short, Key: key}
	case key == "":
		name = "(none)"
	case d == insights.Field:
		name = answer.Title(key)
	case d == insights.Flag || d.Values() != nil:
		name = cmp.Or(bandNames[key], words.Capital(words.Phrase(key)))
	}
	return chart.Point{Name: name, Short: name, Key: key}
}

// tinted is a key that keeps its color from chart to chart.
type tinted struct {
	key    string
	colour look.Colour
}

// ownColours lists keys in the order of stacking.
// What is watched for comes first, on the axis, where heights compare best.
var ownColours = map[insights.Dimension][]tinted{
	insights.Risk: {
		{string(answer.Hold), look.Wine}, {string(answer.High), look.Coral}, {string(answer.Medium), look.Against},
		{string(answer.Unknown), look.Violet}, {string(answer.Low), look.Sky}, {string(answer.None), look.Slate},
	},
	insights.Verdict: {
		{string(answer.Review), look.Against}, {string(answer.TooBroad), look.Violet},
		{string(answer.Match), look.Accent}, {string(answer.NoFile), look.Slate},
	},
}

var seriousRisks = []string{string(answer.High), string(answer.Hold)}

// period is a sliding window that ends today.
type period struct {
	name string
	days int
}

var periods = []period{
	{"Today", 1}, {"Last 7 days", 7}, {"Last 30 days", 30}, {"Last 90 days", 90}, {"Last 12 months", 365},
}

// usualPeriod is where the views start. A shorter one has too few closed cases to say much of a flag.
const usualPeriod = 3

func namesOf[T any](things []T, name func(T) string) []string {
	names := make([]string, len(things))
	for i, thing := range things {
		names[i] = name(thing)
	}
	return names
}
