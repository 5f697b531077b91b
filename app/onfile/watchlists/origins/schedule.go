package origins

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

// Period is how many minutes lie between a list's scheduled downloads.
type Period int

// Off is the period of a store that downloads nothing unasked.
const Off Period = 0

// The periods that are units.
const (
	Hour Period = 60
	Day         = 24 * Hour
)

const (
	shortestPeriod, longestPeriod = Period(15), 7 * Day
	// A failed download is tried again after firstRetry, and then after twice as long each time, up to longestRetry.
	firstRetry, longestRetry = 5 * time.Minute, time.Hour
)

// ErrPeriod refuses a period.
var ErrPeriod = errors.New("lists are refreshed every 15 minutes to 7 days, written as 30m, 6h or 1d, or else off")

// ParsePeriod reads 30m, 6h, 1d or off.
func ParsePeriod(text string) (Period, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "off" {
		return Off, nil
	}
	for suffix, unit := range map[string]Period{"m": 1, "h": Hour, "d": Day} {
		number, hasSuffix := strings.CutSuffix(text, suffix)
		count, err := strconv.ParseUint(number, 10, 16)
		if period := Period(count) * unit; hasSuffix && err == nil && period.isAllowed() {
			return period, nil
		}
	}
	return Off, ErrPeriod
}

func (p Period) isAllowed() bool { return shortestPeriod <= p && p <= longestPeriod }

func (p Period) duration() time.Duration { return time.Duration(p) * time.Minute }

// inUnits returns the period in the largest unit that divides it.
func (p Period) inUnits() (count int, unit string) {
	switch {
	case p%Day == 0:
		return int(p / Day), "day"
	case p%Hour == 0:
		return int(p / Hour), "hour"
	}
	return int(p), "minute"
}

// AsTyped is the reverse of ParsePeriod.
func (p Period) AsTyped() string {
	if p == Off {
		return "off"
	}
	count, unit := p.inUnits()
	return strconv.Itoa(count) + unit[:1]
}

// String is "every 6 hours", or "only when asked".
func (p Period) String() string {
	count, unit := p.inUnits()
	switch count {
	case 0:
		return "only when asked"
	case 1:
		return "every " + unit
	}
	return "every " + words.Count(count, unit)
}

// SetSchedule sets the period of every list that has a URL.
func SetSchedule(ctx context.Context, s *store.Store, period Period) error {
	if period != Off && !period.isAllowed() {
		return ErrPeriod
	}
	return Change(ctx, s, func(all *stored.Origins) string {
		all.EveryMinutes = int(period)
		return "Set watchlists to be refreshed " + period.String()
	})
}

// Due returns when a list is next to be downloaded, or the zero time while the schedule is off.
func Due(origin *stored.Origin, period Period) time.Time {
	switch {
	case period == Off:
		return time.Time{}
	case origin.Failures == 0:
		return origin.Confirmed.Read().Add(period.duration())
	}
	const mostDoublings = 8
	wait := firstRetry << min(origin.Failures-1, mostDoublings)
	return origin.Failed.Read().Add(min(wait, longestRetry, period.duration()/2))
}
