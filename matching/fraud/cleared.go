package fraud

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/reason"
	"namesake/matching/record"
	"namesake/matching/risk"
)

// These flags are suspicions, which an investigator can lay to rest. The others state facts, which each bank must
// weigh.
var suspicions = []string{
	risk.SharedTaxID, risk.SharedDocument, risk.MultipleTaxIDs, risk.FraudLinkedContact, risk.AlteredIdentity,
}

// Suspicions returns the flags of an answer that clearing it settles for the applicant's later applications too.
func Suspicions(a *answer.Answer) (flags []answer.Flag) {
	for _, flag := range a.Flags {
		if flag.Level.Rank() >= answer.High.Rank() && len(flag.Records) > 0 && slices.Contains(suspicions, flag.Code) {
			flags = append(flags, answer.Flag{Code: flag.Code, Level: flag.Level, Records: flag.Records})
		}
	}
	return flags
}

// Soften lowers to medium the flags from the records that the evidence explains. It changes no flag in place, and
// reports whether it lowered any.
func (e *Evidence) Soften(flags []answer.Flag) (_ []answer.Flag, lowered bool) {
	for i := range flags {
		if flags[i].Level.Rank() < answer.High.Rank() {
			continue
		}
		if why, found := e.explanationOf(&flags[i]); found {
			flags, lowered = slices.Clone(flags), true
			flags[i].Level, flags[i].Reason = answer.Medium, append(slices.Clip(flags[i].Reason), why)
		}
	}
	return flags, lowered
}

func (e *Evidence) explanationOf(flag *answer.Flag) (_ reason.Phrase, found bool) {
	for _, f := range e.Findings {
		isRecent := e.isWithin(e.limits().IDNumberDays, &f.Application)
		holdsHere := !f.IsLocal || f.BankKey() == e.This.BankKey()
		if isRecent && holdsHere && slices.ContainsFunc(f.Suspicions, covers(flag)) && e.givesNothingNew(f) {
			return reason.Say(reason.ClearedBefore, dayOf(&f.Application)), true
		}
	}
	if flag.Code != risk.MultipleTaxIDs || len(e.OtherTaxIDs) != 1 {
		return reason.Phrase{}, false
	}
	// The spouse whose number a clerk put on the record may have no file, and yet have applied.
	isHousemates := func(a *Application) bool { return e.isSomeoneElses(a) && compare.ShareHome(e.This.Form, a.Form) }
	users := e.holding(e.OtherTaxIDs[0], e.limits().IDNumberDays, e.Others)
	return reason.Say(reason.HousematesTaxID), slices.ContainsFunc(users, isHousemates)
}

// covers reports whether a cleared flag is the same as another, which rests on no more records.
func covers(flag *answer.Flag) func(answer.Flag) bool {
	return func(cleared answer.Flag) bool {
		isNew := func(ref record.Ref) bool { return !slices.Contains(cleared.Records, ref) }
		return cleared.Code == flag.Code && cleared.Level.Rank() >= flag.Level.Rank() && len(flag.Records) > 0 &&
			!slices.ContainsFunc(flag.Records, isNew)
	}
}

// givesNothingNew reports whether the form is a cleared applicant's, with no number or contact that theirs lacked.
func (e *Evidence) givesNothingNew(f *Finding) bool {
	for value := range keys.SharedValues(e.This.Form) {
		if value.Kind != keys.Address && !keys.Holds(f.Form, value) {
			return false
		}
	}
	c := e.Comparer.Identities(e.This.Form, f.Form)
	return !risk.NamesAnother(&c) && e.verdict(&c) == answer.Match && e.sharesContactOrHome(&f.Application)
}
