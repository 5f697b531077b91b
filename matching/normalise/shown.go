package normalise

import (
	"namesake/matching/record"
	"namesake/matching/words"
)

// ShownDay rewrites an event's date for people to read. One that is no real date stays as it was written.
func ShownDay(written string, dayFirst bool) string { return shown(written, dayFirst, ParseDate) }

// ShownIdentity returns a copy for people to read, whose birth date is in the US style.
func ShownIdentity(id *record.Identity) *record.Identity {
	copied := *id
	copied.BirthDate = shown(id.BirthDate, id.DayFirst, ParseBirthDate)
	return &copied
}

// ShownRecord does the same for every date of a record, and writes what it owes in dollars.
func ShownRecord(r *record.Record) *record.Record {
	copied := *r
	copied.Identity = *ShownIdentity(&r.Identity)
	copied.Account.Opened = ShownDay(r.Account.Opened, r.DayFirst)
	copied.Account.Closed = ShownDay(r.Account.Closed, r.DayFirst)
	if owed := History(r).OwedCents; owed > 0 {
		copied.Account.AmountOwed = words.Dollars(owed)
	}
	copied.Expires = ShownDay(r.Expires, r.DayFirst)
	return &copied
}

func shown(written string, dayFirst bool, parse func(string, bool) (Date, error)) string {
	date, err := parse(written, dayFirst)
	if err != nil || !date.Known() {
		return written
	}
	return words.ShortDay(date.Time())
}
