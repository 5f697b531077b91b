package watchlist

import (
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// These bound the work of one screening, far above what a pasted form holds.
const (
	mostTexts    = 24
	longestText  = 4000
	mostReadings = 200
)

// party is what screening uses of someone whom a form names.
type party struct {
	bags []bag
	// texts are the typed names word for word, before anything is taken for a title or a legal form.
	texts   []bag
	born    normalise.Date
	numbers []string
}

// partiesOf returns the applicant and, if there is a birth date, whoever else the form may name: it is not theirs.
func partiesOf(written *record.Identity, read *normalise.Identity) []*party {
	who := &party{bags: bagsOf(read), born: read.Born, numbers: spellingsOfNumber(wholeTaxID(written, read.TaxID))}
	for _, document := range read.Documents {
		who.numbers = append(who.numbers, spellingsOfNumber(document)...)
	}
	parties := []*party{who}
	if who.born.Known() {
		parties = append(parties, new(party))
	}
	others := parties[len(parties)-1]
	if read.Others != nil {
		others.bags = addBags(others.bags, bagsOf(read.Others))
	}
	for _, name := range written.Names[:min(len(written.Names), mostTexts)] {
		who.addText(name.String(), false, others)
	}
	// Beside a person's name, the birth date is theirs and not the company's.
	owner := who
	if len(written.Names) > 0 {
		owner = others
	}
	for _, company := range written.Companies[:min(len(written.Companies), mostTexts)] {
		owner.addText(company, true, others)
	}
	return parties
}

// addText adds what the normalizer's reading of a box leaves out: the other kind of name, and any further
// names in it. The birth date is taken to be that of the name with which the text starts.
func (p *party) addText(text string, company bool, others *party) {
	text = text[:min(len(text), longestText)]
	words := allWords(text)
	p.texts = append(p.texts, bag{words: words, organisation: company})
	switch {
	case company:
		p.bags = addBags(p.bags, slices.Concat(readAsPossiblePerson(text), readWithoutBrackets(text)))
	case !p.born.Known(): // with a birth date, a company's name is a hit only word for word
		p.bags = addBags(p.bags, doubtful(slices.Concat(readAsCompany(text), readWithoutBrackets(text))))
	}
	if isPlain(text) && !slices.ContainsFunc(words, isFormLabel) {
		return // it holds no other name
	}
	if endsInLegalForm(words) && !strings.ContainsAny(text, nameBreaks+":") {
		return // its numbers are part of its name
	}
	for _, name := range possibleNamesIn(text) {
		if name == text || len(p.bags)+len(others.bags) > mostReadings {
			continue
		}
		holder := others
		if first := allWords(name); len(first) > 0 && len(words) > 0 && first[0] == words[0] {
			holder = p
		}
		holder.bags = addBags(holder.bags, slices.Concat(readAsPerson(name), doubtful(readAsCompany(name))))
	}
}

// readWithoutBrackets reads a company's name without the acronym, place or remark that it has in brackets, if any.
func readWithoutBrackets(text string) []bag {
	outside, brackets := cutBrackets(text)
	if len(brackets) == 0 {
		return nil
	}
	return readAsCompany(strings.ReplaceAll(outside, "|", " "))
}

func doubtful(bags []bag) []bag {
	for i := range bags {
		bags[i].doubtful = bags[i].organisation
	}
	return bags
}

// allWords is normalise.Words without its limit on their number.
func allWords(text string) (words []string) {
	if isPlain(text) {
		return strings.Split(strings.ToLower(text), " ")
	}
	for field := range strings.FieldsSeq(text) {
		words = append(words, normalise.Words(field)...)
	}
	return words
}

// isPlain is true of a short text of ASCII letters with single spaces between its words, as most names are.
func isPlain(text string) bool {
	const longestWord = 40
	afterLetter := false
	for i := range len(text) {
		lower := text[i] | ('a' - 'A')
		isLetter := 'a' <= lower && lower <= 'z'
		if !isLetter && (text[i] != ' ' || !afterLetter) {
			return false
		}
		afterLetter = isLetter
	}
	return afterLetter && len(text) <= longestWord
}
