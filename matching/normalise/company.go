package normalise

import (
	"cmp"
	"slices"
)

// maxCompanyWords bounds the words of a company's name that are kept.
const maxCompanyWords = 16

// IsLegalForm says whether a normalized word, wherever it stands in a name, is a legal form such as ltd.
func IsLegalForm(word string) bool { return loadLexicon()[word].is(legalForm) }

// appendCompanies adds a company's name, and any that follows "dba".
func (r *reader) appendCompanies(companies []Company, written string) []Company {
	var buffer wordBuffer
	words := r.scan(written, &buffer)
	if r.saysNothing(words) {
		return companies
	}
	for len(words) > 0 && len(companies) < maxValues {
		var one []word
		one, words, _ = r.cutAlias(words)
		companies = appendCompany(companies, r.company(one))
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
	isFiller := func(w word) bool { return w.is(companyFiller) }
	if slices.ContainsFunc(words, func(w word) bool { return !isFiller(w) }) {
		words = slices.DeleteFunc(words, isFiller)
	}
	// Forms go first, so that "R D I S.A." is not run together, and again in case "L L C" was spaced.
	var company Company
	words = r.cutForms(words, &company)
	words = r.joinInitials(words)
	words = r.cutForms(words, &company)
	if form, n := r.opening(words[:len(words)-1], legalForm); r.terms[form.as(legalForm)].is(leadingLegalForm) {
		company.Form, words = cmp.Or(company.Form, form.as(legalForm)), words[n:]
	}
	words = words[:min(len(words), maxCompanyWords)]
	for i, w := range words {
		if w.is(companyWord) {
			words[i].text = w.as(companyWord)
		}
	}
	company.Words = r.texts(words)
	return company
}

// cutForms drops the legal forms that end a name, and notes the last. It always leaves a word.
func (r *reader) cutForms(words []word, company *Company) []word {
	for {
		form, n := r.closing(words[1:], legalForm)
		if n == 0 || company.Form != "" && form.as(legalForm) == "spa" { // Fern Spa LLC
			return words
		}
		// The last letters of U.S.A. or U S A are no form.
		first, before := words[len(words)-n], words[len(words)-n-1]
		setApart := first.has(afterSpace|afterComma) && words[len(words)-1].has(afterDot)
		if len(first.text) == 1 && len(before.text) == 1 && !setApart {
			return words
		}
		company.Form, words = cmp.Or(company.Form, form.as(legalForm)), words[:len(words)-n]
	}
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
