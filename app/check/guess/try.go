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

	"namesake/app/casework/recall"
	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/score"
)

// Try is the values that one check typed, and whom it tried them against.
type Try struct {
	User    string
	At      time.Time
	Values  []Value
	Targets []Target
}

// Target is a record, another bank's application, or the name on the form or a part of it.
type Target struct {
	ID  string
	Aim Aim
}

// Aim is how squarely a form points to a target.
type Aim int

// The aims, of which those at a person go from the weakest. Stores keep these numbers.
const (
	// Missed is no target.
	Missed Aim = 0
	// Namesake forms have only a common name to point with.
	Namesake Aim = 1
	// Household forms are in another name, and share a value such as the phone.
	Household Aim = 2
	// Claimed forms are in this person's name.
	Claimed Aim = 3
	// Partial forms have one word of a name and the month of birth in common. Only their tax IDs are counted.
	Partial Aim = 4
)

// Some 300 Americans have a name this common, so a large bank meets several of them on one day only by rare chance.
const rareName = 1e-6

func recordID(ref record.Ref) string { return "record/" + ref.Source + "\x00" + ref.ID }

// TryOf returns what a finished check tried, given the applications that were found for it at other banks.
// It takes out of the answer the look-alikes that are not targets, since nothing limits what they would reveal.
func TryOf(scorer *score.Scorer, t *identify.Trace, elsewhere []*recall.Application) *Try {
	try := &Try{Values: valuesOf(&t.Applicant.Read)}
	records := recordTargets(scorer, t)
	t.Answer.Candidates = slices.DeleteFunc(t.Answer.Candidates, func(c answer.Candidate) bool {
		return records[c.Records[0].Ref()] == Missed
	})
	addFlagged(records, t.Answer.Flags)
	for ref, aim := range records {
		try.Targets = append(try.Targets, Target{recordID(ref), aim})
	}
	for _, application := range elsewhere {
		if aim := aimOf(scorer, t, t.Comparer.Identities(&t.Applicant.Read, application.Form)); aim != Missed {
			try.Targets = append(try.Targets, Target{"application/" + application.Inquiry, aim})
		}
	}
	// The name itself counts the tries that find nobody until they are right.
	for _, name := range soundsOf(&t.Applicant.Read) {
		try.Targets = append(try.Targets, Target{"name/" + name, Namesake})
	}
	for _, part := range partsOf(&t.Applicant.Read) {
		try.Targets = append(try.Targets, Target{"part/" + part, Partial})
	}
	slices.SortFunc(try.Targets, func(a, b Target) int { return strings.Compare(a.ID, b.ID) })
	try.Targets = slices.Compact(try.Targets)
	return try
}

// addFlagged adds the records of someone whom the form is said to resemble. That flag is an answer about their tax ID,
// however little else points to them.
func addFlagged(targets map[record.Ref]Aim, flags []answer.Flag) {
	for _, flag := range flags {
		if flag.Code == risk.AlteredIdentity {
			for _, ref := range flag.Records {
				targets[ref] = Claimed
			}
		}
	}
}

// recordTargets returns the records that the form points to, with the rest of their people's.
func recordTargets(scorer *score.Scorer, t *identify.Trace) map[record.Ref]Aim {
	targets := map[record.Ref]Aim{}
	for i := range t.Found {
		reading := t.Found[i].Entry
		if reading == nil {
			continue
		}
		if aim := aimOf(scorer, t, reading.ComparedWith(&t.Applicant.Read, &t.Comparer)); aim != Missed {
			targets[reading.Written.Ref()] = aim
		}
	}
	for i := range t.People {
		addPerson(targets, t, &t.People[i])
	}
	return targets
}

func addPerson(targets map[record.Ref]Aim, t *identify.Trace, person *group.Person) {
	aim := Missed
	if person.Verdict != answer.Different {
		aim = Namesake
	}
	for _, member := range person.Members {
		aim = max(aim, targets[t.Records[member.Record].Written.Ref()])
	}
	if aim == Missed {
		return
	}
	for _, member := range person.Members {
		targets[t.Records[member.Record].Written.Ref()] = aim
	}
}

// aimOf is Missed unless the form would make someone worth a review, if the values that differ were left out.
func aimOf(scorer *score.Scorer, t *identify.Trace, c compare.Comparison) Aim {
	differs := func(field compare.Field) bool { return c[field].Level.Differs() }
	inAnotherName := differs(compare.FirstName) || differs(compare.Company) ||
		differs(compare.LastName) && differs(compare.BirthDate)
	address := c[compare.Address].Level
	var aim Aim
	switch shares := sharesAValue(&c); {
	case inAnotherName && !shares:
		return Missed
	case inAnotherName:
		aim = Household
	case shares || address == compare.SameStreet || address == compare.SameZIP || hasRareName(&c):
		aim = Claimed
	default:
		aim = Namesake
	}
	for field := range compare.Fields {
		if differs(field) {
			c[field] = compare.Finding{}
		}
	}
	if !scorer.ReachesReview(scorer.Judge(&c, t.Comparer.Census.Records)) {
		return Missed
	}
	return aim
}

func hasRareName(c *compare.Comparison) bool {
	const initialShare = 0.1 // of the commonest initial, J
	first, last := c[compare.FirstName].Share, c[compare.LastName].Share
	if c[compare.FirstName].Level == compare.Initial {
		first = initialShare
	}
	return c[compare.Company].Level.Agrees() || first > 0 && last > 0 && first*last < rareName
}

// sharesAValue passes over what a crowd shares, or a dormitory's applicants would count against each other.
func sharesAValue(c *compare.Comparison) bool {
	return slices.ContainsFunc(compare.Supporting, func(field compare.Field) bool {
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

// partsOf pairs a form's first name, and its surname, with its month of birth. One such pair is enough to ask whether a
// tax ID is near that of someone with a bad history, and a wrong guess finds nobody to be counted against.
func partsOf(form *normalise.Identity) (parts []string) {
	if !form.Born.Known() || form.TaxID.Digits == "" {
		return nil
	}
	month := form.Born.Time().Format("2006-01 ")
	for _, name := range form.Names {
		for _, word := range append([]string{name.Given}, name.Family...) {
			if len(word) > 1 {
				parts = append(parts, month+normalise.Sound(word))
			}
		}
	}
	return parts
}
