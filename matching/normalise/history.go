package normalise

import (
	"errors"
	"slices"

	"namesake/matching/record"
)

// ClosureReason says why an account was closed. It is empty where the record doesn't say.
type ClosureReason string

// The reasons for a closure.
const (
	CustomerRequest ClosureReason = "customer_request"
	Overdraft       ClosureReason = "overdraft"
	ReturnedChecks  ClosureReason = "returned_checks"
	Fraud           ClosureReason = "fraud"
)

// Alert is a warning that a record carries. It is empty where there is none.
type Alert string

// The alerts.
const (
	FraudAlert Alert = "fraud_alert"
	Freeze     Alert = "freeze"
	Deceased   Alert = "deceased"
)

// Account is a record's account history in comparable form.
type Account struct {
	Opened, Closed Date
	// IsClosed may be true though the day of closure is unknown.
	IsClosed  bool
	Reason    ClosureReason
	OwedCents int64
	// OwesUnstated is true of an account that was charged off, where the record gives no amount.
	OwesUnstated bool
	// The alerts that the record carries.
	Deceased, FraudAlert, Frozen bool
}

// Owes reports whether money is owed on the account.
func (a *Account) Owes() bool { return a.OwedCents > 0 || a.OwesUnstated }

// IsAdverse reports whether the account was closed for fraud, or with money owed.
func (a *Account) IsAdverse() bool { return a.IsClosed && (a.Reason == Fraud || a.Owes()) }

// Alert returns the gravest of the record's alerts.
func (a *Account) Alert() Alert {
	switch {
	case a.Deceased:
		return Deceased
	case a.FraudAlert:
		return FraudAlert
	case a.Frozen:
		return Freeze
	}
	return ""
}

var (
	errNotAReason  = errors.New("is none of customer_request, overdraft, returned_checks and fraud")
	errNotAnAlert  = errors.New("is none of fraud_alert, freeze and deceased")
	errNotAStatus  = errors.New("is neither open nor closed")
	errStillOpen   = errors.New("is given for an account whose status is open")
	errNotAnAmount = errors.New("is not an amount, such as 1,240.00")

	errUnreadColumn = errors.New("may carry risk but is not read, so answers will say that a flag may be missing")
)

// History reads a record's account and alert.
func History(rec *record.Record) Account {
	r := newReader(0)
	return r.history(rec)
}

// HasUnreadHistory reports whether a record says something that could raise a flag, and cannot be read.
func HasUnreadHistory(rec *record.Record) bool {
	r := newReader(0)
	r.history(rec)
	// A closure counts even without its date.
	return slices.ContainsFunc(r.problems, func(p record.Problem) bool {
		return p.Column != "opened" && p.Column != "closed"
	})
}

// Expiry returns the first day on which a record no longer counts. It is unknown for one that never expires.
func Expiry(rec *record.Record) Date {
	r := newReader(0)
	return r.expiry(rec)
}

func (r *reader) expiry(rec *record.Record) Date { return r.date("expires", rec.Expires, rec.DayFirst) }

func (r *reader) date(column, written string, dayFirst bool) Date {
	date, err := ParseDate(written, dayFirst)
	r.note(column, err)
	return date
}

func (r *reader) history(rec *record.Record) Account {
	remarks := reader{terms: loadHistoryLexicon(), problems: r.problems}
	account := remarks.account(rec)
	r.problems = remarks.problems
	return account
}

func (r *reader) account(rec *record.Record) Account {
	written := &rec.Account
	account := Account{Opened: r.date("opened", written.Opened, rec.DayFirst)}
	saysClosed := r.readClosed(rec, &account)
	r.readReason(written.ClosureReason, &account)
	r.readAlerts(rec.Alert, &account)
	status := r.readStatus(written.Status, &account)
	impliesClosed := saysClosed || account.Reason != ""
	account.IsClosed = status == "closed" || account.Closed.Known() || impliesClosed && status != "open"
	if !account.IsClosed && account.Reason != "" && account.Reason != CustomerRequest {
		r.note("closure_reason", errStillOpen)
	}
	var ok bool
	account.OwedCents, ok = cents(written.AmountOwed)
	if !ok && !isPlaceholder(written.AmountOwed) {
		r.note("amount_owed", errNotAnAmount)
	}
	if account.IsClosed && (!ok || written.AmountOwed == "") {
		account.OwesUnstated = r.saysChargedOff(written.Status) || r.saysChargedOff(written.ClosureReason)
	}
	for _, column := range rec.Other {
		if heading, unread := column.UnreadHeading(); unread {
			r.note(heading, errUnreadColumn)
		}
	}
	return account
}

// readClosed reads the day of closure, and reports whether its cell holds anything but a way of saying "not closed".
func (r *reader) readClosed(rec *record.Record, into *Account) bool {
	written := rec.Account.Closed
	day, err := ParseDate(written, rec.DayFirst)
	if err == nil {
		if !day.MeansNever() {
			into.Closed = day
		}
		return into.Closed.Known()
	}
	var buffer wordBuffer
	words := r.scanRemark(written, &buffer)
	if status, _ := r.opening(words, accountStatus); r.saysNo(words) || status.as(accountStatus) == "open" {
		return false
	}
	r.note("closed", err)
	return true
}
