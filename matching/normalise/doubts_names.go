package normalise

import (
	"cmp"
	"slices"
	"strings"

	"namesake/matching/names"
	"namesake/matching/record"
)

func (f *form) examineName(written *record.Name) {
	if f.readAsCompany(written.Full) {
		f.examineCompany("name", written.Full)
	} else {
		f.examineNamePart("name", written.Full)
	}
	if written.First == "" && f.readAsCompany(written.Last) {
		f.examineCompany("last_name", written.Last)
	} else {
		f.examineNamePart("last_name", written.Last)
	}
	f.examineNamePart("first_name", written.First)
	f.examineNamePart("middle_name", written.Middle)
	f.examineValue("suffix", written.Suffix, func(value typed) string {
		if generationIn(value.words) != "" && len(value.words) == 1 {
			return ""
		}
		return f.droppedWords("suffix", value)
	})
}

func (f *form) readAsCompany(text string) bool {
	if len(f.companies) == 0 {
		return false
	}
	var buffer wordBuffer
	first, _, _ := f.cutAlias(f.nameWords(text, "", &buffer))
	return f.isCompany(first, text)
}

// examineNamePart looks at a whole name, or at a column that holds a part of one.
func (f *form) examineNamePart(column, text string) {
	f.examineValue(column, text, func(value typed) string {
		if cause := cmp.Or(f.misplaced(value, anyShape), f.lettersFault(value), f.numberInName(value)); cause != "" {
			return cause
		}
		f.hasOneName = f.hasOneName || slices.ContainsFunc(value.words, isNoNameMark)
		// Another party explains any words that are left over, so it is the better thing to say.
		f.doubt(OtherParty, column, f.otherPartyInName(column, value))
		if column != "middle_name" && f.isPlaceholderName(value) {
			return causePlaceholder
		}
		return cmp.Or(f.notOneName(value), f.droppedWords(column, value))
	})
}

// lettersFault doubts what cannot be compared with the Latin letters of records and lists.
func (f *form) lettersFault(value typed) string {
	switch {
	case hasUnreadableLetters(value.text):
		return "has characters in it that cannot be read"
	case hasUnspelledScript(value.text) && !f.hasLatinName():
		return "is in a script that cannot be compared reliably, so it needs its spelling in Latin letters"
	}
	return ""
}

func (f *form) hasLatinName() bool {
	return slices.ContainsFunc(f.read.Names, func(n Name) bool { return !n.Romanised })
}

func (f *form) numberInName(value typed) string {
	// A business's name may have numbers.
	own, _, trading := f.cutAlias(value.words)
	if !trading {
		own = value.words
	}
	if slices.ContainsFunc(own, func(w word) bool { return w.has(hasDigit) && !w.is(generation) }) {
		return "has numbers in it"
	}
	return ""
}

// noNameMarks stand on the visa or license of someone who has only one name.
var noNameMarks = []string{"fnu", "lnu", "nfn", "nln"}

func isNoNameMark(w word) bool { return slices.Contains(noNameMarks, w.text) }

func (f *form) isPlaceholderName(value typed) bool {
	switch {
	case len(f.read.Names) == 0 && len(f.read.Companies) == 0:
		return true
	case slices.ContainsFunc(value.words, isNoNameMark):
		return false
	}
	return f.isNoName(value.words) && !f.wasRead(value.words)
}

// aroundNames are the roles of words that are rightly left out of a name.
const aroundNames = title | titleOrName | credential | credentialOrName | generation | koreanSurname | placeholder |
	alsoKnownAs | tradingAs | conjunction | relation | capacity | agent | estate | familyTrust

// droppedWords finds a word that is in none of the names that were read, and that has no other part to play.
func (f *form) droppedWords(column string, value typed) string {
	asides := 0
	for i := 0; i < len(value.words); i++ {
		w := value.words[i]
		if f.wasRead(value.words[i:i+1]) || len(w.text) == 1 && !w.has(hasDigit) {
			continue
		}
		t, n := f.opening(value.words[i:], aroundNames)
		switch {
		case t.is(tradingAs):
			return ""
		case n > 0 && (!w.has(aside) || !t.is(alsoKnownAs|capacity|agent)):
			i += n - 1
		case w.has(afterComma) && isDistinction(value.words[:i], value.words[i:i+clauseLength(value.words[i:])]):
		case !w.has(aside):
			return "has words in it that were not read"
		case !f.isNickname(w.text):
			asides++
		}
	}
	switch {
	case asides > 1:
		return "has words in parentheses or quotation marks that were not read"
	case asides == 1:
		f.doubt(Partial, column, "has another name in parentheses or quotation marks, which was not looked for")
	}
	return ""
}

// wasRead says whether each word is in a name that was read. A surname's particles are joined to it.
func (f *form) wasRead(words []word) bool {
	for _, w := range words {
		holdsWord := func(part string) bool {
			return part == w.text || !w.has(aside) && strings.Contains(part, w.text)
		}
		inName := func(n Name) bool {
			return holdsWord(n.Given) || slices.ContainsFunc(n.Middle, holdsWord) || slices.ContainsFunc(n.Family, holdsWord)
		}
		if !slices.ContainsFunc(f.read.Names, inName) {
			return false
		}
	}
	return len(words) > 0
}

// isNickname says whether a word is a form of a given name that was read, and so is looked for with it.
func (f *form) isNickname(text string) bool {
	isFormOf := func(given string) bool { return f.areOneGivenName(given, text) }
	return slices.ContainsFunc(f.read.Names, func(n Name) bool {
		return isFormOf(n.Given) || slices.ContainsFunc(n.Middle, isFormOf)
	})
}

func (f *form) areOneGivenName(one, other string) bool {
	if one == "" || other == "" {
		return false
	}
	shortened := strings.HasPrefix(one, other) || strings.HasPrefix(other, one)
	return shortened || f.book.Relation(one, other) != names.Unrelated
}

// notOneName doubts words that were all read as one person's name, though a name is not written so.
func (f *form) notOneName(value typed) string {
	const mostWords = 6
	for rest := value.words; len(rest) > 0; {
		var words []word
		var trading bool
		words, rest, trading = f.cutAlias(rest)
		clauses := f.nameClauses(words)
		spelled := slices.Concat(clauses...)
		switch {
		case len(spelled) > mostWords && !anyHas(words, syllable):
			return "has too many words for one name"
		case len(clauses) > 2:
			return "has more commas than one name needs"
		case len(spelled) > 3 && endsInPlace(spelled):
			return "has an address in it"
		case trading:
			return ""
		}
	}
	return ""
}

// endsInPlace is true of "Ann Lee Dayton OH" and "Ann Lee Main Street Dayton".
func endsInPlace(words []word) bool {
	last := words[len(words)-1]
	stateCode := last.is(state) && len(last.text) == 2 && !last.has(hasLower) && anyHas(words, hasLower)
	return stateCode || slices.ContainsFunc(words[3:], func(w word) bool {
		return slices.Contains([]string{"st", "ave", "rd", "blvd"}, w.as(streetType))
	})
}

// nameClauses divides a name at its commas, and keeps only the spelled-out words that can each stand for a name:
// no title, suffix, initial, particle, aside, or second half of a hyphenated name.
func (f *form) nameClauses(words []word) [][]word {
	var clauses [][]word
	for len(words) > 0 {
		n := clauseLength(words)
		if clause := spelledNames(words[:n]); len(clause) > 0 && !f.areSuffixes(words[:n]) {
			clauses = append(clauses, clause)
		}
		words = words[n:]
	}
	return clauses
}

func spelledNames(words []word) []word {
	var spelled []word
	for i, w := range words {
		if len(w.text) > 1 && !w.has(aside) && !w.is(title|credential|generation|particle) &&
			(i == 0 || !w.tiedBy(afterHyphen)) {
			spelled = append(spelled, w)
		}
	}
	return spelled
}

// examineCompleteness doubts a name that was understood, but that a list's entry for the same person might not fit.
func (f *form) examineCompleteness() {
	inDoubt := slices.ContainsFunc(f.doubts, func(d Doubt) bool { return strings.HasSuffix(d.Column, "name") })
	if len(f.read.Names) == 0 || inDoubt {
		return
	}
	switch {
	case !f.hasLatinName():
		f.doubt(Partial, "name", "is not in Latin letters, so its spelling on records and lists is a guess")
	case !f.hasOneName && !slices.ContainsFunc(f.read.Names, isWholeName):
		f.doubt(Partial, "name", "needs both a first and a last name, or FNU in front if the person has only one")
	}
}

func isWholeName(n Name) bool {
	isSpelled := func(part string) bool { return len(part) > 1 }
	return slices.ContainsFunc(n.Family, isSpelled) && (isSpelled(n.Given) || slices.ContainsFunc(n.Middle, isSpelled))
}
