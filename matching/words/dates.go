package words

import "time"

// Month writes a date's month as November 2025.
func Month(t time.Time) string { return t.Format("January 2006") }

// Clock writes a time of day as 3:04 PM.
func Clock(t time.Time) string { return t.Format("3:04 PM") }

// Date is Day for a date that is kept as text. Anything but a whole date is returned as it is.
func Date(kept string) string { return rewrite(kept, Day) }

// ShortDate is ShortDay in the same way.
func ShortDate(kept string) string { return rewrite(kept, ShortDay) }

func rewrite(kept string, write func(time.Time) string) string {
	// The first is how stores and JSON keep a date, and the second how sanctions lists write one.
	for _, layout := range [...]string{time.DateOnly, "2 Jan 2006"} {
		if day, err := time.Parse(layout, kept); err == nil {
			return write(day)
		}
	}
	return kept
}
