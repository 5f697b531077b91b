package report

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"namesake/matching/words"
)

// Span writes some hours in the unit that suits them.
func Span(hours float64) string {
	const hoursInDay, daysWithTenths = 24, 10
	switch days := hours / hoursInDay; {
	case hours < 1:
		return words.Count(int(math.Round(60*hours)), "minute")
	case days < 2:
		return words.Count(int(math.Round(hours)), "hour")
	case days < daysWithTenths:
		return strconv.FormatFloat(math.Round(10*days)/10, 'f', -1, 64) + " days"
	default:
		return words.Count(int(days), "day")
	}
}

// Tail says how long the slow cases took.
func (c *Closed) Tail() string {
	switch {
	case c.P90Hours != nil:
		return "9 in 10 within " + Span(*c.P90Hours)
	case c.SlowestHours != nil:
		return "the slowest took " + Span(*c.SlowestHours)
	}
	return ""
}

// Proved says how often the concern was right, in no finer terms than the cases can bear.
func (f *Findings) Proved() string {
	if f.Right == nil {
		return "too few to say"
	}
	return fmt.Sprintf("%.0f%% (%.0f–%.0f%%)", 100*f.Right.Share, 100*f.Right.Low, 100*f.Right.High)
}

// FlagsMeaning explains the table of flags.
var FlagsMeaning = fmt.Sprintf("A flag proved right if its case was confirmed, and not if it was cleared. A case "+
	"counts under each of its flags. A percentage takes %d such cases, and comes with its likely range.", FewestForShare)

// Title is what to call the owner.
func (o *Owner) Title() string { return cmp.Or(o.Name, "Not taken") }

// Meaning says what the figure is, and is not.
func (m *Money) Meaning() string {
	return "This is what the people in the backlog have left unpaid at " + cmp.Or(m.OwedTo, "any bank") +
		", by today's records. Each account counts once, and possible matches are left out. It is not a forecast of loss."
}

// Summary gives the figure, and what it is made of.
func (m *Money) Summary() string {
	summary := "No stated amount is owed."
	if m.Accounts > 0 {
		summary = words.Dollars(m.OwedCents) + " is owed on " + words.Count(m.Accounts, "closed account") + "."
	}
	if m.FraudCents > 0 {
		summary += " Accounts that were closed for fraud make up " + words.Dollars(m.FraudCents) + " of it."
	}
	if m.Unstated > 0 {
		summary += " An amount that no record states is owed on " + words.Count(m.Unstated, "other account") + "."
	}
	return summary
}
