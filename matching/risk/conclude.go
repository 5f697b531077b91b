package risk

import (
	"slices"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/compare"
)

// ReferStep is the next step of an application that an investigator must see.
const ReferStep = "Refer to an investigator before opening."

// Conclude orders an answer's flags and gaps, and sets its risk and next step from them and its verdict.
// Call it again after any change to those.
func Conclude(a *answer.Answer) {
	worstFirst(a.Flags)
	settleGaps(a)
	addScripts(a)
	if a.IsCompany {
		for i := range a.Flags {
			a.Flags[i].Reason = a.Flags[i].Reason.OfCompany()
		}
	}
	confirmed, possible := answer.None, answer.None
	for _, f := range a.Flags {
		if f.Confirmed && f.Level.Rank() > confirmed.Rank() {
			confirmed = f.Level
		}
		if f.Level.Rank() > possible.Rank() {
			possible = f.Level
		}
	}
	unconfirmed := possible != confirmed
	a.Risk = confirmed
	if unconfirmed || mayHideWorse(a, confirmed) {
		a.Risk = answer.Unknown
	}
	a.NextStep = nextStep(a, confirmed, unconfirmed)
}

// ReviewMatters reports whether an answer's risk or next step could change, once it is known whether the people
// under review are the applicant.
func ReviewMatters(a *answer.Answer) bool {
	if len(a.Parties) > 0 {
		return slices.ContainsFunc(a.EachParty(), ReviewMatters)
	}
	if a.Verdict != answer.Review {
		return false
	}
	// If the applicant is not someone who has their number, then that number is another person's.
	holdsNumber := func(c answer.Candidate) bool {
		return c.Verdict == answer.Review && slices.ContainsFunc(c.Fields, func(f answer.Field) bool {
			isNumber := f.Field == compare.TaxID.String() || f.Field == compare.Document.String()
			return isNumber && f.Level == compare.Same.String()
		})
	}
	hasUnconfirmed := len(a.Flags) > 0 && !a.Flags[0].Confirmed
	return hasUnconfirmed || a.HasGap(answer.HistoryUnread) || slices.ContainsFunc(a.Candidates, holdsNumber)
}

// mayHideWorse reports whether someone who was not looked for, or not found, could be worse than the confirmed flags.
func mayHideWorse(a *answer.Answer, confirmed answer.Risk) bool {
	switch confirmed {
	case answer.Hold:
		return false
	case answer.High:
		return a.HasGap(answer.SearchIncomplete, answer.TooManyRecords)
	}
	return a.HasGap(answer.SearchIncomplete, answer.TooManyRecords, answer.NotUnderstood, answer.PartyNotChecked)
}

// nextStep says what stops the application, then what to do about each kind of gap, then what else to ask.
func nextStep(a *answer.Answer, confirmed answer.Risk, unconfirmed bool) string {
	steps, aboutDoubts, asks := gapSteps(a), stepsForDoubts(a.Flags), asksAt(confirmed, a.Flags)
	switch {
	case a.ClosedCase != nil:
		steps = slices.Insert(steps, 0, outcomeStep(a.ClosedCase.Outcome, len(steps) > 0))
	case IsWithheld(a):
		return "Hold the application. An investigator has been told, and can lift this hold today."
	case IsFrozen(a) && hasConfirmed(a.Flags, Freeze) && !hasConfirmed(a.Flags, WatchlistHit):
		steps = slices.Insert(steps, 0, "Hold the application. Check again once the applicant has lifted the freeze.")
	case confirmed == answer.Hold:
		steps = slices.Insert(steps, 0, "Hold the application until an investigator has cleared it.")
	case confirmed == answer.High:
		steps = slices.Insert(steps, 0, ReferStep)
	case a.Verdict == answer.TooBroad: // Its gap says it all.
	case unconfirmed && a.Verdict != answer.Review && len(aboutDoubts) > 0:
		steps = append(steps, aboutDoubts...)
	case unconfirmed || a.Verdict == answer.Review:
		steps = append(steps, "Confirm whether the applicant is the "+a.Noun()+" on file: "+
			"ask for an ID, or add more details.")
		steps = append(steps, aboutDoubts...)
	case confirmed == answer.Medium:
		steps = slices.Concat(steps, asks, []string{"Verify their ID before opening."}, aboutDoubts)
	case confirmed == answer.Low && len(steps) > 0:
		steps = append(steps, asks...)
	case confirmed == answer.Low && a.Verdict == answer.NoFile:
		steps = slices.Concat(asks, []string{"Verify their ID as for any new customer."})
	case confirmed == answer.Low:
		steps = slices.Concat(asks, []string{"Then continue with the application."})
	case len(steps) > 0: // With a gap, nothing reassuring may be added.
	case a.Verdict == answer.NoFile:
		return "Verify the applicant's ID as for any new customer."
	default:
		return "Nothing on file stands in the way. Continue with the application."
	}
	return strings.Join(steps, " ")
}

func outcomeStep(outcome answer.Outcome, hasGaps bool) string {
	switch {
	case outcome == answer.Confirmed:
		return "An investigator has confirmed the concern about this application. Follow your bank's policy."
	case outcome == answer.AskForID:
		return "An investigator has looked at this application, and asks that you get more ID before opening."
	case hasGaps:
		return "An investigator has cleared this application's flags."
	}
	return "An investigator has cleared this application. Continue with the application."
}
