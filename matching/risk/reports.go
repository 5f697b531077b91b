package risk

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Reported returns the codes of what a record says that other banks are warned of: a fraud closure, and its alerts.
func Reported(r *record.Record) (codes []string) {
	account := normalise.History(r)
	if account.IsClosed && account.Reason == normalise.Fraud {
		codes = append(codes, FraudClosure)
	}
	for _, a := range alerts {
		if a.carried(account) {
			codes = append(codes, a.code)
		}
	}
	return codes
}

// Own returns the records of the person who was matched.
func (facts *Facts) Own() []*group.Reading { return facts.own() }

// Behind returns the records that give a customer a flag of their history or of their alerts, or else
// FraudLinkedContact through a close link. It also returns the flag's level.
func (facts *Facts) Behind(code string) (behind []*group.Reading, level answer.Risk) {
	own := facts.own()
	if code == FraudLinkedContact {
		return facts.closeFrauds(own)
	}
	reports := reportsOf(facts.tied(own))
	flags := alertFlags(nil, reports)
	// A closure that is only now reported is worth a warning even if its date is in doubt.
	if frauds := facts.frauds(adverseAccounts(reports), facts.Limits.HistoryYears); len(frauds) > 0 {
		flags = append(flags, fraudFlag(frauds))
	}
	place := slices.IndexFunc(flags, func(f answer.Flag) bool { return f.Code == code })
	if place < 0 {
		return nil, answer.None
	}
	isBehind := func(r *group.Reading) bool { return slices.Contains(flags[place].Records, r.Written.Ref()) }
	return reporting(where(own, isBehind), code), flags[place].Level
}

func (facts *Facts) closeFrauds(own []*group.Reading) ([]*group.Reading, answer.Risk) {
	frauds := facts.linkedClosures(own).where(func(c closure) bool {
		return c.reachesApplicant || facts.IsCloseLink(facts.readings(&facts.People[c.holder]))
	})
	if len(frauds) == 0 {
		return nil, answer.None
	}
	return reporting(frauds.readings(), FraudClosure), linkedFraudFlag(frauds).Level
}

func reporting(readings []*group.Reading, code string) []*group.Reading {
	return where(readings, func(r *group.Reading) bool { return slices.Contains(Reported(r.Written), code) })
}

// IsCloseLink reports whether someone has the applicant's phone or email, and is no relative, housemate or one of a
// crowd. An address alone is no such link, since whoever shares it is a housemate or the next tenant.
func (facts *Facts) IsCloseLink(theirs []*group.Reading) bool {
	own := facts.own()
	if facts.areKin(own, theirs) || livedTogether(own, theirs) {
		return false
	}
	for value := range keys.SharedValues(&facts.Applicant.Read) {
		if value.Kind.ReachesSomeone() && anyHolds(theirs, value) && !facts.Census.Crowded(value) {
			return true
		}
	}
	return false
}
