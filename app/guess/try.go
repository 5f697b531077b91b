// Package guess stops a member bank from reading another's records by guessing.
//
// An officer's answer says how well each typed value agrees with the one on file, so varying a value would reveal it.
// Each check is therefore a [Try] of some values against some targets, and a [Guard] holds the checks of a user or
// a bank that has tried too many different values against one target in a day.
//
// A record is a target if the form points to it even without the values that differ. So whether a check is held does
// not depend on whether its guess is right.
package guess

import (
	"slices"
	"strings"
	"time"

	"namesake/app/check"
	"namesake/app/recall"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/score"
)

// Try is the values that one check typed, and whom it tried them against.
type Try struct {
	User    string
	At      time.Time
	Values  []Value
	Targets []Target
}

// Target is a record, another bank's application, or the name on the form.
type Target struct {
	ID string
	// Claimed says that the form is in this person's name, and is not that of someone who shares their home or phone.
	Claimed bool
}

// namePrefix marks the target that is the form's own name. It counts the tries that find nobody until they are right.
const namePrefix = "name/"

func (t Target) isName() bool { return strings.HasPrefix(t.ID, namePrefix) }

func recordID(ref record.Ref) string { return "record/" + ref.Source + "\x00" + ref.ID }

// TryOf returns what a finished check tried, given the applications that were found for it at other banks.
// It takes out of the answer the look-alikes that are not targets, since nothing limits what they would reveal.
func TryOf(scorer *score.Scorer, t *check.Trace, elsewhere []*recall.Application) *Try {
	try := &Try{Values: valuesOf(&t.Applicant.Read)}
	records := recordTargets(scorer, t)
	for ref, claimed := range records {
		try.Targets = append(try.Targets, Target{recordID(ref), claimed})
	}
	for _, application := range elsewhere {
		if pointed, claimed := pointsTo(scorer, t, new(normalise.Of(&application.Identity))); pointed {
			try.Targets = append(try.Targets, Target{"application/" + application.Inquiry, claimed})
		}
	}
	for _, name := range soundsOf(&t.Applicant.Read) {
		try.Targets = append(try.Targets, Target{ID: namePrefix + name})
	}
	slices.SortFunc(try.Targets, func(a, b Target) int { return strings.Compare(a.ID, b.ID) })
	try.Targets = slices.Compact(try.Targets)
	t.Answer.Candidates = slices.DeleteFunc(t.Answer.Candidates, func(c answer.Candidate) bool {
		_, isTarget := records[c.Records[0].Ref()]
		return !isTarget
	})
	return try
}

// recordTargets returns the records that the form points to, with the rest of their people's, and which are claimed.
func recordTargets(scorer *score.Scorer, t *check.Trace) map[record.Ref]bool {
	targets := map[record.Ref]bool{}
	for i := range t.Found {
		entry := t.Found[i].Entry
		if entry == nil {
			continue
		}
		if pointed, claimed := pointsTo(scorer, t, &entry.Read); pointed {
			targets[entry.Written.Ref()] = claimed
		}
	}
	for i := range t.People {
		addPerson(targets, t, &t.People[i])
	}
	return targets
}

func addPerson(targets map[record.Ref]bool, t *check.Trace, person *group.Person) {
	pointed, claimed := person.Verdict != answer.Different, person.Verdict == answer.Match
	for _, member := range person.Members {
		isClaimed, isTarget := targets[t.Records[member.Record].Written.Ref()]
		pointed, claimed = pointed || isTarget, claimed || isClaimed
	}
	if !pointed {
		return
	}
	for _, member := range person.Members {
		targets[t.Records[member.Record].Written.Ref()] = claimed
	}
}

// pointsTo reports whether the form would make someone worth a review, if the values that differ were left out.
func pointsTo(scorer *score.Scorer, t *check.Trace, other *normalise.Identity) (pointed, claimed bool) {
	c := t.Comparer.Identities(&t.Applicant.Read, other)
	differs := func(field compare.Field) bool { return c[field].Level.Differs() }
	claimed = !differs(compare.FirstName) && !differs(compare.Company) &&
		(!differs(compare.LastName) || !differs(compare.BirthDate))
	if !claimed && !sharesAValue(&c) {
		return false, false
	}
	for field := range compare.Fields {
		if differs(field) {
			c[field] = compare.Finding{}
		}
	}
	return scorer.ReachesReview(scorer.Judge(&c, t.Comparer.Census.Records)), claimed
}

// sharesAValue passes over what a crowd shares, or a dormitory's applicants would count against each other.
func sharesAValue(c *compare.Comparison) bool {
	fields := [...]compare.Field{
		compare.TaxID, compare.Document, compare.BirthDate, compare.Address, compare.Phone, compare.Email,
	}
	return slices.ContainsFunc(fields[:], func(field compare.Field) bool {
		return c[field].Level.Agrees() && !c[field].Crowded
	})
}

// soundsOf returns each whole name on a form, as it sounds.
func soundsOf(form *normalise.Identity) (sounds []string) {
	for _, name := range form.Names {
		sounds = append(sounds, normalise.Sound(name.Given)+" "+normalise.Sound(strings.Join(name.Family, "")))
	}
	for _, company := range form.Companies {
		sounds = append(sounds, strings.Join(company.Words, ""))
	}
	return sounds
}
