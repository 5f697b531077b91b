package risk

import (
	"slices"
	"strings"
	"time"

	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

const (
	// reportableYears is how long the Fair Credit Reporting Act lets an adverse item be reported (15 USC 1681c).
	reportableYears = 7
	// A debt's years start at the latest so many days after the delinquency that led to it.
	delinquencyDays = 180
)

// flagsOfClosures rest on nothing but closed accounts.
var flagsOfClosures = []string{FraudClosure, UnpaidClosure, FraudLinkedContact, AlteredIdentity}

// IsObsolete reports whether a record's account was closed too long ago for a bank to be told how it ended.
// No rule set can change this.
func IsObsolete(r *record.Record, today time.Time) bool {
	account := normalise.History(r)
	if !account.IsClosed {
		return false
	}
	if since := delinquentSince(r); account.Owes() && account.Reason != normalise.Fraud && since.Known() &&
		isOlder(since.Time().AddDate(0, 0, delinquencyDays), reportableYears, today) {
		return true
	}
	when := countedClosing(r, today)
	return hasLapsed(when, reportableYears, today) && showsAge(when, normalise.ImpossibleIn(r, today))
}

// ClosedOn returns the day, as YYYY-MM-DD, from which a closure's years count, or nothing if it has none.
func ClosedOn(r *record.Record, today time.Time) string {
	when := countedClosing(r, today)
	if when.Last.IsZero() || !showsAge(when, normalise.ImpossibleIn(r, today)) {
		return ""
	}
	return when.Last.Format(time.DateOnly)
}

// IsPastReporting reports whether a day, as YYYY-MM-DD, is too long ago for a bank to be told what happened on it.
func IsPastReporting(day string, today time.Time) bool {
	parsed, err := time.Parse(time.DateOnly, day)
	return err == nil && isOlder(parsed, reportableYears, today)
}

func countedClosing(r *record.Record, today time.Time) normalise.Closing {
	when := normalise.ClosingOf(r, today)
	if when.IsPartial() { // Any day of that month or year may be the one.
		when.Last = when.First
	}
	return when
}

// delinquentSince reads the day of first delinquency from a kept column, if the bank sent one.
func delinquentSince(r *record.Record) normalise.Date {
	for _, column := range r.Other {
		heading := strings.ToLower(column.Name)
		if !strings.Contains(heading, "delinq") && !strings.HasPrefix(heading, "dofd") {
			continue
		}
		day, err := normalise.ParseDate(column.Value, r.DayFirst)
		// A day before the account was opened, or a core system's zero date, would hide a debt that is new.
		opened := normalise.History(r).Opened
		if err == nil && day.Known() && !day.MeansNever() && (!opened.Known() || day.Compare(opened) >= 0) {
			return day
		}
	}
	return normalise.Date{}
}

// HideObsolete takes out of an answer, new or logged, how each obsolete account ended, and the flags that rest on that.
// It changes nothing that the answer shares with another.
func HideObsolete(a *answer.Answer, today time.Time) {
	if len(a.Parties) > 0 {
		hideObsoleteOfParties(a, today)
		return
	}
	obsolete := hideObsoleteRecords(a, today)
	isObsolete := func(ref record.Ref) bool { return slices.Contains(obsolete, ref) }
	restsOnAny := func(f answer.Flag) bool {
		return slices.Contains(flagsOfClosures, f.Code) && slices.ContainsFunc(f.Records, isObsolete)
	}
	// What a flag rests on may be a finding, or a record that the answer does not hold.
	isPast := func(f answer.Flag) bool { return IsPastReporting(f.Dated, today) }
	if !slices.ContainsFunc(a.Flags, restsOnAny) && !slices.ContainsFunc(a.Flags, isPast) {
		return
	}
	flags := make([]answer.Flag, 0, len(a.Flags))
	for _, f := range a.Flags {
		if isPast(f) {
			continue
		}
		if restsOnAny(f) {
			f.Reason, f.Records = f.Reason.Withheld(), slices.DeleteFunc(slices.Clone(f.Records), isObsolete)
			if len(f.Records) == 0 {
				continue
			}
		}
		flags = append(flags, f)
	}
	a.Flags = flags
	Conclude(a)
}

func hideObsoleteOfParties(whole *answer.Answer, today time.Time) {
	parties := slices.Clone(whole.Parties)
	for i := range parties {
		HideObsolete(&parties[i], today)
	}
	*whole = OfParties(parties)
}

// hideObsoleteRecords treats good and bad endings alike, so that a blank tells nothing.
func hideObsoleteRecords(a *answer.Answer, today time.Time) (obsolete []record.Ref) {
	a.Candidates = slices.Clone(a.Candidates)
	for i := range a.Candidates {
		c, isShared := &a.Candidates[i], true
		for j := range c.Records {
			if !IsObsolete(&c.Records[j].Record, today) {
				continue
			}
			if isShared {
				c.Records, isShared = slices.Clone(c.Records), false
			}
			r := &c.Records[j]
			r.Account.Status, r.Account.ClosureReason, r.Account.AmountOwed, r.Other = "closed", "", "", nil
			r.Dispute = nil
			obsolete = append(obsolete, r.Ref())
		}
	}
	return obsolete
}
