package normalise

import (
	"slices"
	"time"

	"namesake/matching/record"
)

// Impossible is a set of things that a record says, and that can't be true.
type Impossible uint8

// What can't be true.
const (
	BornInFuture Impossible = 1 << iota
	OpenedInFuture
	OpenedBeforeBirth
	ClosedInFuture
	ClosedBeforeBirth
	ClosedBeforeOpened
	PaidYetOwing
)

// postingDays is how far ahead a bank may date what has happened: a Friday evening is booked on the next business day.
const postingDays = 4

const dateBeforeBirth = "is before the birth date"

var impossibleWords = [...]struct {
	fact                Impossible
	column, noun, cause string
}{
	{BornInFuture, "dob", "the birth date", dateInFuture},
	{OpenedInFuture, "opened", "the opening date", dateInFuture},
	{OpenedBeforeBirth, "opened", "the opening date", dateBeforeBirth},
	{ClosedInFuture, "closed", "the closing date", dateInFuture},
	{ClosedBeforeBirth, "closed", "the closing date", dateBeforeBirth},
	{ClosedBeforeOpened, "closed", "the closing date", dateBeforeOpening},
	{PaidYetOwing, "amount_owed", "the amount owed", "is above zero, though the account is said to be paid"},
}

// ImpossibleIn returns what a record says that can't be true on a day.
func ImpossibleIn(rec *record.Record, today time.Time) Impossible {
	r := newReader(0)
	born, _ := ParseBirthDate(rec.BirthDate, rec.DayFirst)
	account := r.history(rec)
	return account.impossible(rec, born, today)
}

// Has reports whether the set holds any of some facts.
func (set Impossible) Has(facts Impossible) bool { return set&facts != 0 }

// Clauses says each in words, and quotes no value.
func (set Impossible) Clauses() (clauses []string) {
	for _, said := range impossibleWords {
		if set.Has(said.fact) {
			clauses = append(clauses, said.noun+" "+said.cause)
		}
	}
	return clauses
}

func (r *reader) noteImpossible(set Impossible) {
	for i := range impossibleWords {
		if said := &impossibleWords[i]; set.Has(said.fact) {
			r.problems = appendNew(r.problems, record.Problem{Column: said.column, Cause: said.cause})
		}
	}
}

// IsUnborn reports whether a birth date is after today, in whichever century it is read.
func IsUnborn(born Date, today time.Time) bool { return earliestBirth(born).Compare(dayOf(today)) > 0 }

// ForgetUnborn drops a birth date that is still to come, which says nothing of who someone is.
func (id *Identity) ForgetUnborn(today time.Time) {
	if id.Born.Year >= today.Year() && IsUnborn(id.Born, today) {
		id.Born = Date{}
	}
}

func earliestBirth(born Date) Date {
	if born.ShortYear && born.Year >= 2000 {
		born.Year -= 100
	}
	return born
}

func dayOf(moment time.Time) Date {
	year, month, day := moment.Date()
	return Date{Year: year, Month: int(month), Day: day}
}

func (h *history) impossible(rec *record.Record, born Date, today time.Time) (found Impossible) {
	if h.saysPaid && h.OwedCents > 0 {
		found |= PaidYetOwing
	}
	if IsUnborn(born, today) {
		found |= BornInFuture
	}
	// A company's account may be older than whoever signs for it.
	if found.Has(BornInFuture) || len(rec.Companies) > 0 {
		born = Date{}
	}
	born = earliestBirth(born)
	// Nearly every record stops here, which spares a load the work of finding each way to read its dates.
	if !h.hasUnreadDate && inOrder(born, h.Opened, h.Closed, dayOf(today)) {
		return found
	}
	return found | h.impossibleDates(rec, born, today)
}

// inOrder reports whether none of the dates that are known comes before an earlier one.
func inOrder(dates ...Date) bool {
	var last Date
	for _, date := range dates {
		if !date.Known() {
			continue
		}
		if date.Compare(last) < 0 {
			return false
		}
		last = date
	}
	return true
}

// impossibleDates finds fault with a date only if every way of reading it is at fault.
func (h *history) impossibleDates(rec *record.Record, born Date, today time.Time) Impossible {
	life := span{born.Time(), today.AddDate(0, 0, postingDays)}
	opened, ofOpening := life.keep(readingsOn(today, rec.Account.Opened, rec.DayFirst), OpenedBeforeBirth, OpenedInFuture)
	// An ordinary closure may be scheduled, but nobody is held to a fraud or a debt ahead of its day.
	if !h.IsAdverse() {
		life.last = today.AddDate(0, 0, noticeDays)
	}
	closed, ofClosing := life.keep(readingsOn(today, rec.Account.Closed, rec.DayFirst), ClosedBeforeBirth, ClosedInFuture)
	if len(closed) > 0 && spanOf(closed).last.Before(spanOf(opened).first) {
		ofClosing = ClosedBeforeOpened
	}
	return ofOpening | ofClosing
}

// keep returns the readings that touch a span. If there are none, it says on which side the likeliest one falls.
func (s span) keep(all []span, tooEarly, tooLate Impossible) ([]span, Impossible) {
	isOutside := func(days span) bool { return days.last.Before(s.first) || days.first.After(s.last) }
	inside := slices.DeleteFunc(slices.Clone(all), isOutside)
	switch {
	case len(inside) > 0 || len(all) == 0:
		return inside, 0
	case all[0].first.After(s.last):
		return nil, tooLate
	}
	return nil, tooEarly
}

// readingsOn is readings, and the century before for a two-digit year that would otherwise be far ahead.
func readingsOn(today time.Time, text string, dayFirst bool) []span {
	const farYears = 10
	all := readings(text, dayFirst)
	if usual, _ := ParseDate(text, dayFirst); usual.ShortYear && usual.Year > today.Year()+farYears {
		earlier := usual.Time().AddDate(-100, 0, 0)
		all = append(all, span{earlier, earlier})
	}
	return all
}
