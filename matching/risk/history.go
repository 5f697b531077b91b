package risk

import (
	"slices"
	"strconv"

	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/words"
)

var alerts = [...]struct {
	carried func(normalise.Account) bool
	code    string
	why     reason.Code
}{
	{func(a normalise.Account) bool { return a.Deceased }, Deceased, reason.Deceased},
	{func(a normalise.Account) bool { return a.FraudAlert }, FraudAlert, reason.FraudAlert},
	{func(a normalise.Account) bool { return a.Frozen }, Freeze, reason.Freeze},
}

// history raises the flags of a person's alerts and closed accounts.
func (in *Inquiry) history(flags []answer.Flag, own []*group.Entry) []answer.Flag {
	accounts := accountsOf(own)
	for _, a := range alerts {
		var carrying []*group.Entry
		for i := range accounts {
			if a.carried(accounts[i].Account) {
				carrying = append(carrying, accounts[i].entry)
			}
		}
		if len(carrying) > 0 {
			flags = append(flags, flag(a.code, answer.Hold, carrying, reason.Say(a.why)))
		}
	}
	closed := in.closures(accounts, in.Limits.HistoryYears)
	switch frauds := closed.frauds(); len(frauds) {
	case 0:
	case 1:
		flags = append(flags, flag(FraudClosure, answer.High, frauds.entries(), reason.Say(reason.FraudClosure, frauds.latest())))
	default:
		why := reason.Say(reason.FraudClosures, reason.OnFile(strconv.Itoa(len(frauds))), frauds.latest())
		flags = append(flags, flag(FraudClosure, answer.High, frauds.entries(), why))
	}
	return in.unpaid(flags, slices.DeleteFunc(closed, func(c closure) bool { return !c.Owes() }))
}

func (in *Inquiry) unpaid(flags []answer.Flag, owing closures) []answer.Flag {
	if len(owing) == 0 {
		return flags
	}
	var cents int64
	for _, c := range owing {
		cents += c.OwedCents
	}
	level, accounts := answer.Low, "a closed account"
	switch owed := float64(cents) / 100; {
	case len(owing) >= in.Limits.UnpaidHighClosures && owed > in.Limits.UnpaidHighDollars:
		level = answer.High
	case owed >= in.Limits.UnpaidMediumDollars:
		level = answer.Medium
	}
	if len(owing) > 1 {
		accounts = strconv.Itoa(len(owing)) + " closed accounts"
	}
	amount := words.Dollars(cents)
	if cents == 0 {
		amount = "an unstated amount"
	} else if slices.ContainsFunc(owing, func(c closure) bool { return c.OwesUnstated }) {
		amount = "over " + amount
	}
	why := reason.Say(reason.UnpaidClosures, reason.OnFile(amount), reason.OnFile(accounts))
	return append(flags, flag(UnpaidClosure, level, owing.entries(), why))
}

type closure struct {
	normalise.Account
	entry *group.Entry
}

type closures []closure

// closures returns the accounts closed within so many years, each once though a joint or re-sent
// account has several records. One with no date cannot be shown to be old, so it counts.
func (in *Inquiry) closures(accounts []closure, years int) closures {
	var found closures
	for _, account := range accounts {
		written := account.entry.Written
		old := account.Closed.Known() && account.Closed.Time().AddDate(years, 0, 1).Compare(in.AsOf) <= 0
		repeated := written.Account.ID != "" && slices.ContainsFunc(found, func(c closure) bool {
			return c.entry.Written.Source == written.Source && c.entry.Written.Account.ID == written.Account.ID && c.Account == account.Account
		})
		if account.IsClosed && !old && !repeated {
			found = append(found, account)
		}
	}
	return found
}

// accountsOf reads the accounts that could raise a flag.
func accountsOf(entries []*group.Entry) (accounts []closure) {
	for _, entry := range entries {
		if account := normalise.History(entry.Written); account.Reason != "" || account.Owes() || account.Alert() != "" {
			accounts = append(accounts, closure{account, entry})
		}
	}
	return accounts
}

func (all closures) frauds() closures {
	return slices.DeleteFunc(slices.Clone(all), func(c closure) bool { return c.Reason != normalise.Fraud })
}

func (all closures) entries() []*group.Entry {
	entries := make([]*group.Entry, len(all))
	for i, c := range all {
		entries[i] = c.entry
	}
	return entries
}

// latest says when the last of them was closed.
func (all closures) latest() reason.Arg {
	last := slices.MaxFunc(all, func(a, b closure) int { return a.Closed.Time().Compare(b.Closed.Time()) })
	if !last.Closed.Known() {
		return reason.OnFile("on an unknown date")
	}
	return reason.OnFile(last.Closed.Time().Format("in January 2006"))
}
