package risk

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/words"
)

// doubtSteps say what to do about each doubt that leaves a flag unconfirmed, though its records are the applicant's.
var doubtSteps = [...]struct {
	doubt reason.Code
	step  string
}{
	{reason.CantBeTrue, "Have an investigator verify the record with its bank before opening. " +
		"Don't decline on a record that can't be true."},
	{reason.RecordsDisagree, "Have an investigator verify what is owed before opening. " +
		"Don't decline on a debt that the records disagree about."},
	{reason.NotTied, "Ask for a birth date or an ID if the form has none, " +
		"and have an investigator confirm that the record is the applicant's. Don't decline on a name and an address alone."},
	{reason.MayBeOld, "Have an investigator find out when the account was closed before opening. " +
		"Don't decline on a closure that may be too old to count."},
}

func stepsForDoubts(flags []answer.Flag) (steps []string) {
	for _, known := range doubtSteps {
		if slices.ContainsFunc(flags, func(f answer.Flag) bool { return says(f.Reason, known.doubt) }) {
			steps = append(steps, known.step)
		}
	}
	return steps
}

func says(why reason.Reason, code reason.Code) bool {
	return slices.ContainsFunc(why, func(p reason.Phrase) bool { return p.Code == code })
}

// doubted returns a flag unconfirmed, with the first doubt of each kind added to its reason.
func doubted(f answer.Flag, doubts ...reason.Phrase) answer.Flag {
	f.Confirmed = false
	for _, doubt := range doubts {
		if !says(f.Reason, doubt.Code) {
			f.Reason = append(f.Reason, doubt)
		}
	}
	return f
}

func cantBeTrue(facts normalise.Impossible) reason.Phrase {
	return reason.Say(reason.CantBeTrue, reason.OnFile(words.List(facts.Clauses())))
}

func recordsDisagree(about string) reason.Phrase {
	return reason.Say(reason.RecordsDisagree, reason.OnFile(about))
}
