package risk

import (
	"cmp"
	"slices"
	"strings"

	"namesake/matching/group"
	"namesake/matching/normalise"
)

// report is what one record says of its account.
type report struct {
	normalise.Account
	reading *group.Reading
	// number, openedOn and closedOn are in comparable form, and empty where they are unknown.
	number, openedOn, closedOn string
}

// account is the reports of one account, which a doubled source, a joint holder or a re-sent row each add to.
type account []*report

func reportsOf(readings []*group.Reading) []report {
	reports := make([]report, len(readings))
	for i, reading := range readings {
		reports[i] = report{Account: normalise.History(reading.Written), reading: reading}
	}
	return reports
}

// adverseAccounts gathers one person's reports into accounts, and returns those that any report speaks ill of.
func adverseAccounts(reports []report) (accounts []account) {
	if !slices.ContainsFunc(reports, func(r report) bool { return r.IsAdverse() }) {
		return nil
	}
	rest := make([]*report, len(reports))
	for i := range reports {
		rest[i] = &reports[i]
		rest[i].identify()
	}
	slices.SortStableFunc(rest, func(a, b *report) int { return cmp.Compare(a.turn(), b.turn()) })
	for len(rest) > 0 && rest[0].IsAdverse() {
		var gathered account
		gathered, rest = gather(rest[0], rest[1:])
		accounts = append(accounts, gathered)
	}
	return accounts
}

func (r *report) identify() {
	written := &r.reading.Written.Account
	r.number = normalise.AccountNumber(written.ID)
	r.openedOn, r.closedOn = dayKey(r.Opened, written.Opened), dayKey(r.Closed, written.Closed)
}

// dayKey is the same for two cells that give the same day, though it be as a number or in part.
func dayKey(read normalise.Date, written string) string {
	if !normalise.CouldBeDate(written) {
		return ""
	}
	return cmp.Or(read.String(), strings.TrimSpace(written))
}

// turn puts adverse reports first, and among them those with a number, which says most surely whose copies are whose.
func (r *report) turn() int {
	switch {
	case !r.IsAdverse():
		return 2
	case r.number == "":
		return 1
	}
	return 0
}

// gather takes the reports of the first one's account out of the others. One with no number never joins two numbers.
func gather(first *report, others []*report) (gathered account, rest []*report) {
	gathered, number := account{first}, first.number
	for i := 0; i < len(gathered); i++ {
		rest = others[:0]
		for _, other := range others {
			if differ(number, other.number) || !sameAccount(gathered[i], other) {
				rest = append(rest, other)
				continue
			}
			gathered = append(gathered, other)
			number = cmp.Or(number, other.number)
		}
		others = rest
	}
	return gathered, rest
}

// sameAccount reports whether two reports share an identifier, and their dates do not contradict it.
func sameAccount(a, b *report) bool {
	one, other := a.reading.Written, b.reading.Written
	switch {
	case differ(a.number, b.number) || a.succeeds(b) || b.succeeds(a):
		return false
	case agree(a.number, b.number):
		// Two banks may well use one number.
		return strings.EqualFold(one.Source, other.Source) || agree(a.openedOn, b.openedOn) ||
			agree(a.closedOn, b.closedOn) || agree(one.ID, other.ID) && !differ(a.openedOn, b.openedOn)
	case agree(one.ID, other.ID):
		return a.sharesHistory(b)
	case one.HasRowID() && other.HasRowID():
		// Checking and savings are often closed on one day.
		return a.sharesHistory(b) && !differ(normalise.Fold(one.Account.Type), normalise.Fold(other.Account.Type))
	}
	return false
}

// succeeds reports whether an account was opened after another had run its course, as when a number is used again.
func (r *report) succeeds(earlier *report) bool {
	hasDates := r.openedOn != "" && earlier.Closed.Known()
	return hasDates && r.Opened.Compare(earlier.Closed) > 0 && !r.endsBeforeStart() && !earlier.endsBeforeStart()
}

func (r *report) endsBeforeStart() bool { return r.Closed.Known() && r.Closed.Compare(r.Opened) < 0 }

func (r *report) sharesHistory(other *report) bool {
	sameDays := r.openedOn == other.openedOn && r.closedOn == other.closedOn
	sameEnd := r.IsClosed == other.IsClosed && r.Reason == other.Reason
	sameDebt := r.OwedCents == other.OwedCents && r.OwesUnstated == other.OwesUnstated
	return agree(r.closedOn, other.closedOn) || sameDays && sameEnd && sameDebt
}

func agree(a, b string) bool { return a != "" && a == b }

func differ(a, b string) bool { return a != "" && b != "" && a != b }

func (a account) readings() []*group.Reading {
	readings := make([]*group.Reading, len(a))
	for i, r := range a {
		readings[i] = r.reading
	}
	return readings
}
