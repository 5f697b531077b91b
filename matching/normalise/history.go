package normalise

import (
	"errors"
	"slices"
	"strings"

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

// history is an Account, and what else came to light in reading it.
type history struct {
	Account
	// saysPaid is true where the status or the reason says that nothing is owed, whatever the amount says.
	saysPaid bool
	// clearsDebt is true where the record says that the account ended with nothing owed.
	clearsDebt bool
	// hasUnreadDate is true where a date is not a plain one, though it may be a number or part of one.
	hasUnreadDate bool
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
	return r.history(rec).Account
}

// ClearsDebt reports whether a record says that its account was paid, or closed with nothing owed.
// A blank amount says neither, and nor does an account that is still open.
func ClearsDebt(rec *record.Record) bool {
	r := newReader(0)
	return r.history(rec).clearsDebt
}

// AccountNumber returns an account's number without case, punctuation or leading zeros, and "" for a placeholder.
func AccountNumber(written string) string {
	number := strings.TrimLeft(strings.Join(Words(written), ""), "0")
	if isPlaceholder(written) || strings.Trim(number, "x") == "" {
		return ""
	}
	return number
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

func (r *reader) expiry(rec *record.Record) Date {
	date, err := ParseDate(rec.Expires, rec.DayFirst)
	r.note("expires", err)
	return date
}

func (r *reader) history(rec *record.Record) history {
	remarks := reader{terms: loadHistoryLexicon(), problems: r.problems}
	account := remarks.account(rec)
	r.problems = remarks.problems
	return account
}

func (r *reader) account(rec *record.Record) history {
	written := &rec.Account
	opened, err := ParseDate(written.Opened, rec.DayFirst)
	r.note("opened", err)
	account := history{Account: Account{Opened: opened}, hasUnreadDate: err != nil}
	saysClosed := r.readClosed(rec, &account)
	r.readReason(written.ClosureReason, &account)
	r.readAlerts(rec.Alert, &account.Account)
	status := r.readStatus(written.Status, &account)
	var ok bool
	account.OwedCents, ok = cents(written.AmountOwed)
	// "Paid" beside an amount speaks of a debt, which must not pass for an open account's balance.
	impliesClosed := saysClosed || account.Reason != "" || account.saysPaid && account.OwedCents > 0
	account.IsClosed = status == "closed" || account.Closed.Known() || impliesClosed && status != "open"
	if !account.IsClosed && account.Reason != "" && account.Reason != CustomerRequest {
		r.note("closure_reason", errStillOpen)
	}
	if !ok && !isPlaceholder(written.AmountOwed) {
		r.note("amount_owed", errNotAnAmount)
	}
	if account.IsClosed && (!ok || written.AmountOwed == "") {
		account.OwesUnstated = r.saysChargedOff(written.Status) || r.saysChargedOff(written.ClosureReason)
	}
	statesZero := ok && written.AmountOwed != "" && account.OwedCents == 0
	account.clearsDebt = account.IsClosed && (statesZero || account.saysPaid) || account.saysPaid && status != "open"
	for _, column := range rec.Other {
		if heading, unread := column.UnreadHeading(); unread {
			r.note(heading, errUnreadColumn)
		}
	}
	return account
}

// readClosed reads the day of closure, and reports whether its cell holds anything but a way of saying "not closed".
func (r *reader) readClosed(rec *record.Record, into *history) bool {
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
	into.hasUnreadDate = true
	return true
}
