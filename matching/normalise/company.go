package normalise

import (
	"cmp"
	"slices"
	"strings"
)

// Company is a company's name, apart from its legal form.
type Company struct {
	// Words has initials joined ("K-T-R" is ktr), abbreviations spelled one way, and no "the" or "and".
	Words []string
	// Form is the usual short spelling, such as llc or inc.
	Form string
	// State is the postal code in a tag such as /DE/, which tells companies of one name apart.
	State string
	// Acronym says that the name was given beside the words that it stands for.
	Acronym bool
}

// maxCompanyWords bounds the words of a company's name that are kept.
const maxCompanyWords = 16

// IsLegalForm says whether a normalized word, wherever it stands in a name, is a legal form such as ltd.
func IsLegalForm(word string) bool { return loadLexicon()[word].is(legalForm) }

// appendCompanies adds a company's name, any that follows "dba", and any acronym that is given beside one.
func (r *reader) appendCompanies(companies []Company, written string) []Company {
	var buffer wordBuffer
	words := r.scan(strings.ReplaceAll(clip(written), `\`, "/"), &buffer)
	if r.saysNothing(words) {
		return companies
	}
	for len(words) > 0 && len(companies) < maxValues {
		var one []word
		one, words, _ = r.cutAlias(words)
		name, acronym := r.cutAcronym(one)
		companies = appendCompany(companies, r.company(name))
		if acronym != "" {
			companies = appendCompany(companies, Company{Words: []string{acronym}, Acronym: true})
		}
	}
	return companies
}

func appendCompany(companies []Company, company Company) []Company {
	isSame := func(c Company) bool { return slices.Equal(c.Words, company.Words) }
	if len(companies) == maxValues || slices.ContainsFunc(companies, isSame) {
		return companies
	}
	return append(companies, company)
}

func (r *reader) company(words []word) Company {
	var company Company
	isFiller := func(w word) bool { return w.is(companyFiller) }
	if slices.ContainsFunc(words, func(w word) bool { return !isFiller(w) }) {
		words = slices.DeleteFunc(words, isFiller)
	}
	words = r.cutTags(words, &company)
	// Forms go first, so that "R D I S.A." is not run together, and again in case they were spaced or abbreviated.
	words = r.cutForms(words, &company)
	words = r.spellOut(r.joinInitials(words))
	words = r.cutTags(r.cutForms(words, &company), &company)
	words = r.cutDamagedForm(words, &company)
	if form, n := r.opening(words[:len(words)-1], legalForm); r.terms[form.as(legalForm)].is(leadingLegalForm) {
		company.Form, words = cmp.Or(company.Form, form.as(legalForm)), words[n:]
	}
	company.Words = r.texts(words[:min(len(words), maxCompanyWords)])
	return company
}

// formsOrWords are a part of the name where another form follows: Fern Spa LLC, Holt NV LLC.
var formsOrWords = []string{"spa", "ca", "nv", "pa", "sc"}

// cutForms drops the legal forms that end a name, and notes the last. It always leaves a word.
func (r *reader) cutForms(words []word, company *Company) []word {
	for {
		form, n := r.closing(words[1:], legalForm)
		if n == 0 || company.Form != "" && slices.Contains(formsOrWords, form.as(legalForm)) {
			return words
		}
		// The last letters of U.S.A. or U S A are no form, and nor is the state in Holt of PA.
		first, before := words[len(words)-n], words[len(words)-n-1]
		setApart := first.has(afterSpace|afterComma) && words[len(words)-1].has(afterDot)
		afterInitial := len(before.text) == 1 && before.has(hasLetter)
		if len(first.text) == 1 && afterInitial && !setApart || before.text == "of" {
			return words
		}
		company.Form, words = cmp.Or(company.Form, form.as(legalForm)), words[:len(words)-n]
	}
}

// cutDamagedForm drops a legal form that is run on to the name, cut short or mistyped: BUNGELTD, Holt Corporat.
func (r *reader) cutDamagedForm(words []word, company *Company) []word {
	const shortestStem, shortestForm = 4, 5
	last := &words[len(words)-1]
	if last.term != nil {
		return words
	}
	for _, form := range [...]string{"ltd", "llc", "inc", "gmbh"} {
		if stem, found := strings.CutSuffix(last.text, form); found && len(stem) >= shortestStem {
			company.Form = cmp.Or(company.Form, form)
			*last = word{stem, r.terms[stem], last.marks}
			return r.spellOut(words)
		}
	}
	if company.Form != "" || len(words) == 1 || len(last.text) < shortestForm || last.text == "corporate" {
		return words
	}
	for _, form := range [...]string{"incorporated", "corporation", "company", "limited"} {
		if strings.HasPrefix(form, last.text) && last.text != "limit" || isSlipOf(last.text, form) {
			company.Form = r.terms[form].as(legalForm)
			return words[:len(words)-1]
		}
	}
	return words
}

// joinInitials makes one word of K-T-R, of L.L.C. and of AT&T.
func (r *reader) joinInitials(words []word) []word {
	joined := words[:0]
	for start := 0; start < len(words); {
		end := start + 1
		for end < len(words) && continuesInitials(words[end-1], words[end]) {
			end++
		}
		w := words[start]
		if end > start+1 {
			w.text = r.join(words[start:end])
			w.term = r.terms[w.text]
		}
		joined = append(joined, w)
		start = end
	}
	return joined
}

func continuesInitials(last, next word) bool {
	if next.tiedBy(afterAmpersand) {
		return len(last.text) <= 2 && len(next.text) <= 2
	}
	return len(last.text) == 1 && len(next.text) == 1 && !next.has(afterComma)
}
