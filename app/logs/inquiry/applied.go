package inquiry

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// A desk's clock, or a time with no zone, may be this far ahead without being wrong.
const clockSlack = 24 * time.Hour

var timeOfDay = regexp.MustCompile(
	`(?i)[T ](\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?$`)

// AppliedAt returns when an application was made: now, unless its applied_at says otherwise. A time with
// no zone is in now's, and a day with no time is noon. One that cannot be read is a problem, and now.
func AppliedAt(applicant *record.Applicant, now time.Time) (time.Time, []record.Problem) {
	if applicant.AppliedAt == "" {
		return now, nil
	}
	unreadable := func(cause string) (time.Time, []record.Problem) {
		return now, []record.Problem{{Column: "applied_at", Cause: cause + ", so the application counts as made now"}}
	}
	text := strings.TrimSpace(applicant.AppliedAt)
	clock := timeOfDay.FindStringSubmatch(text)
	if clock != nil {
		text = strings.TrimSuffix(text, clock[0])
	}
	day, err := normalise.ParseDate(text, applicant.DayFirst)
	switch {
	case err != nil:
		return unreadable(err.Error())
	case !day.Known():
		return now, nil
	}
	at := time.Date(day.Year, time.Month(day.Month), day.Day, 12, 0, 0, 0, now.Location())
	valid := !strings.Contains(text, ":")
	if clock != nil {
		at, valid = withClock(at, clock)
	}
	switch {
	case !valid:
		return unreadable("has a time that is not like 14:30, 2:30 PM or 14:30:00-08:00")
	case at.After(now.Add(clockSlack)):
		return unreadable("is in the future")
	case clock == nil && at.After(now):
		return now, nil
	}
	return at, nil
}

// withClock sets a day's time from the groups of timeOfDay.
func withClock(day time.Time, clock []string) (_ time.Time, valid bool) {
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // a missing part is zero
		return n
	}
	hour, minute, second := number(clock[1]), number(clock[2]), number(clock[3])
	valid = hour < 24 && minute < 60 && second <= 60
	switch strings.ToLower(clock[4]) {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	zone := day.Location()
	if offset := strings.ReplaceAll(clock[5], ":", ""); strings.ContainsAny(offset, "+-") {
		zone = time.FixedZone("", 3600*number(offset[:3])+60*number(offset[:1]+offset[3:]))
	} else if offset != "" {
		zone = time.UTC
	}
	return time.Date(day.Year(), day.Month(), day.Day(), hour, minute, second, 0, zone), valid
}
