package fraud

import (
	"cmp"
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/reason"
	"namesake/matching/record"
	"namesake/matching/risk"
)

// withoutFellows keeps one party of each application, since those who apply together may well share a contact.
// Of the applicant's own applications it keeps the applicant.
func (e *Evidence) withoutFellows(givers []*Application) []*Application {
	own := append([]*Application{e.This}, e.Own...)
	counted := map[string]bool{}
	for _, a := range own {
		counted[a.Joint] = true
	}
	return where(givers, func(a *Application) bool {
		if a.Joint == "" || slices.Contains(own, a) {
			return true
		}
		isFirst := !counted[a.Joint]
		counted[a.Joint] = true
		return isFirst
	})
}

// JudgeFellow compares the applicant with another party to the same application. It reports whether they are one
// person, and otherwise flags each ID number that both give.
func (e *Evidence) JudgeFellow(fellow *Application) (flags []answer.Flag, repeated bool) {
	form := e.This.Form
	c := e.Comparer.Identities(form, fellow.Form)
	isSameKind := compare.IsCompany(form) == compare.IsCompany(fellow.Form)
	if form.Equal(fellow.Form) || isSameKind && !risk.NamesAnother(&c) && e.verdict(&c) == answer.Match {
		return nil, true
	}
	name := reason.Typed(cmp.Or(record.Masked(fellow.Identity.Title()), "who has no name"))
	for number := range keys.SharedValues(form) {
		if !number.Kind.IsIDNumber() || !keys.Holds(fellow.Form, number) {
			continue
		}
		flag := answer.Flag{
			Code: risk.SharedDocument, Level: e.levelOfFellowsNumber(number, fellow), Confirmed: true,
			Reason: reason.Reason{reason.Say(reason.NumberOfParty, name, reason.Typed(number.Kind.Noun()))},
		}
		if number.Kind == keys.TaxID {
			flag.Code = risk.SharedTaxID
		}
		flags = append(flags, flag)
	}
	return flags, false
}

// levelOfFellowsNumber allows for a sole proprietor, a slip between relatives, and the applicant's own number.
func (e *Evidence) levelOfFellowsNumber(number keys.Key, fellow *Application) answer.Risk {
	form := e.This.Form
	switch {
	case number.Kind == keys.TaxID && mayBeProprietor(form, fellow.Form):
		return answer.Low
	case e.This.Standing.Owns(number), compare.Related(form, fellow.Form), risk.IsOwnBusiness(form, fellow.Form):
		return answer.Medium
	}
	return answer.High
}

// MayBeBy reports whether another application may be a fellow party's, though perhaps mistyped.
func (e *Evidence) MayBeBy(fellow, other *Application) bool {
	c := e.Comparer.Identities(fellow.Form, other.Form)
	return fellow.Form.Equal(other.Form) || !risk.NamesAnother(&c) && e.verdict(&c) != answer.Different
}
