package risk

import (
	"slices"
	"time"

	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/reason"
)

// reportableYears is how long the Fair Credit Reporting Act lets an adverse item be reported (15 USC 1681c).
const reportableYears = 7

type closure struct {
	normalise.Account
	reading *group.Reading
	when    normalise.Closing
	// mayBeOld says that some of the days on which it may have been closed are too long ago to count.
	mayBeOld bool
	// holder is its person's place among the people who were found, where that is not the applicant.
	holder int
	// shared names the contacts that its holder has in common with the applicant.
	shared []string
}

type closures []closure

// reportedClosure is the same for the records of one account that say the same of it.
type reportedClosure struct {
	source, accountID string
	account           normalise.Account
	when              normalise.Closing
}

// accountsOf reads the accounts that could raise a flag.
func accountsOf(readings []*group.Reading) (accounts []closure) {
	for _, reading := range readings {
		if account := normalise.History(reading.Written); account.IsAdverse() || account.Alert() != "" {
			accounts = append(accounts, closure{Account: account, reading: reading})
		}
	}
	return accounts
}

// closures returns the adverse closures that were, or may have been, within so many years: each once,
// though a joint or re-sent account has several records.
func (facts *Facts) closures(accounts []closure, years int) closures {
	var found closures
	seen := map[reportedClosure]bool{}
	for _, c := range accounts {
		if !c.IsAdverse() {
			continue
		}
		c.when = normalise.ClosingOf(c.reading.Written, facts.AsOf)
		c.mayBeOld = facts.isOlder(c.when.First, years)
		written := c.reading.Written
		reported := reportedClosure{written.Source, written.Account.ID, c.Account, c.when}
		if facts.hasLapsed(c.when, years) || seen[reported] {
			continue
		}
		found = append(found, c)
		seen[reported] = written.Account.ID != ""
	}
	return found
}

func (facts *Facts) isOlder(day time.Time, years int) bool {
	return !day.AddDate(years, 0, 1).After(facts.AsOf)
}

// hasLapsed reports whether a closure no longer counts. One with no usable date could always have been yesterday,
// so it lapses once most of the days since the account was opened are too long ago to be reported.
func (facts *Facts) hasLapsed(when normalise.Closing, years int) bool {
	if when.Last.IsZero() {
		return !when.Opened.IsZero() && facts.isOlder(when.Opened, 2*max(years, reportableYears))
	}
	return facts.isOlder(when.Last, years)
}

// raise adds the flag of the closures that surely count and then, unconfirmed, that of them all if it is worse.
func (all closures) raise(flags []answer.Flag, flagOf func(closures) answer.Flag) []answer.Flag {
	if len(all) == 0 {
		return flags
	}
	level := answer.None
	if sure := all.where(func(c closure) bool { return !c.mayBeOld }); len(sure) > 0 {
		confirmed := flagOf(sure)
		flags = append(flags, confirmed)
		level = confirmed.Level
	}
	doubtful := slices.IndexFunc(all, func(c closure) bool { return c.mayBeOld })
	if doubtful < 0 {
		return flags
	}
	possible := flagOf(all)
	if possible.Level.Rank() <= level.Rank() {
		return flags
	}
	possible.Confirmed = false
	possible.Reason = append(possible.Reason, reason.Say(reason.MayBeOld, reason.OnFile(all[doubtful].when.Doubt)))
	return append(flags, possible)
}

func mayBeOld(f answer.Flag) bool {
	return slices.ContainsFunc(f.Reason, func(p reason.Phrase) bool { return p.Code == reason.MayBeOld })
}

func (all closures) where(fits func(closure) bool) closures {
	return slices.DeleteFunc(slices.Clone(all), func(c closure) bool { return !fits(c) })
}

func (all closures) frauds() closures {
	return all.where(func(c closure) bool { return c.Reason == normalise.Fraud })
}

func (all closures) owing() closures { return all.where(func(c closure) bool { return c.Owes() }) }

// sharing notes whose the closures are, and the contacts that their holder has in common with the applicant.
func (all closures) sharing(holder int, contacts []string) closures {
	for i := range all {
		all[i].holder, all[i].shared = holder, contacts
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

func (all closures) readings() []*group.Reading {
	readings := make([]*group.Reading, len(all))
	for i, c := range all {
		readings[i] = c.reading
	}
	return readings
}

// latest says when the last of them was closed, as nearly as is known.
func (all closures) latest() reason.Arg {
	const month = "January 2006"
	when := all.last()
	switch {
	case when.First.IsZero() || when.Last.IsZero() && !when.First.Equal(when.Opened):
		return reason.OnFile("on an unknown date")
	case when.Last.IsZero():
		return reason.OnFile(when.First.Format("at some time since " + month))
	case when.First.Format(month) == when.Last.Format(month):
		return reason.OnFile(when.First.Format("in " + month))
	case when.First.Year() == when.Last.Year():
		return reason.OnFile(when.First.Format("in 2006"))
	}
	return reason.OnFile("between " + when.First.Format(month) + " and " + when.Last.Format(month))
}
