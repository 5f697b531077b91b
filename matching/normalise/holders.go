package normalise

import (
	"slices"
	"strings"
)

// A column of names holds the titles of accounts: companies, two or more holders, trustees and estates.

// isCompany says whether the words of a whole name can only be a company's.
func (r *reader) isCompany(words []word, written string) bool {
	// The words leave out numbers, which may be all of the rest: 73058 Inc.
	if len(words) == 0 || len(words) == 1 && !strings.Contains(strings.TrimSpace(written), " ") {
		return false
	}
	if _, n := r.closing(words, companyOnlyForm); n > 0 {
		return true
	}
	if r.hasBirthDate {
		return false
	}
	first, rest := cutHolder(words)
	partners := len(first) == 1 && len(rest) == 1 && !first[0].is(title) // Hale & Voss
	return partners || indexOf(r.cutCapacity(words, 2), companySign) >= 0
}

// mayBeCompany says whether a name that reads as a person's could also be a company's.
func (r *reader) mayBeCompany(words []word) bool {
	if r.hasBirthDate || len(words) < 2 || r.saysNothing(words) {
		return false
	}
	_, form := r.closing(words[1:], legalForm)
	_, partners := cutHolder(words)
	return form > 0 || words[0].is(leadingLegalForm) || len(partners) > 0 || indexOf(words, companySignOrName) >= 0
}

// firstHolder returns the first person of an account's title, and leaves the others with the reader.
func (r *reader) firstHolder(words []word) Name {
	_, n := r.opening(words[:max(len(words)-1, 0)], estate)
	first, rest := cutHolder(words[n:])
	for len(rest) > 0 && len(cutTitles(first, 1)) == 0 { // Mr & Mrs Hale
		first, rest = cutHolder(rest)
	}
	if len(rest) == 0 {
		return r.wholeName(r.cutCapacity(first, 2))
	}
	var family []string
	for later := slices.Clone(rest); len(later) > 0 && family == nil; {
		var holder []word
		if holder, later = cutHolder(later); !lacksSurname(holder) {
			family = r.holder(holder, nil).Family
		}
	}
	name := r.holder(first, family)
	r.addHolders(rest, name.Family)
	return name
}

// addHolders notes later holders, who have the first one's surname unless they give their own.
func (r *reader) addHolders(words []word, family []string) {
	for len(words) > 0 {
		var holder []word
		holder, words = cutHolder(words)
		r.others().Names = appendName(r.others().Names, r.holder(holder, family), "")
	}
}

func (r *reader) holder(words []word, family []string) Name {
	if words = cutTitles(r.cutCapacity(words, 1), 1); len(words) == 0 || !lacksSurname(words) {
		return r.wholeName(words)
	}
	return Name{Given: words[0].text, Middle: r.middleNames(words[1:]), Family: family}
}

// lacksSurname is true of "Mary" and "Mary L".
func lacksSurname(words []word) bool {
	words = cutTitles(words, 1)
	return len(words) < 2 || len(words) == 2 && clauseLength(words) == 2 && (len(words[1].text) == 1 || words[1].is(capacity))
}

// cutHolder divides words at the first "&", "and" or "or".
func cutHolder(words []word) (first, rest []word) {
	for i := 1; i < len(words); i++ {
		// Or is a name too: Ben Or Levy.
		joins := words[i].is(conjunction) && i < len(words)-1 && (words[i].text != "or" || len(words) > 3 && !words[i].has(afterComma))
		switch {
		case joins && words[i+1].is(conjunction): // and/or
			return words[:i:i], words[i+2:]
		case joins:
			return words[:i:i], words[i+1:]
		case words[i].has(afterAmpersand):
			return words[:i:i], words[i:]
		}
	}
	return words, nil
}

// cutCapacity drops "TTEE" or "JTWROS" and whatever follows, but leaves so many words.
func (r *reader) cutCapacity(words []word, leave int) []word {
	for i := leave; i < len(words); i++ {
		if !words[i].is(capacity | opensPhrase) {
			continue
		}
		if _, n := r.opening(words[i:], capacity); n > 0 {
			return words[:i]
		}
	}
	return words
}

func (r *reader) others() *Identity {
	if r.also == nil {
		r.also = new(Identity)
	}
	return r.also
}
