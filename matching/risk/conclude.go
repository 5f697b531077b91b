package risk

import "namesake/matching/answer"

// Conclude orders an answer's flags, and sets its risk and next step from them and its verdict.
func Conclude(a *answer.Answer) {
	worstFirst(a.Flags)
	confirmed, possible := answer.None, answer.None
	for _, f := range a.Flags {
		if f.Confirmed && f.Level.Rank() > confirmed.Rank() {
			confirmed = f.Level
		}
		if f.Level.Rank() > possible.Rank() {
			possible = f.Level
		}
	}
	a.Risk = confirmed
	// Nothing that a fuller search might find is worse than a hold.
	if possible != confirmed || a.Verdict == answer.TooBroad && confirmed != answer.Hold {
		a.Risk = answer.Unknown
	}
	a.NextStep = nextStep(a, confirmed)
}

func nextStep(a *answer.Answer, confirmed answer.Risk) string {
	switch {
	case confirmed == answer.Hold:
		return "Hold the application until an investigator has cleared it."
	case confirmed == answer.High:
		return "Refer to an investigator before opening."
	case a.Verdict == answer.TooBroad:
		return "Too many people could fit. Add a full name, birth date, tax ID or address, and check again."
	case a.Risk == answer.Unknown || a.Verdict == answer.Review:
		return "Confirm whether the applicant is the person under review: ask for an ID, or add more details."
	case confirmed == answer.Medium:
		return "Ask the applicant about the flags, and verify their ID before opening."
	case confirmed == answer.Low:
		return "Confirm the flagged details with the applicant, then go on as usual."
	case a.Verdict == answer.NoFile:
		return "No record on file. Verify the applicant's ID as for any new customer."
	}
	return "Nothing on file stands in the way. Go on as usual."
}
