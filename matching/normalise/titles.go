package normalise

// position says what stands before a possible suffix, and so how readily it is taken for one.
type position uint8

const (
	amongGivenNames position = iota // where V is an initial
	afterSurname
	afterWholeName
)

// cutTitles drops leading titles. One that is also a name goes only if it leaves so many words.
func cutTitles(words []word, leave int) []word {
	for len(words) > 0 && (words[0].is(title) || words[0].is(titleOrName) && len(words) > leave) {
		words = words[1:]
	}
	return words
}

func opensWithMrs(words []word) bool {
	return len(words) > 1 && (words[0].text == "mrs" || words[0].text == "missus")
}

// generationIn reads a suffix column, where even I is a generation.
func generationIn(words []word) string {
	for _, w := range words {
		switch {
		case w.is(generation):
			return w.as(generation)
		case len(words) == 1 && (w.text == "i" || w.text == "1"):
			return "sr"
		case w.text == "2":
			return "ii"
		case w.text == "3":
			return "iii"
		}
	}
	return ""
}

// isAlsoName is true of the generations that can be a name or an initial.
func isAlsoName(w word) bool { return w.text == "v" || w.text == "junior" || w.text == "senior" }

// cutSuffixes drops trailing titles and credentials, and notes a generation. It always leaves a word.
func (r *reader) cutSuffixes(words []word, name *Name, where position) []word {
	for len(words) > 1 {
		last := words[len(words)-1]
		if last.term == nil && len(last.text) > 1 {
			break
		}
		leavesName := where != afterWholeName || len(words) > 2
		if last.is(generation) && (!isAlsoName(last) || leavesName && where != amongGivenNames) {
			name.Generation, words = last.as(generation), words[:len(words)-1]
			continue
		}
		if last.is(title) && leavesName && !last.tiedBy(afterHyphen) {
			name.Mrs, words = name.Mrs || last.text == "mrs", words[:len(words)-1]
			continue
		}
		n := r.credentialLength(words, where)
		if n == 0 || where == afterWholeName && len(words)-n < 2 && len(last.text) < 3 {
			break
		}
		words = words[:len(words)-n]
	}
	return words
}

// credentialLength counts the words of a credential that ends a name: 1 for DDS, 3 for D.D.S.
func (r *reader) credentialLength(words []word, where position) int {
	t, n := r.closing(words[1:], credential|credentialOrName)
	last := words[len(words)-1]
	switch {
	case n == 0, last.tiedBy(afterHyphen):
		return 0
	case where == amongGivenNames && r.mayBeInitials(words[len(words)-n:]):
		return 0
	case n > 1 && !last.has(afterDot):
		return 0
	case n == 1 && t.is(credentialOrName) && !last.has(afterComma) && (last.has(hasLower) || !anyHas(words, hasLower)):
		return 0
	}
	return n
}

// mayBeInitials is true of a credential of two letters, other than MD, that no comma sets apart.
func (r *reader) mayBeInitials(words []word) bool {
	return len(r.join(words)) < 3 && words[len(words)-1].text != "md" && !words[0].has(afterComma)
}

// cutSuffixClauses drops what commas set apart in "Ann Lee, MD" and "Lee, Jr., Tom", so that
// any comma left divides the surname from the given names.
func (r *reader) cutSuffixClauses(words []word, name *Name) []word {
	for from := clauseLength(words); from < len(words); {
		to := from + clauseLength(words[from:])
		clause := words[from:to]
		// In "Lee, MD" and "Lee, Junior" nothing else could be the given name.
		needed := to == len(words) && from == clauseLength(words) && isSurnameAlone(words[:from]) &&
			(!clause[0].is(generation) || isAlsoName(clause[0]))
		if needed || !r.areSuffixes(clause) && !isDistinction(words[:from], clause) {
			from = to
			continue
		}
		if i := indexOf(clause, generation); i >= 0 {
			name.Generation = clause[i].as(generation)
		}
		words = without(words, from, to)
	}
	return words
}

// isDistinction reports whether a clause after a whole name is a title, or a credential that no table lists:
// "Ann Lee, Pastor" and "Ann Lee, CSI".
func isDistinction(before, clause []word) bool {
	const longestCredential = 6
	isWhole := !isSurnameAlone(before[:clauseLength(before)]) || clauseLength(before) < len(before)
	if len(clause) != 1 || !isWhole {
		return false
	}
	w := clause[0]
	standsOut := !w.has(hasLower) && anyHas(before, hasLower) && len(w.text) > 1 && len(w.text) <= longestCredential
	return w.is(title|titleOrName) || standsOut
}

func isSurnameAlone(words []word) bool {
	for i := 1; i < len(words); i++ {
		if !words[i].tiedBy(afterHyphen) && !words[i-1].is(particle) {
			return false
		}
	}
	return true
}

func (r *reader) areSuffixes(words []word) bool {
	for len(words) > 0 {
		t, n := r.opening(words, generation|credential|credentialOrName|title)
		if n == 0 || n > 1 && t.is(generation) { // J. R. are initials
			return false
		}
		words = words[n:]
	}
	return true
}
