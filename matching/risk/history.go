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

// alertFlags raises the flags of a person's alerts.
func alertFlags(flags []answer.Flag, reports []report) []answer.Flag {
	for _, a := range alerts {
		var carrying []*group.Reading
		for i := range reports {
			if a.carried(reports[i].Account) {
				carrying = append(carrying, reports[i].reading)
			}
		}
		if len(carrying) > 0 {
			flags = append(flags, flag(a.code, answer.Hold, carrying, reason.Say(a.why)))
		}
	}
	return flags
}

// closedAccounts raises the flags of a person's closures.
func (facts *Facts) closedAccounts(flags []answer.Flag, reports []report) []answer.Flag {
	accounts, years := adverseAccounts(reports), facts.Limits.HistoryYears
	flags = facts.frauds(accounts, years).raise(flags, fraudFlag)
	return facts.debts(accounts, years).raise(flags, facts.unpaidFlag)
}

func fraudFlag(frauds closures) answer.Flag {
	why := reason.Say(reason.FraudClosure, frauds.latest())
	if len(frauds) > 1 {
		why = reason.Say(reason.FraudClosures, reason.OnFile(strconv.Itoa(len(frauds))), frauds.latest())
	}
	return flag(FraudClosure, answer.High, frauds.readings(), why)
}

// linkedFraudFlag makes one statement for each person, latest first, since each shares something else.
func linkedFraudFlag(frauds closures) answer.Flag {
	const mostNamed = 3
	people := frauds.byHolder()
	slices.SortStableFunc(people, func(a, b closures) int { return b.last().First.Compare(a.last().First) })
	var why reason.Reason
	for i, theirs := range people[:min(len(people), mostNamed)] {
		code := reason.LinkedToFraud
		if i > 0 {
			code = reason.AlsoLinkedToFraud
		}
		why = append(why, reason.Say(code, reason.Typed(words.List(theirs[0].shared)), theirs.latest()))
	}
	if more := len(people) - mostNamed; more > 0 {
		why = append(why, reason.Say(reason.LinkedToMoreFraud, reason.OnFile(words.Number(more))))
	}
	level := answer.Medium
	if slices.ContainsFunc(frauds, func(c closure) bool { return c.reachesApplicant }) {
		level = answer.High
	}
	linked := flag(FraudLinkedContact, level, frauds.readings(), why[0])
	linked.Reason = why
	return linked
}

// Debt is what is owed on one closed account: the most that any of its records says, or zero if none says how much.
type Debt struct {
	Cents   int64
	IsFraud bool
}

// Debts returns one for each account on which some records say that money is owed. It reads only what is written.
func Debts(readings []*group.Reading) (debts []Debt) {
	for _, a := range adverseAccounts(reportsOf(readings)) {
		var debt Debt
		for _, r := range a {
			debt = Debt{max(debt.Cents, r.OwedCents), debt.IsFraud || r.Reason == normalise.Fraud}
		}
		if slices.ContainsFunc(a, (*report).Owes) {
			debts = append(debts, debt)
		}
	}
	return debts
}

// OwedCents adds up what some records say is owed on closed accounts, counting each account once.
func OwedCents(readings []*group.Reading) (cents int64) {
	for _, debt := range Debts(readings) {
		cents += debt.Cents
	}
	return cents
}

func (facts *Facts) unpaidFlag(owing closures) answer.Flag {
	var cents int64
	for _, c := range owing {
		cents += c.leastCents
	}
	level, accounts := answer.Low, "a closed account"
	switch owed := float64(cents) / 100; {
	case len(owing) >= facts.Limits.UnpaidHighClosures && owed > facts.Limits.UnpaidHighDollars:
		level = answer.High
	case owed >= facts.Limits.UnpaidMediumDollars:
		level = answer.Medium
	}
	if len(owing) > 1 {
		accounts = strconv.Itoa(len(owing)) + " closed accounts"
	}
	amount := words.Dollars(cents)
	if cents == 0 {
		amount = "an unstated amount"
	} else if slices.ContainsFunc(owing, func(c closure) bool { return c.leastCents == 0 }) {
		amount = "over " + amount
	}
	why := reason.Say(reason.UnpaidClosures, reason.OnFile(amount), reason.OnFile(accounts))
	return flag(UnpaidClosure, level, owing.readings(), why)
}
