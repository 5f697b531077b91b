package normalise

import (
	"cmp"
	"slices"
	"strings"

	"namesake/matching/record"
)

// A check looks for one person or one company. These find the forms that name more.

const (
	causeSeveralPeople  = "has more than one person in it, and only one was looked for"
	causeMayBeSeveral   = "seems to have more than one person in it"
	causeAnotherParty   = "has more than one person or company in it"
	causePersonAndTrade = "has a business beside it, and the two were not looked for separately"
)

// otherPartyInName returns the cause of a doubt about a person's name, or a part of it, or "".
func (f *form) otherPartyInName(column string, value typed) string {
	words, alias, trading := f.cutAlias(value.words)
	switch {
	case trading:
		return causePersonAndTrade
	case f.read.Others != nil && len(f.read.Others.Names) > 0 && f.mayBeTitle(value.words):
		return causeSeveralPeople
	case f.hasCapacity(column, words):
		return "mentions a trust, an estate or another holder, which was not looked for"
	case strings.ContainsAny(value.text, `&+\`), f.joinsPeople(words), f.joinsPeople(alias), f.runsOn(words):
		return causeMayBeSeveral
	case strings.Contains(value.text, "\t") && len(spelledNames(words)) > 3: // two cells of a spreadsheet
		return causeMayBeSeveral
	}
	return ""
}

// hasCapacity is true of "Ann Lee TTEE", "Ann Lee JTWROS" and "Estate of Ann Lee".
func (f *form) hasCapacity(column string, words []word) bool {
	nameWords := 1
	if column == "name" {
		nameWords = 2
	}
	for i, w := range words {
		t, n := f.opening(words[i:], capacity|agent|familyTrust|estate)
		ownAccount := w.text == "ira" || w.text == "roth" || w.text == "sole"
		if n > 0 && !ownAccount && (i >= nameWords || t.is(familyTrust|estate)) {
			return true
		}
	}
	return false
}

// joinsPeople finds a word or a mark between two people that the reader took for part of one name.
func (f *form) joinsPeople(words []word) bool {
	if f.saysNothing(words) {
		return false
	}
	for i := 1; i < len(words); i++ {
		w, before, after := words[i], words[:i], words[i:]
		switch {
		case w.text == "and", w.text == "with", w.text == "et" && len(after) > 1:
			return true
		case w.has(afterSlash) && !f.areSuffixes(after):
			return true
		case w.text == "y" && w.has(hasLower) && len(after) > 2 && f.isMostlyGiven(after[1]):
			return true // but not Ortega y Gasset
		case w.has(afterHyphen) && w.has(afterSpace) && len(spelledNames(before)) > 1 && len(spelledNames(after)) > 1:
			return true
		}
	}
	clauses := f.nameClauses(words)
	return len(clauses) == 2 && !f.isSurnameFirst(clauses[0], clauses[1])
}

// isSurnameFirst tells "Garcia Lopez, Maria Elena" from "John Smith, Mary Jones". Where the tables know none of
// the names, two words on each side of a comma are taken for two people.
func (f *form) isSurnameFirst(before, after []word) bool {
	switch {
	case len(before) == 1:
		return true
	case f.isMostlyGiven(before[0]):
		return false
	case len(after) == 1:
		return true
	}
	last := after[len(after)-1]
	return !f.isMostlySurname(last) && (f.isMostlySurname(before[0]) || f.book.IsGiven(last.text))
}

// runsOn finds a first name after a whole name, as when a line break was lost: John Smith Mary Jones.
func (f *form) runsOn(words []word) bool {
	if clauseLength(words) < len(words) {
		return false
	}
	spelled := spelledNames(words)
	for i := 2; i+1 < len(spelled); i++ {
		repeatsSurname := spelled[i-1].text == spelled[len(spelled)-1].text && f.isMostlyGiven(spelled[i])
		if repeatsSurname || f.isMostlyGiven(spelled[i]) && !f.book.IsGiven(spelled[i-1].text) {
			return true
		}
	}
	return false
}

// A name counts as mostly of one kind when it is this many times as common in that use as in the other.
const mostly = 10

func (f *form) isMostlyGiven(w word) bool {
	return f.book.GivenShare(w.text) > mostly*f.book.FamilyShare(w.text)
}

func (f *form) isMostlySurname(w word) bool {
	return f.book.FamilyShare(w.text) > mostly*f.book.GivenShare(w.text)
}

// examineCompany looks at a company's name, whichever column it is in.
func (f *form) examineCompany(column, text string) {
	f.examineValue(column, text, func(value typed) string {
		if f.saysNothing(value.words) {
			return causePlaceholder
		}
		if cause := cmp.Or(f.misplaced(value, anyShape), f.lettersFault(value)); cause != "" {
			return cause
		}
		if f.companyNamesAnother(value.words) {
			f.doubt(OtherParty, column, causeAnotherParty)
		}
		switch {
		case slices.ContainsFunc(f.read.Companies, func(c Company) bool { return len(c.Words) == maxCompanyWords }):
			return "has too many words for one name"
		case !f.mayBePerson(value.words):
		case f.startsAsPerson(value.words):
			return "looks like a person's, and has no legal form or EIN to show that it is a company's"
		default:
			f.doubt(Partial, column, "has no legal form or EIN to show that it is not a person's")
		}
		return ""
	})
}

// companyNamesAnother is true of "Acme LLC c/o Ann Lee", "Acme LLC and Birch Inc", "Ann Lee, Acme LLC" and
// "Ann Lee dba Acme", and not of "John Wiley & Sons, Inc." or "Acme Inc /DE/".
func (f *form) companyNamesAnother(words []word) bool {
	realEstate := slices.ContainsFunc(words, func(w word) bool { return w.text == "real" })
	if f.read.Others != nil && len(f.read.Others.Names) > 0 && !realEstate {
		return true
	}
	for i := 1; i < len(words); i++ {
		before, after := words[:i], words[i:]
		if t, _ := f.opening(after, alsoKnownAs|tradingAs); t != nil && i+1 < len(words) && len(f.read.Companies) > 1 {
			return t.is(tradingAs)
		}
		afterCompany := before[i-1].is(companyOnlyForm) && i > 1
		divided := after[0].has(afterComma|afterSlash|afterAmpersand) || after[0].is(conjunction|relation) ||
			after[0].has(afterHyphen) && after[0].has(afterSpace)
		afterPerson := len(before) <= 3 && len(spelledNames(before)) == 2 && f.isMostlyGiven(before[0])
		switch own := ownWords(after); {
		case afterCompany && (len(own) > 1 && (divided || f.isMostlyGiven(own[0])) || len(own) > 0 && endsInForm(after)):
			return true
		case afterPerson && divided && len(own) > 0 && !f.isMostlySurname(own[0]):
			return true
		}
	}
	return false
}

func endsInForm(words []word) bool { return words[len(words)-1].is(companyOnlyForm) }

// ownWords leaves out of a company's name the words that many have.
func ownWords(words []word) []word {
	const common = legalForm | companySign | companySignOrName | companyWord | companyFiller |
		conjunction | relation | state
	return slices.DeleteFunc(slices.Clone(words), func(w word) bool { return len(w.text) == 1 || w.is(common) })
}

// mayBePerson says whether what was typed as a company has the length of a person's name, and nothing of a company's.
func (f *form) mayBePerson(words []word) bool {
	const mostWords = 3
	const signs = legalForm | companySign | companySignOrName | companyWord
	_, formLength := f.closing(words, legalForm)
	if f.read.TaxID.Kind == EIN || formLength > 0 || indexOf(words, signs) >= 0 || anyHas(words, hasDigit) {
		return false
	}
	spelled := spelledNames(words)
	joint := indexOf(words, conjunction) > 0 || anyHas(words, afterAmpersand)
	return len(spelled) > 1 && (len(spelled) <= mostWords && !joint || f.startsAsPerson(words))
}

// startsAsPerson says whether a name of two or more words has a first name in its place, or a birth date beside it.
func (f *form) startsAsPerson(words []word) bool {
	spelled := spelledNames(words)
	surnameFirst := spelled[1].has(afterComma) && f.isMostlyGiven(spelled[1])
	return f.read.Born.Known() || f.isMostlyGiven(spelled[0]) || surnameFirst
}

// examineParties looks for parties that only the boxes together show.
func (f *form) examineParties(written *record.Identity) {
	people := slices.DeleteFunc(slices.Clone(f.read.Names), func(n Name) bool { return n.Bracketed })
	companies := f.read.Companies
	kind := f.read.TaxID.Kind
	isSomeoneElse := func(n Name) bool { return !f.mayBeOnePerson(people[0], n) }
	switch {
	case len(people) > 0 && len(companies) > 0:
		f.doubt(OtherParty, "name", causePersonAndTrade)
	case len(people) > 0 && kind == EIN:
		f.doubt(OtherParty, "tax_id", "is a company's EIN, but the name was looked for as a person's")
	case len(companies) > 0 && (kind == SSN || kind == ITIN):
		f.doubt(OtherParty, "tax_id", "is a person's, but only a company's name was looked for")
	case len(people) == 1 && f.mayBeCompany(people[0]) && len(f.read.AsCompanies()) == 0:
		f.doubt(Unread, "name", "looks like a company's, but was looked for as a person's")
	case len(written.Names) > 1 && slices.ContainsFunc(people, isSomeoneElse):
		f.doubt(OtherParty, "name", "is given more than once with different first names, which may be different people")
	}
}

// mayBeCompany is true of "Robeline Methodist Church", and not of "Ann Church".
func (f *form) mayBeCompany(n Name) bool {
	hasSign := func(part string) bool { return f.terms[part].is(companySign | companySignOrName) }
	return f.read.Others != nil && len(f.read.Others.Companies) > 0 && len(n.Given) > 1 && !f.book.IsGiven(n.Given) &&
		(slices.ContainsFunc(n.Middle, hasSign) || slices.ContainsFunc(n.Family, hasSign))
}

// mayBeOnePerson says whether two names could be a name and its alias, and not two holders of an account.
func (f *form) mayBeOnePerson(one, other Name) bool {
	has := func(n Name, part string) bool {
		return slices.Contains(n.Middle, part) || slices.Contains(n.Family, part)
	}
	return one.Romanised || other.Romanised || one.Given == "" || other.Given == "" ||
		f.areOneGivenName(one.Given, other.Given) || has(one, other.Given) || has(other, one.Given)
}
