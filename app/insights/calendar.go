package insights

import (
	"math"
	"sort"
	"time"
)

// Zone is a time zone as its offsets from UTC, oldest first, because a process cannot name its own zone to another.
// Empty means the zone of the process that answers.
type Zone []Shift

// Shift is an offset that holds from a moment on. Both are in seconds.
type Shift struct {
	From   int64 `json:"from"`
	Offset int64 `json:"offset"`
}

const (
	// Every zone's hours start on a quarter of an hour in UTC, so columns need keep no finer time.
	quarterHour = 15 * 60
	hour        = 60 * 60
	day         = 24 * hour
	mostShifts  = 400
)

// ZoneOf returns a location's offsets from 2000 to 2060.
func ZoneOf(location *time.Location) (zone Zone) {
	for at := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC).In(location); at.Year() < 2060; {
		if _, offset := at.Zone(); len(zone) == 0 || zone[len(zone)-1].Offset != int64(offset) {
			zone = append(zone, Shift{at.Unix(), int64(offset)})
		}
		_, end := at.ZoneBounds()
		if end.IsZero() {
			break
		}
		// Beyond a zone's table, the bounds of a leap year's last day end before it.
		if !end.After(at) {
			end = at.Add(24 * time.Hour)
		}
		at = end
	}
	return zone
}

func (z Zone) check() error {
	if len(z) > mostShifts {
		return badQuestion("a time zone has %d shifts at most", mostShifts)
	}
	for i, shift := range z {
		if shift.Offset <= -day || shift.Offset >= day || i > 0 && shift.From <= z[i-1].From {
			return badQuestion("a time zone's shifts are in order, and each is less than a day")
		}
	}
	return nil
}

func (z Zone) orLocal() Zone {
	if len(z) == 0 {
		return ZoneOf(time.Local)
	}
	return z
}

// wall is what the zone's clocks show, in seconds since they showed the start of 1970.
type wall int64

func (z Zone) wall(unix int64) wall {
	after := sort.Search(len(z), func(i int) bool { return z[i].From > unix })
	return wall(unix + z[max(after-1, 0)].Offset)
}

func (w wall) time() time.Time { return time.Unix(int64(w), 0).UTC() }

func floor(n, step int64) int64 { return n - (n%step+step)%step }

// start returns the start of the period that a time is in. Weeks start on Monday.
func (w wall) start(period Dimension) wall {
	const firstMonday = 4 * day
	switch period {
	case Hour:
		return wall(floor(int64(w), hour))
	case Week:
		return wall(floor(int64(w)-firstMonday, 7*day) + firstMonday)
	case Month:
		return w.start(Day) - wall(w.time().Day()-1)*day
	case year:
		return w.start(Day) - wall(w.time().YearDay()-1)*day
	}
	return wall(floor(int64(w), day))
}

// year is how rollups of months are filed.
const year Dimension = "year"

// next returns the start of the period after the one that starts at w.
func (w wall) next(period Dimension) wall {
	switch period {
	case Hour:
		return w + hour
	case Week:
		return w + 7*day
	case Month:
		return wall(w.time().AddDate(0, 1, 0).Unix())
	}
	return w + day
}

// Layout returns how the keys of a dimension of time are written. A week's key is its Monday.
func (d Dimension) Layout() string {
	switch d {
	case Hour:
		return "2006-01-02 15:04"
	case Month:
		return "2006-01"
	}
	return time.DateOnly
}

// periodLayouts write a period in full, and on an axis.
var periodLayouts = map[Dimension][2]string{
	Hour: {"Mon, Jan 2, 2006, 3 PM", "3 PM"}, Day: {"Mon, Jan 2, 2006", "Jan 2"},
	Week: {"Week of Jan 2, 2006", "Jan 2"}, Month: {"January 2006", "Jan 2006"},
}

// PeriodInWords writes a key of a dimension of time for people to read.
func (d Dimension) PeriodInWords(key string) (full, short string) {
	start, _ := time.Parse(d.Layout(), key) // written in that layout
	return start.Format(periodLayouts[d][0]), start.Format(periodLayouts[d][1])
}

func (w wall) key(period Dimension) string { return w.time().Format(period.Layout()) }

// days returns the starts of the first and last day that a question keeps.
func (q *Question) days(now wall) (first, last wall, err error) {
	if q.Days > 0 {
		return now.start(Day) - wall(min(q.Days, math.MaxInt32)-1)*day, now.start(Day), nil
	}
	first, err = dayOr(q.From, math.MinInt64)
	if err == nil {
		last, err = dayOr(q.To, math.MaxInt64)
	}
	return first, last, err
}

func dayOr(written string, open wall) (wall, error) {
	if written == "" {
		return open, nil
	}
	parsed, err := time.Parse(time.DateOnly, written)
	if err != nil {
		return 0, badQuestion("a day is written like 2026-03-14")
	}
	return wall(parsed.Unix()), nil
}
