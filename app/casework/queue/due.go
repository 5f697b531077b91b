package queue

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"namesake/matching/words"
)

const (
	// soonDays is how near a due date is when the queue starts to stress it.
	soonDays = 2
	// A day further off than furthestDays is taken for a typo.
	furthestDays = 366
)

// ReadDay turns a day as someone types it into YYYY-MM-DD: a date, a number of days or weeks from now, a weekday,
// "today" or "tomorrow". A date with no year is the nearest such day.
func ReadDay(typed string, now time.Time) (string, error) {
	text := strings.ToLower(strings.TrimSpace(typed))
	ahead := map[string]int{"today": 0, "tomorrow": 1}
	for days := 1; days <= 7; days++ {
		weekday := strings.ToLower(now.AddDate(0, 0, days).Weekday().String())
		ahead[weekday], ahead[weekday[:3]] = days, days
	}
	if days, isSpan := readSpan(text); isSpan && days <= furthestDays {
		ahead[text] = days
	}
	if days, found := ahead[text]; found {
		return now.AddDate(0, 0, days).Format(time.DateOnly), nil
	}
	for _, layout := range []string{time.DateOnly, "1/2/2006", "1/2/06", "Jan 2, 2006", "January 2, 2006"} {
		if day, err := time.Parse(layout, text); err == nil {
			return day.Format(time.DateOnly), nil
		}
	}
	for days := -furthestDays / 2; days <= furthestDays/2; days++ {
		day := now.AddDate(0, 0, days)
		for _, layout := range []string{"1/2", "01/02", "Jan 2", "January 2"} {
			if strings.EqualFold(day.Format(layout), text) {
				return day.Format(time.DateOnly), nil
			}
		}
	}
	return "", fmt.Errorf("%.40q is not a day: write a date such as %s, a weekday, or a number of days from now",
		typed, now.AddDate(0, 0, 7).Format(time.DateOnly))
}

var span = regexp.MustCompile(`^(?:in )?(\d{1,3}) ?(days?|weeks?)?$`)

// readSpan reads a number of days, such as "3", "3 days" or "in 2 weeks".
func readSpan(text string) (days int, isSpan bool) {
	parts := span.FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	days, err := strconv.Atoi(parts[1])
	if strings.HasPrefix(parts[2], "week") {
		days *= 7
	}
	return days, err == nil
}

// daysUntil counts the days from now to one that is written as YYYY-MM-DD.
func daysUntil(day string, now time.Time) (int, error) {
	then, err := time.Parse(time.DateOnly, day)
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	return int(then.Sub(today) / (24 * time.Hour)), err
}

func checkDay(day string) error {
	days, err := daysUntil(day, time.Now())
	if err != nil {
		return Refuse("write the day as YYYY-MM-DD, not as %.40q", day)
	}
	if max(days, -days) > furthestDays {
		return Refuse("%s is more than a year from today", words.Date(day))
	}
	return nil
}

// setDue takes a day that has passed, since a deadline may be learned of late.
func (c *Case) setDue(day string) error {
	if day != "" {
		if err := checkDay(day); err != nil {
			return err
		}
	}
	c.Due = day
	return nil
}

// IsOverdue reports whether the case is still not closed after its due date.
func (c *Case) IsOverdue(now time.Time) bool {
	return c.State != Closed && c.Due != "" && c.Due < now.Format(time.DateOnly)
}

// IsDueSoon reports whether the case is not closed, and is due within two days or is overdue.
func (c *Case) IsDueSoon(now time.Time) bool {
	return c.IsOverdue(now.AddDate(0, 0, soonDays+1))
}

// Deadline says in a few words when the case is due, unless it is closed or has no due date.
func (c *Case) Deadline(now time.Time) string {
	days, err := daysUntil(c.Due, now)
	switch {
	case err != nil || c.State == Closed:
		return ""
	case days < 0:
		return words.Count(-days, "day") + " overdue"
	case days == 0:
		return "Due today"
	case days == 1:
		return "Due tomorrow"
	}
	return "Due " + now.AddDate(0, 0, days).Format("Jan 2")
}
