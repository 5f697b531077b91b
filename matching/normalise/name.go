package normalise

import (
	"slices"
	"strings"

	"namesake/matching/record"
)

// maxNameParts bounds the middle names, and the parts of a surname, that are kept.
const maxNameParts = 6

// appendNames adds the name written in parts, the one written whole, and any that follows "aka".
// What turns out to be a company's name, or someone else's, it leaves with the reader.
func (r *reader) appendNames(names []Name, written *record.Name) []Name {
	var buffer wordBuffer
	suffix := generationIn(r.scan(written.Suffix, &buffer))
	switch {
	case written.First == "" && written.Last == "":
	case written.First == "" && r.isCompany(r.nameWords(written.Last, "last_name", &buffer), written.Last):
		r.companies = r.appendCompanies(r.companies, written.Last)
	default:
		names = appendName(names, r.nameInParts(written), suffix)
	}
	words := r.nameWords(written.Full, "name", &buffer)
	for first, trading := true, false; len(words) > 0; first = false {
		one, rest, tradingNext := r.cutAlias(words)
		switch {
		case first && r.isCompany(one, written.Full):
			r.companies = r.appendCompanies(r.companies, written.Full)
			return names
		case trading:
			r.companies = appendCompany(r.companies, r.company(one))
		default:
			if first {
				r.noteCompany(one, written.Full)
			}
			names = appendName(names, r.firstHolder(one), suffix)
		}
		words, trading = rest, tradingNext
	}
	return names
}

func appendName(names []Name, name Name, suffix string) []Name {
	if suffix != "" {
		name.Generation = suffix
	}
	if name.Given == "" && len(name.Family) == 0 || len(names) == maxValues {
		return names
	}
	for i := range names {
		if n := &names[i]; n.Given == name.Given && n.Generation == name.Generation &&
			slices.Equal(n.Family, name.Family) && slices.Equal(n.Middle, name.Middle) {
			return names
		}
	}
	return append(names, name)
}

// cutAlias divides words at "aka" or "dba", and says whether it was the latter.
func (r *reader) cutAlias(words []word) (before, after []word, trading bool) {
	for i := 1; i < len(words)-1; i++ {
		// Spaced letters are initials: Mary A K A Smith.
		if t, n := r.opening(words[i:], alsoKnownAs|tradingAs); n > 0 && i+n < len(words) &&
			(len(words[i].text) > 1 || !words[i+1].has(afterSpace)) {
			return words[:i], words[i+n:], t.is(tradingAs)
		}
	}
	return words, nil, false
}

// nameWords scans a name, leaving out an email address, numbers and a nickname in brackets.
func (r *reader) nameWords(value, column string, buffer *wordBuffer) []word {
	if value == "" {
		return nil
	}
	if at := strings.IndexByte(value, '@'); at >= 0 && strings.Contains(value[at:], ".") {
		value = value[:strings.LastIndexAny(value[:at], "< ")+1]
	}
	words := r.scan(value, buffer)
	if len(words) > 0 && !anyHas(words, hasLetter) {
		r.note(column, errNoWords)
	}
	hasPlain := slices.ContainsFunc(words, func(w word) bool { return !w.has(aside) })
	kept, comma := words[:0], mark(0)
	for _, w := range words {
		if w.isNumber() || hasPlain && w.has(aside) && !w.is(generation) {
			comma |= w.marks & afterComma
			continue
		}
		w.marks |= comma
		kept = append(kept, w)
		comma = 0
	}
	return kept
}

func (r *reader) nameInParts(written *record.Name) Name {
	var firstBuffer, middleBuffer, lastBuffer wordBuffer
	first := r.nameWords(written.First, "first_name", &firstBuffer)
	middle := r.nameWords(written.Middle, "middle_name", &middleBuffer)
	last := r.nameWords(written.Last, "last_name", &lastBuffer)
	if len(first) == 0 && clauseLength(last) < len(last) {
		return r.firstHolder(last)
	}
	if len(first) == 0 && len(last) > 1 {
		r.noteCompany(last, written.Last)
	}
	var laterHolders []party
	if len(first) > 1 && r.mayBeTitle(first) {
		if parties := r.parties(first); len(parties) > 0 {
			first, laterHolders = parties[0].words, parties[1:]
		}
	}
	if i := indexOf(last, capacity|agent); i > 0 {
		last = last[:i]
	}

	name := Name{Romanised: anyHas(first, romanised) || anyHas(last, romanised), Mrs: opensWithMrs(first)}
	if r.isNoName(first) {
		first = nil
	}
	if r.isNoName(middle) {
		middle = nil
	}
	// Beside a given name, NULL and NA are surnames in capitals.
	if r.isNoName(last) && (len(first) == 0 || len(last) != 1 || !last[0].is(placeholderOrName)) {
		last = nil
	}
	first = r.cutSuffixes(cutTitles(first, 1), &name, amongGivenNames)
	if len(middle) == 1 && len(middle[0].text) > 1 && middle[0].is(generation) && !isAlsoName(middle[0]) {
		name.Generation, middle = middle[0].as(generation), nil
	}
	middle = r.cutSuffixes(middle, &name, amongGivenNames)
	last = r.cutSuffixes(last, &name, afterSurname)
	if len(first) > 0 {
		name.Given = first[0].text
		middle = append(first[1:], middle...)
	}
	name.Middle, name.Family = r.middleNames(middle), r.surname(last)
	r.addHolders(laterHolders, name.Family)
	return name
}

// isNoName is true of placeholders, except those that are written as the names they also are: Nan, Null.
func (r *reader) isNoName(words []word) bool {
	if len(words) == 1 && words[0].is(placeholderOrName) && words[0].has(hasLower) {
		return false
	}
	if len(words) == 2 && len(words[0].text) == 1 && !words[1].has(afterSlash) {
		return false // the initials N. A.
	}
	return r.saysNothing(words)
}

func (r *reader) wholeName(words []word) Name {
	if r.isNoName(words) || len(words) == 2 && r.isNoName(words[:1]) && r.isNoName(words[1:]) {
		return Name{}
	}
	isMrs := opensWithMrs(words) || opensWithMrs(words[clauseLength(words):])
	name := Name{Romanised: anyHas(words, romanised), Mrs: isMrs}
	words = r.cutSuffixClauses(words, &name)
	var given, family []word
	switch n := clauseLength(words); {
	case n < len(words):
		family = r.cutSuffixes(words[:n], &name, afterSurname)
		for len(family) > 1 && family[0].is(title) {
			family = family[1:]
		}
		given = r.cutSuffixes(cutTitles(words[n:], 1), &name, amongGivenNames)
	case len(words) > 1 && words[0].has(syllable):
		n = surnameSyllables(words)
		family, given = words[:n], words[n:]
	default:
		words = r.cutSuffixes(cutTitles(words, 2), &name, afterWholeName)
		given, family = splitSurname(words)
	}

	isFiller := func(w word) bool { return w.is(placeholder) && !w.is(placeholderOrName) }
	if len(given) > 0 && !isFiller(given[0]) {
		name.Given = given[0].text
	}
	if len(given) > 1 {
		name.Middle = r.middleNames(slices.DeleteFunc(given[1:], isFiller))
	}
	name.Family = r.surname(slices.DeleteFunc(family, isFiller))
	return name
}

// surnameSyllables counts the characters of a Chinese, Japanese or Korean surname, which comes first.
func surnameSyllables(words []word) int {
	if len(words) > 2 && words[2].has(afterSpace) && !words[1].has(afterSpace) ||
		len(words) > 3 && !anyHas(words[1:], afterSpace) {
		return 2
	}
	return 1
}

// splitSurname finds the surname of a name written without a comma.
func splitSurname(words []word) (given, family []word) {
	if len(words) < 2 {
		return nil, words
	}
	if len(words) == 3 && words[2].has(romanised) && isPatronymic(words[2].text) && !isPatronymic(words[1].text) {
		return words[1:], words[:1]
	}
	if isInVietnameseOrder(words) {
		return slices.Concat(words[len(words)-1:], words[1:len(words)-1]), words[:1]
	}
	vietnamese := indexOf(words, vietnameseSurname) >= 0
	start := len(words) - 1
	for start > 1 && (words[start].tiedBy(afterHyphen) || words[start-1].is(particle) && !vietnamese) {
		start--
	}
	return words[:start], words[start:]
}

// isInVietnameseOrder is true of Nguyen Thi Lan.
func isInVietnameseOrder(words []word) bool {
	if len(words) < 3 || !words[0].is(vietnameseSurname) || words[len(words)-1].is(vietnameseSurname) {
		return false
	}
	return words[1].text == "thi" || words[1].text == "van"
}

func isPatronymic(text string) bool {
	return strings.HasSuffix(text, "vich") || strings.HasSuffix(text, "vna")
}

func (r *reader) middleNames(words []word) []string {
	return r.texts(words[:min(len(words), maxNameParts)])
}

// surname joins each particle to the word after it.
func (r *reader) surname(words []word) []string {
	parts := words[:0]
	for start, i := 0, 0; i < len(words) && len(parts) < maxNameParts; i++ {
		w := words[i]
		if i+1 < len(words) && (w.is(particle|particleOrName) || w.has(syllable)) {
			continue
		}
		switch {
		case start == i && w.text == "y" && i > 0 && i+1 < len(words): // Ortega y Gasset
		case start == i && w.has(korean) && w.is(koreanSurname):
			parts = append(parts, word{text: w.as(koreanSurname)})
		default:
			text := r.join(words[start : i+1])
			parts = append(parts, word{text: text[:min(len(text), maxWordLength)]})
		}
		start = i + 1
	}
	return r.texts(parts)
}
