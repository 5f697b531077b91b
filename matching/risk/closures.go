package risk

import (
	"cmp"
	"slices"
	"time"

	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/words"
)

// closure is an account that was closed for fraud or with money owed, as the best of its reports tells it.
type closure struct {
	*report
	account account
	when    normalise.Closing
	// day is what ClosedOn says of it.
	day string
	// doubts say why it can't confirm a flag.
	doubts []reason.Phrase
	// leastCents and mostCents are the smallest and the largest debt that its reports state.
	leastCents, mostCents int64
	// holder is its person's place among the people who were found, where that is not the applicant.
	holder int
	// shared names the contacts that its holder has in common with the applicant.
	shared []string
	// reachesApplicant says that one of them is a phone or an email, which the applicant has no old claim to.
	reachesApplicant bool
}

type closures []closure

// frauds returns the accounts that were, or may have been, closed for fraud within so many years.
func (facts *Facts) frauds(accounts []account, years int) (found closures) {
	for _, a := range accounts {
		if told := facts.closures(a, years, func(r *report) bool { return r.Reason == normalise.Fraud }); len(told) > 0 {
			found = append(found, told.surest())
		}
	}
	return found
}

// debts returns the accounts that were, or may have been, closed with money owed within so many years.
func (facts *Facts) debts(accounts []account, years int) (found closures) {
	for _, a := range accounts {
		if told := facts.closures(a, years, (*report).Owes); len(told) > 0 {
			found = append(found, told.debt())
		}
	}
	return found
}

// closures returns a closure for each of an account's adverse reports that fits, and still counts.
func (facts *Facts) closures(a account, years int, fits func(*report) bool) (told closures) {
	years, today := min(years, reportableYears), facts.AsOf
	if facts.Today.After(today) {
		today = facts.Today
	}
	for _, r := range a {
		if !r.IsAdverse() || !fits(r) || IsObsolete(r.reading.Written, today) {
			continue
		}
		c := closure{report: r, account: a, when: normalise.ClosingOf(r.reading.Written, facts.AsOf)}
		impossible := normalise.ImpossibleIn(r.reading.Written, facts.AsOf)
		if showsAge(c.when, impossible) && hasLapsed(c.when, years, facts.AsOf) {
			continue
		}
		if impossible != 0 {
			c.doubts = append(c.doubts, cantBeTrue(impossible))
		} else if facts.isOlder(c.when.First, years) || isOlder(c.when.First, reportableYears, today) {
			c.doubts = append(c.doubts, reason.Say(reason.MayBeOld, reason.OnFile(c.when.Doubt)))
		}
		c.day = ClosedOn(r.reading.Written, today)
		told = append(told, c)
	}
	return told
}

// showsAge is false where the date that would tell a closure's age lies outside the customer's life.
func showsAge(when normalise.Closing, impossible normalise.Impossible) bool {
	if when.Last.IsZero() && impossible.Has(normalise.OpenedBeforeBirth) {
		return false
	}
	return !impossible.Has(normalise.ClosedInFuture | normalise.ClosedBeforeBirth)
}

// dated returns the latest of the closures' days, or nothing if any has none.
func (all closures) dated() (day string) {
	for _, c := range all {
		if c.day == "" {
			return ""
		}
		day = max(day, c.day)
	}
	return day
}

// surest picks, of one account's closures, the latest of those with the fewest doubts.
func (all closures) surest() closure {
	return slices.MinFunc(all, func(a, b closure) int {
		return cmp.Or(len(a.doubts)-len(b.doubts), b.when.First.Compare(a.when.First))
	})
}

// debt makes one of the closures that say that money is owed on one account.
func (all closures) debt() closure {
	debt := all.surest()
	for _, c := range all {
		if c.OwedCents > 0 {
			debt.leastCents = min(cmp.Or(debt.leastCents, c.OwedCents), c.OwedCents)
			debt.mostCents = max(debt.mostCents, c.OwedCents)
		}
	}
	isCleared := func(r *report) bool { return normalise.ClearsDebt(r.reading.Written) }
	// A record that is at odds with itself has its doubt already.
	if !isCleared(debt.report) && slices.ContainsFunc(debt.account, isCleared) {
		debt.doubts = append(debt.doubts, recordsDisagree("whether anything is owed"))
	}
	return debt
}

func (facts *Facts) isOlder(day time.Time, years int) bool { return isOlder(day, years, facts.AsOf) }

func isOlder(day time.Time, years int, on time.Time) bool { return !day.AddDate(years, 0, 1).After(on) }

// hasLapsed reports whether a closure no longer counts. One with no usable date could always have been yesterday,
// so it lapses once most of the days since the account was opened are too long ago to be reported.
func hasLapsed(when normalise.Closing, years int, on time.Time) bool {
	if when.Last.IsZero() {
		return !when.Opened.IsZero() && isOlder(when.Opened, 2*reportableYears, on)
	}
	return isOlder(when.Last, years, on)
}

// raise adds the flag of what is sure and then, unconfirmed, that of all that may be so if it is worse.
func (all closures) raise(flags []answer.Flag, flagOf func(closures) answer.Flag) []answer.Flag {
	level := answer.None
	if sure := all.where(closure.isSure); len(sure) > 0 {
		confirmed := flagOf(sure)
		confirmed.Dated = sure.dated()
		flags = append(flags, confirmed)
		level = confirmed.Level
	}
	worst, doubts := all.atWorst()
	if len(doubts) == 0 {
		return flags
	}
	possible := flagOf(worst)
	possible.Dated = worst.dated()
	if possible.Level.Rank() <= level.Rank() {
		return flags
	}
	return append(flags, doubted(possible, doubts...))
}

func (c closure) isSure() bool { return len(c.doubts) == 0 }

// atWorst returns the closures with each debt at its largest, and the reasons to doubt them.
func (all closures) atWorst() (worst closures, doubts []reason.Phrase) {
	for _, c := range all {
		doubts = append(doubts, c.doubts...)
		if c.leastCents < c.mostCents {
			c.leastCents = c.mostCents
			doubts = append(doubts, recordsDisagree("how much is owed"))
		}
		worst = append(worst, c)
	}
	return worst, doubts
}

func (all closures) where(fits func(closure) bool) closures {
	return slices.DeleteFunc(slices.Clone(all), func(c closure) bool { return !fits(c) })
}

// sharing notes whose the closures are, and the contacts that their holder has in common with the applicant.
func (all closures) sharing(holder int, contacts []string, reachesApplicant bool) closures {
	for i := range all {
		all[i].holder, all[i].shared, all[i].reachesApplicant = holder, contacts, reachesApplicant
	}
	return all
}

// byHolder parts the closures of some people, each of whose stand together.
func (all closures) byHolder() (people []closures) {
	for i, c := range all {
		if i == 0 || c.holder != all[i-1].holder {
			people = append(people, nil)
		}
		people[len(people)-1] = append(people[len(people)-1], c)
	}
	return people
}

func (all closures) last() normalise.Closing {
	return slices.MaxFunc(all, func(a, b closure) int { return a.when.First.Compare(b.when.First) }).when
}

// readings returns every record of the accounts.
func (all closures) readings() (readings []*group.Reading) {
	for _, c := range all {
		readings = append(readings, c.account.readings()...)
	}
	return readings
}

// latest says when the last of them was closed, as nearly as is known.
func (all closures) latest() reason.Arg {
	when := all.last()
	switch {
	case when.First.IsZero() || when.Last.IsZero() && !when.First.Equal(when.Opened):
		return reason.OnFile("on an unknown date")
	case when.Last.IsZero():
		return reason.OnFile("at some time since " + words.Month(when.First))
	case words.Month(when.First) == words.Month(when.Last):
		return reason.OnFile("in " + words.Month(when.First))
	case when.First.Year() == when.Last.Year():
		return reason.OnFile(when.First.Format("in 2006"))
	}
	return reason.OnFile("between " + words.Month(when.First) + " and " + words.Month(when.Last))
}
