package normalise

import (
	"errors"
	"slices"
	"time"

	"namesake/matching/record"
)

// Closing holds what a record shows of the day on which its account was closed.
type Closing struct {
	// First and Last are the earliest and the latest that it can have been. Each is zero where nothing bounds it.
	First, Last time.Time
	// Opened is the earliest that the account can have been opened, or zero.
	Opened time.Time
	// Doubt says why it is not one day, in words that follow "the closing date".
	Doubt string
}

// Why the day of a closure is in doubt.
const (
	dateMissing       = "is missing"
	dateUnreadable    = "can't be read"
	dateInFuture      = "is in the future"
	dateBeforeOpening = "is before the opening date"
	datePartial       = "is not a whole date"
	dateAmbiguous     = "can be read in more than one way"
)

// IsPartial reports whether the record gives only the month or the year.
func (c Closing) IsPartial() bool { return c.Doubt == datePartial }

// noticeDays is how far ahead a closure may be dated: a bank gives notice, usually of 30 days, and clocks differ.
const noticeDays = 60

// ClosingOf works out when a closed account was closed. Every way of reading its date counts, unless it
// falls before the account was opened or in the future.
func ClosingOf(rec *record.Record, today time.Time) Closing {
	horizon := today.AddDate(0, 0, noticeDays)
	isFuture := func(days span) bool { return days.first.After(horizon) }
	opened := spanOf(slices.DeleteFunc(readings(rec.Account.Opened, rec.DayFirst), isFuture)).first

	written := readings(rec.Account.Closed, rec.DayFirst)
	past := slices.DeleteFunc(slices.Clone(written), isFuture)
	possible := slices.DeleteFunc(slices.Clone(past), func(days span) bool { return days.last.Before(opened) })

	closing := Closing{First: opened, Opened: opened}
	_, err := ParseDate(rec.Account.Closed, rec.DayFirst)
	switch {
	case len(possible) > 0:
		days := spanOf(possible)
		closing.Last = days.last
		if days.first.After(opened) {
			closing.First = days.first
		}
		if days != possible[0] || days != possible[len(possible)-1] {
			closing.Doubt = dateAmbiguous
		} else if !days.first.Equal(days.last) {
			closing.Doubt = datePartial
		}
	case len(past) > 0:
		// Either date may be the wrong one.
		closing.First, closing.Doubt = spanOf(past).first, dateBeforeOpening
	case len(written) > 0:
		closing.Doubt = dateInFuture
	case err != nil:
		closing.Doubt = dateUnreadable
	default:
		closing.Doubt = dateMissing
	}
	return closing
}

// checkClosure reports a closure that could raise a flag, and whose date is no help in telling its age.
func (r *reader) checkClosure(rec *record.Record, today time.Time) {
	switch doubt := ClosingOf(rec, today).Doubt; doubt {
	case dateMissing, dateInFuture, dateBeforeOpening:
		r.note("closed", errors.New(doubt+", so the closure's flag may be unconfirmed or missing"))
	}
}
