package risk

import (
	"slices"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/words"
)

// OfParties returns the one answer of an application, from those of its parties, which have their names and roles.
// It is as bad as the worst of them, and is not clear while any of them has a gap or could not be checked.
func OfParties(parties []answer.Answer) answer.Answer {
	worst := &parties[answer.WorstParty(parties)]
	whole := answer.Answer{
		Parties: parties, ApplicationID: worst.ApplicationID, Error: worst.Error,
		Flags: []answer.Flag{}, Candidates: []answer.Candidate{},
	}
	names := make([]string, len(parties))
	for i := range parties {
		names[i] = parties[i].Name
	}
	whole.Name = answer.PartyNames(names)
	if whole.Error != "" { // Nobody was checked.
		return whole
	}
	whole.Verdict, whole.Risk, whole.InquiryID, whole.Rules = worst.Verdict, worst.Risk, worst.InquiryID, worst.Rules
	whole.CaseID, whole.ClosedCase, whole.Gaps = worst.CaseID, worst.ClosedCase, []answer.Gap{}
	whole.Watchlist = answer.Screening{Status: answer.NoHit, Lists: worst.Watchlist.Lists}
	for i := range parties {
		addParty(&whole, &parties[i])
	}
	worstFirst(whole.Flags)
	orderGaps(&whole, whole.Gaps)
	if mayHideWorse(&whole, whole.Risk) {
		whole.Risk = answer.Unknown
	}
	whole.NextStep = nextStepOfParties(&whole, &parties[answer.LeadParty(parties)])
	for _, party := range whole.EachParty() {
		if party.AllClear() && !whole.AllClear() && !whole.WasCleared() { // Nobody may be told to go on.
			party.NextStep = "Nothing is flagged for this party, but another is not clear. Follow the application's next step."
		}
	}
	return whole
}

func addParty(whole, party *answer.Answer) {
	gaps := party.Gaps
	if party.Error != "" {
		gaps = []answer.Gap{{Code: answer.PartyNotChecked, Reason: "A party could not be checked."}}
	}
	for _, gap := range gaps {
		if !slices.Contains(whole.Gaps, gap) {
			whole.Gaps = append(whole.Gaps, gap)
		}
	}
	whole.Flags = append(whole.Flags, party.Flags...)
	if party.CaseID != "" && !IsWithheld(party) { // whose case is about the officer
		whole.CaseID = party.CaseID
	}
	screening := &whole.Watchlist
	screening.Hits = append(screening.Hits, party.Watchlist.Hits...)
	switch status := party.Watchlist.Status; {
	case status == answer.HasHits:
		screening.Status = status
	case status != answer.NoHit && screening.Status == answer.NoHit:
		screening.Status = answer.NotScreened
	}
	if party.Timings.Total > whole.Timings.Total { // They are checked side by side.
		whole.Timings = party.Timings
	}
}

// nextStepOfParties gives the leading party's next step, and says briefly what the others need.
func nextStepOfParties(whole, lead *answer.Answer) string {
	var unchecked []string
	var others []*answer.Answer
	for _, party := range whole.EachParty() {
		switch {
		case party.Error != "":
			unchecked = append(unchecked, party.Who())
		case party != lead && needsOwnStep(party, lead):
			others = append(others, party)
		}
	}
	var steps []string
	switch {
	case whole.AllClear():
		return clearStepOfParties(whole)
	case len(unchecked) > 0 && (lead.AllClear() || lead.WasCleared()): // Nothing reassuring may be said.
	case lead.ClosedCase != nil && !slices.ContainsFunc(whole.Parties, hasGaps):
		return lead.NextStep
	case lead.ClosedCase != nil:
		steps = append([]string{outcomeStep(lead.ClosedCase.Outcome, true)}, gapSteps(whole)...)
	case isSharedByAll(whole, lead):
		steps = append(steps, "For every party: "+lead.NextStep)
		others = nil
	default:
		steps = append(steps, "For "+lead.Who()+": "+lead.NextStep)
	}
	if len(unchecked) > 0 {
		steps = append(steps, words.Capital(words.List(unchecked))+" could not be checked.",
			"Correct their details and check again.")
	}
	return strings.Join(append(steps, briefSteps(others)...), " ")
}

// briefNeeds say in a few words what a party needs. The first that fits is theirs.
var briefNeeds = [...]struct {
	step string
	fits func(*answer.Answer) bool
}{
	{"resolve the hold on", func(a *answer.Answer) bool { return a.Risk == answer.Hold }},
	{"follow up the flags on", func(a *answer.Answer) bool {
		return slices.ContainsFunc(a.Flags, func(f answer.Flag) bool { return f.Level.Rank() > answer.Low.Rank() })
	}},
	{"confirm the identity of", func(a *answer.Answer) bool { return a.Verdict == answer.Review }},
	{"complete the check of", func(a *answer.Answer) bool { return len(a.Gaps) > 0 }},
	{"confirm the details of", func(*answer.Answer) bool { return true }},
}

func briefSteps(parties []*answer.Answer) (steps []string) {
	for _, need := range briefNeeds {
		var names []string
		for _, party := range parties {
			if need.fits(party) {
				names = append(names, party.Who())
			}
		}
		if parties = slices.DeleteFunc(parties, need.fits); len(names) > 0 {
			steps = append(steps, "Also "+need.step+" "+words.List(names)+".")
		}
	}
	return steps
}

func hasGaps(a answer.Answer) bool { return len(a.Gaps) > 0 || a.Error != "" }

// needsOwnStep passes over a gap that the leading party's step speaks of, and that lies in the store.
func needsOwnStep(party, lead *answer.Answer) bool {
	isOwn := func(gap answer.Gap) bool {
		ofStore := isCaveat(gap.Code) || gap.Code == answer.NoWatchlist
		return !ofStore || !lead.HasGap(gap.Code)
	}
	return party.Risk != answer.None || party.Verdict == answer.Review || slices.ContainsFunc(party.Gaps, isOwn)
}

func isSharedByAll(whole, lead *answer.Answer) bool {
	return !slices.ContainsFunc(whole.Parties, func(party answer.Answer) bool { return party.NextStep != lead.NextStep })
}

func clearStepOfParties(whole *answer.Answer) string {
	var newcomers []string
	for _, party := range whole.EachParty() {
		if party.Verdict == answer.NoFile {
			newcomers = append(newcomers, party.Name)
		}
	}
	const nothing = "Nothing on file stands in the way of any party. "
	if len(newcomers) == 0 {
		return nothing + "Continue with the application."
	}
	return nothing + "Verify the ID of " + words.List(newcomers) + " as for any new customer."
}
