package identify

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/score"
)

// Nobody can review more people than this at a desk, so an answer shows no more.
const mostReviewed = 50

func (m *Matcher) verdict(t *Trace) answer.Verdict {
	best := answer.Different
	if len(t.People) > 0 {
		best = t.People[0].Verdict
	}
	switch {
	case best == answer.Match:
		return answer.Match
	case t.hasUnread() || t.hasTooManyToReview():
		return answer.TooBroad
	case best == answer.Review:
		return answer.Review
	case m.tooVague(t):
		return answer.TooBroad
	}
	return answer.NoFile
}

func (t *Trace) hasUnread() bool {
	return slices.ContainsFunc(t.Lookups, func(l Lookup) bool { return l.Unread })
}

func (t *Trace) hasTooManyToReview() bool {
	return len(t.People) > mostReviewed && t.People[mostReviewed].Verdict != answer.Different
}

// noteTooManyRecords adds or removes the gap of a search that more details on the form would not complete.
func (t *Trace) noteTooManyRecords() {
	a, gap := &t.Answer, answer.Gap{Code: answer.TooManyRecords}
	a.Gaps = slices.DeleteFunc(slices.Clone(a.Gaps), func(old answer.Gap) bool { return old.Code == gap.Code })
	switch {
	case t.hasUnread():
		gap.Reason = "Too many records share the applicant's details for one check to read them all."
	case a.Verdict == answer.Match && t.hasTooManyToReview():
		gap.Reason = "More records may be the applicant's than one answer can show."
	default:
		return
	}
	a.Gaps = append(a.Gaps, gap)
}

// tooVague reports whether the form says too little for finding nobody to mean that the applicant has no file.
func (m *Matcher) tooVague(t *Trace) bool {
	if len(t.Lookups) == 0 || t.Lookups[0].Look != FirstLook {
		return true
	}
	form := &t.Applicant.Read
	if form.Born.Known() || len(form.TaxID.Digits) > 4 {
		return false
	}
	// An initial or a single word has no key, so someone who has moved could not have been found.
	isOfPerson := func(l Lookup) bool { return l.Key.Kind.NameAlone() && l.Key.A != "" }
	if len(form.Names) > 0 && !slices.ContainsFunc(t.Lookups, isOfPerson) {
		return true
	}
	// Each of many namesakes is unlikely to be the applicant, though one of them may well be.
	return m.scorer.ReachesReview(score.Judgment{Odds: t.oddsOfAnyone()})
}

// oddsOfAnyone adds up the odds of the records that nothing lasting on the form contradicts,
// apart from those that a person has decided on.
func (t *Trace) oddsOfAnyone() float64 {
	decided := map[*group.Reading]bool{}
	for i := range t.People {
		for _, member := range t.People[i].Members {
			decided[t.Records[member.Record]] = t.People[i].Decided
		}
	}
	sum := 0.0
	for i := range t.Found {
		if found := &t.Found[i]; !decided[found.Entry] {
			sum += found.uncontradictedOdds
		}
	}
	return sum
}

// unread returns the keys of the form whose records were too many to read.
func (t *Trace) unread() []keys.Key {
	var unread []keys.Key
	for i := range t.Lookups {
		if l := &t.Lookups[i]; l.Unread && l.Look == FirstLook {
			unread = append(unread, l.Key)
		}
	}
	return unread
}
