package risk

import (
	"math"
	"slices"

	"namesake/matching/answer"
	"namesake/matching/reason"
	"namesake/matching/record"
)

// flagsOfForm follow from the form and the watchlists, and so tell nothing of a file.
var flagsOfForm = []string{
	WatchlistHit, InvalidTaxID, Minor, UnlikelyAge, ZIPOutsideState, ExpiredDocument, DocumentMismatch, POBoxOnly,
}

// IsFrozen reports whether an answer shows nobody, because the applicant's file is or may be frozen.
func IsFrozen(a *answer.Answer) bool {
	isFreeze := func(f answer.Flag) bool { return f.Code == Freeze }
	return len(a.Candidates)+len(a.Parties) == 0 && slices.ContainsFunc(a.Flags, isFreeze)
}

// HideFrozen takes out of an answer all that comes from some frozen records. If they are the applicant's, nothing on
// file is left. If they are a look-alike's, the rest of the answer stands.
func HideFrozen(a *answer.Answer, frozen []record.Ref) {
	isFrozen := func(ref record.Ref) bool { return slices.Contains(frozen, ref) }
	isHidden := func(c answer.Candidate) bool { return len(c.Records) > 0 && isFrozen(c.Records[0].Ref()) }
	place := slices.IndexFunc(a.Flags, func(f answer.Flag) bool { return f.Code == Freeze })
	switch {
	case place >= 0 && (a.Flags[place].Confirmed || len(a.Candidates) == 0 || isHidden(a.Candidates[0])):
		hideAll(a, a.Flags[place].Confirmed)
	case slices.ContainsFunc(a.Candidates, isHidden):
		a.Flags, a.Candidates = flagsWithout(a.Flags, isFrozen), candidatesWithout(a.Candidates, isHidden)
	default:
		return
	}
	Conclude(a)
}

// hideAll gives the same answer whatever the file holds, and however well the form agrees with it.
func hideAll(a *answer.Answer, confirmed bool) {
	freeze := flag(Freeze, answer.Hold, nil, reason.Say(reason.Freeze))
	if !confirmed {
		freeze = doubted(freeze, reason.Say(reason.IfSamePerson))
	}
	ofForm := slices.DeleteFunc(slices.Clone(a.Flags), func(f answer.Flag) bool {
		return !slices.Contains(flagsOfForm, f.Code)
	})
	a.Gaps = slices.DeleteFunc(slices.Clone(a.Gaps), func(gap answer.Gap) bool {
		return gap.Code == answer.HistoryUnread || gap.Code == answer.VelocityIncomplete || gap.Code == answer.TooManyRecords
	})
	a.Verdict, a.Candidates, a.ClosedCase = answer.Review, []answer.Candidate{}, nil
	a.Flags = append([]answer.Flag{freeze}, ofForm...)
}

// flagsWithout drops what would hold only if the frozen person were the applicant. A sign that the applicant is using
// that person's number or contact stays, without their values.
func flagsWithout(flags []answer.Flag, isFrozen func(record.Ref) bool) []answer.Flag {
	shown := make([]answer.Flag, 0, len(flags))
	for _, f := range flags {
		if slices.ContainsFunc(f.Records, isFrozen) {
			f.Reason, f.Records = f.Reason.Withheld(), slices.DeleteFunc(slices.Clone(f.Records), isFrozen)
			if !f.Confirmed && len(f.Records) == 0 && f.Code != Freeze {
				continue
			}
		}
		shown = append(shown, f)
	}
	return shown
}

// candidatesWithout keeps a blank in place of someone under review, since the verdict rests on them.
func candidatesWithout(all []answer.Candidate, isHidden func(answer.Candidate) bool) []answer.Candidate {
	const steps = 10
	shown := make([]answer.Candidate, 0, len(all))
	for _, c := range all {
		switch {
		case !isHidden(c):
			shown = append(shown, c)
		case c.Verdict != answer.Different:
			shown = append(shown, answer.Candidate{
				Verdict: c.Verdict, Score: math.Floor(c.Score*steps) / steps, Unit: c.Unit, Withheld: true,
				Reason: reason.Reason{reason.Say(reason.Freeze)}, Fields: []answer.Field{}, Records: []answer.Record{},
			})
		}
	}
	return shown
}
