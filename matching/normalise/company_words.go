package normalise

import (
	"slices"
	"strconv"
	"strings"
)

// IsMinorWord is true of the words that are often left out of a company's name.
func IsMinorWord(word string) bool {
	return word == "of" || word == "for" || word == "at" || word == "the" || word == "and"
}

// IsCommonCompanyWord is true of the words that many companies' names have, such as National or Bank.
func IsCommonCompanyWord(word string) bool {
	return loadLexicon()[word].is(companyWord | companySign | companySignOrName)
}

// Designation returns one spelling for a number, a point of the compass or a state, and "" for any other word.
// Such words are often all that tells affiliates apart.
func Designation(word string) string {
	if number := numberOf(word); number != "" {
		return number
	}
	return loadLexicon()[word].as(direction | state)
}

// spellOut gives abbreviations and numbers their usual spelling.
func (r *reader) spellOut(words []word) []word {
	spelled := make([]word, 0, len(words))
	for len(words) > 0 {
		usual, n := r.usualSpelling(words, len(spelled) == 0)
		for text := range strings.SplitSeq(usual, "_") {
			spelled = append(spelled, word{text, r.terms[text], words[0].marks})
		}
		words = words[n:]
	}
	return spelled
}

// usualSpelling reads the word or phrase that words start with, and counts its words.
func (r *reader) usualSpelling(words []word, leads bool) (usual string, n int) {
	text, next := words[0].text, ""
	if len(words) > 1 {
		next = words[1].text
	}
	if number := compoundNumber(text, next); number != "" {
		return number, 2
	}
	// The first word is a search key, so 3 Rivers must be filed with Three Rivers.
	if name := numberNames[text]; name != "" && (words[0].has(hasLetter) || leads && len(next) > 1 && !isDigit(next[0])) {
		return name, 1
	}
	found, n := r.opening(words, companyWord)
	usual = found.as(companyWord)
	// Initials that lead a name are its own: FSB Holdings, JR Hale.
	areInitials := strings.Contains(usual, "_") || len(text) == 2 && !words[0].is(placeWord) && next != "of"
	if n == 0 || len(text) == 1 || leads && n == 1 && areInitials {
		return text, 1
	}
	return usual, n
}

var (
	cardinals = strings.Fields(`one two three four five six seven eight nine ten eleven twelve thirteen fourteen
		fifteen sixteen seventeen eighteen nineteen twenty`)
	ordinals = strings.Fields(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
		thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`)
	tens = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")

	// numberNames spells 3 and 3rd. numberDigits does the reverse, and reads Roman numerals.
	numberNames, numberDigits = numberTables()
)

func numberTables() (names, digits map[string]string) {
	names, digits = map[string]string{}, map[string]string{}
	for i := range cardinals {
		number := strconv.Itoa(i + 1)
		ordinal := number + "th"
		if i < 3 {
			ordinal = number + [...]string{"st", "nd", "rd"}[i]
		}
		names[number], names[ordinal] = cardinals[i], ordinals[i]
		digits[cardinals[i]], digits[ordinals[i]] = number, ordinal
	}
	for i, ten := range tens {
		digits[ten] = strconv.Itoa(10 * (i + 2))
	}
	units := [...]string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}
	for n := 1; n < 40; n++ {
		digits[strings.Repeat("x", n/10)+units[n%10]] = strconv.Itoa(n)
	}
	return names, digits
}

// numberOf returns a number in digits, however it was written, or "".
func numberOf(word string) string {
	if word != "" && isDigit(word[0]) {
		return strings.TrimLeft(word[:len(word)-1], "0") + word[len(word)-1:]
	}
	return numberDigits[word]
}

// compoundNumber returns 21st for "twenty" and "first", or "".
func compoundNumber(ten, unit string) string {
	i := slices.Index(tens, ten)
	if i < 0 || !slices.Contains(cardinals[:9], unit) && !slices.Contains(ordinals[:9], unit) {
		return ""
	}
	return strconv.Itoa(i+2) + numberDigits[unit]
}
