package risk

import (
	"slices"
	"time"

	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/rules"
)

// Standing is what the records say for an application: whether its applicant is real, and which of its values are
// theirs.
type Standing struct {
	// Established says that the applicant has an established record. See IsEstablished.
	Established bool
	// AtHome says that the form's address is on such a record.
	AtHome bool
	// Own holds the form's phones and emails that are on such a record, and its ID numbers that are on any of theirs.
	Own []string
	// Public holds the form's phones and emails that a company, several households or a company's owner have long had.
	Public []string
}

// Owns reports whether a tax ID, a document, a phone or an email is the applicant's own.
func (s *Standing) Owns(value keys.Key) bool { return slices.Contains(s.Own, value.A) }

// IsPublic reports whether a phone or an email is a switchboard or the like.
func (s *Standing) IsPublic(value keys.Key) bool { return slices.Contains(s.Public, value.A) }

// IsEstablished reports whether a record's account is too old to have come from a recent application, which may
// itself have been a fraud. One with no date counts as old.
func IsEstablished(r *record.Record, limits *rules.Flags, asOf time.Time) bool {
	opened := openedOn(r)
	return !opened.Known() || !opened.Time().AddDate(0, 0, limits.EstablishedDays).After(asOf)
}

func openedOn(r *record.Record) normalise.Date {
	day, _ := normalise.ParseDate(r.Account.Opened, r.DayFirst) // one that can't be read is unknown
	return day
}

// StandingAmong returns the standing of a form, given the records of the person whom it names.
func StandingAmong(form *normalise.Identity, own []*group.Reading, limits *rules.Flags, asOf time.Time) Standing {
	established := where(own, func(r *group.Reading) bool { return IsEstablished(r.Written, limits, asOf) })
	isAtHome := func(r *group.Reading) bool { return compare.ShareHome(form, &r.Read) }
	standing := Standing{Established: len(established) > 0, AtHome: slices.ContainsFunc(established, isAtHome)}
	for value := range keys.SharedValues(form) {
		if value.Kind.IsIDNumber() && anyHolds(own, value) || value.Kind.ReachesSomeone() && anyHolds(established, value) {
			standing.Own = append(standing.Own, value.A)
		}
	}
	return standing
}

// StandingOfVictim is StandingAmong for a form that was a fraud. Where it is sure that the records are a victim's,
// and none is established, the oldest counts as if it were.
func StandingOfVictim(
	form *normalise.Identity, records []*group.Reading, isSure bool, limits *rules.Flags, asOf time.Time,
) Standing {
	if !isSure {
		return StandingAmong(form, records, limits, asOf)
	}
	return StandingAmong(form, VictimsOwn(records, limits, asOf), &rules.Flags{}, asOf)
}

// VictimsOwn returns those of a person's records that an impostor has not lately opened: the established ones, or
// failing that the oldest.
func VictimsOwn(records []*group.Reading, limits *rules.Flags, asOf time.Time) []*group.Reading {
	established := where(records, func(r *group.Reading) bool { return IsEstablished(r.Written, limits, asOf) })
	if len(established) > 0 || len(records) == 0 {
		return established
	}
	byOpening := func(a, b *group.Reading) int { return openedOn(a.Written).Compare(openedOn(b.Written)) }
	return []*group.Reading{slices.MinFunc(records, byOpening)}
}

// Standing returns that of the applicant.
func (facts *Facts) Standing() Standing {
	standing := StandingAmong(&facts.Applicant.Read, facts.own(), facts.Limits, facts.AsOf)
	for value := range keys.SharedValues(&facts.Applicant.Read) {
		if value.Kind.ReachesSomeone() && facts.isPublic(value) {
			standing.Public = append(standing.Public, value.A)
		}
	}
	return standing
}

// isPublic asks for dates, or else for a crowd, since the accounts that a ring has just opened share its phone too.
func (facts *Facts) isPublic(contact keys.Key) bool {
	if slices.Contains(facts.Unread, contact) {
		return true
	}
	var dated, all []*normalise.Identity
	for _, r := range facts.Records {
		if !keys.Holds(&r.Read, contact) {
			continue
		}
		if LinkedFraudWeight(r, facts.Limits, facts.AsOf) > 0 {
			return false
		}
		if !facts.isEstablished(r) {
			continue
		}
		all = append(all, &r.Read)
		if openedOn(r.Written).Known() {
			dated = append(dated, &r.Read)
		}
	}
	const fewestHouseholds = 2
	// A customer may have several companies.
	isOwners := len(all) > 0 && compare.IsCompany(&facts.Applicant.Read)
	return isOwners || slices.ContainsFunc(all, compare.IsCompany) || compare.Households(dated) >= fewestHouseholds ||
		facts.Census.Crowded(contact) && compare.Households(all) >= facts.Limits.CrowdPeople-1
}

func (facts *Facts) isEstablished(r *group.Reading) bool {
	return IsEstablished(r.Written, facts.Limits, facts.AsOf)
}

func anyHolds(readings []*group.Reading, value keys.Key) bool {
	return slices.ContainsFunc(readings, func(r *group.Reading) bool { return keys.Holds(&r.Read, value) })
}
