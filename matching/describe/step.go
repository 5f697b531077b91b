package describe

import (
	"slices"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/risk"
	"namesake/matching/words"
)

// NextStep is an answer's next step for people to read. It asks for no referral that has been made already.
func NextStep(a *answer.Answer) string {
	const wait = "Don't open the account yet."
	step := a.NextStep
	if a.CaseID != "" && a.ClosedCase == nil {
		before, after, refers := strings.Cut(step, risk.ReferStep)
		switch {
		case refers:
			step = before + wait + strings.ReplaceAll(after, " "+risk.ReferStep, "")
		case a.Risk == answer.Medium || a.Risk == answer.Unknown:
			step = words.JoinWith(" ", wait, step)
		}
	}
	if mayBeStolen(a) {
		step += " The details match " + found(a) + " on file. Check a photo ID to see who is applying."
	}
	return step
}

// signsOfTheft are the flags that a thief raises by giving a real person's details.
var signsOfTheft = []string{
	risk.Impostor, risk.Deceased, risk.FraudAlert, risk.FraudLinkedContact, risk.CrowdedContact, risk.NewContacts,
	fraud.SharedContact, fraud.ConfirmedFraud,
}

// mayBeStolen reports whether a flag suggests that the applicant is not the person whose details they gave.
func mayBeStolen(a *answer.Answer) bool {
	suggests := func(f answer.Flag) bool {
		if f.Code == fraud.IdentityMisused { // Below high, the form has the victim's own contacts.
			return f.Level.Rank() >= answer.High.Rank()
		}
		return f.Level.Rank() >= answer.Medium.Rank() && slices.Contains(signsOfTheft, f.Code)
	}
	isOnePerson := len(a.Parties) == 0 && !a.IsCompany
	// Nothing is asked once an investigator has settled the flags, or of a customer who has not applied.
	isAsked := slices.ContainsFunc(a.Flags, func(f answer.Flag) bool { return f.Ask != "" })
	return a.Verdict == answer.Match && isOnePerson && isAsked && slices.ContainsFunc(a.Flags, suggests)
}
