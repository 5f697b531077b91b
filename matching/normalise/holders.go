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
	if _, n := r.closing(r.cutTags(words, &Company{}), companyOnlyForm); n > 0 {
		return true
	}
	if r.hasBirthDate {
		return false
	}
	// Hale & Voss
	partners := len(words) == 2 && words[1].has(afterAmpersand) || len(words) == 3 && words[1].text == "and"
	return partners && !words[0].is(title) || indexOf(words, companySign) >= 0
}

// noteCompany has a name that reads as a person's screened as a company's too, if it could be one.
func (r *reader) noteCompany(words []word, written string) {
	if r.hasBirthDate && !r.hasEIN || r.saysNothing(words) {
		return
	}
	_, form := r.closing(words[1:], legalForm)
	signs := indexOf(words, companySign|companySignOrName|conjunction) >= 0 || anyHas(words, afterAmpersand)
	if r.hasEIN || len(words) == 1 || form > 0 || signs || words[0].is(leadingLegalForm) {
		r.others().Companies = r.appendCompanies(r.others().Companies, written)
	}
}

// notePeople has the trustee or the sole trader in a company's name screened as a person.
func (r *reader) notePeople(written string) {
	var buffer wordBuffer
	words, _, trading := r.cutAlias(r.nameWords(written, "", &buffer))
	if (trading || indexOf(words, capacity|agent) >= 0) && !r.isCompany(words, written) {
		r.addHolders(r.parties(words), nil)
	}
}

// firstHolder returns whose account a title says that it is, and leaves the others with the reader.
func (r *reader) firstHolder(words []word) Name {
	if !r.mayBeTitle(words) {
		return r.wholeName(words)
	}
	parties := r.parties(words)
	if len(parties) == 0 {
		return Name{}
	}
	if len(parties) == 1 {
		return r.wholeName(parties[0].words)
	}
	// "John & Mary Hale" share the first surname that is given.
	var family []string
	if i := slices.IndexFunc(parties, func(p party) bool { return !lacksSurname(p.words) }); i >= 0 {
		family = r.wholeName(slices.Clone(parties[i].words)).Family
	}
	own := max(slices.IndexFunc(parties, func(p party) bool { return p.deceased }), 0)
	if parties[own].acts {
		own = max(slices.IndexFunc(parties, func(p party) bool { return !p.acts }), 0)
	}
	name := r.holder(parties[own].words, family)
	r.addHolders(slices.Delete(parties, own, own+1), name.Family)
	return name
}

// addHolders notes other people, who have a surname in common unless they give their own.
func (r *reader) addHolders(parties []party, family []string) {
	for _, p := range parties {
		if name := r.holder(p.words, family); name.Given != "" || len(name.Family) > 0 {
			name.Joint = p.joint && !p.acts
			r.others().Names = appendName(r.others().Names, name, "")
		}
	}
}

func (r *reader) holder(words []word, family []string) Name {
	words = cutTitles(words, 1)
	if len(words) == 0 || !lacksSurname(words) {
		return r.wholeName(words)
	}
	return Name{Given: words[0].text, Middle: r.middleNames(words[1:]), Family: family}
}

// lacksSurname is true of "Mary" and "Mary L".
func lacksSurname(words []word) bool {
	words = cutTitles(words, 1)
	return len(words) < 2 || len(words) == 2 && clauseLength(words) == 2 && len(words[1].text) == 1
}

func (r *reader) others() *Identity {
	if r.also == nil {
		r.also = new(Identity)
	}
	return r.also
}

// HasSign reports whether a company's name has a word that few people's have, such as Church or Gallery.
func (c *Company) HasSign() bool {
	terms := loadLexicon()
	return slices.ContainsFunc(c.Words, func(word string) bool { return terms[word].is(companySign | companySignOrName) })
}
