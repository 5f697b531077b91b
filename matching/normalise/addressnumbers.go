package normalise

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// takesNumber are the roles of the words that a number follows.
const takesNumber = route | boxRoute | postBox | unit | buildingPart

// respellNumbers writes numbers one way: "Apt4" as Apt 4, "One Mill Dr" as 1 Mill Dr, and "N 165" as N165.
func (r *reader) respellNumbers(words []word) []word {
	for i := 0; i < len(words); i++ {
		switch w := &words[i]; {
		case w.has(hasDigit) && !isDigit(w.text[0]):
			words = r.splitLabel(words, i)
		case isSpelledNumber(*w):
			words = inDigits(words, i)
		case isOneLetter(*w) && (opensGridNumber(words, i) || opensBlockNumber(words, i)):
			words = replaced(words, i, i+2, word{text: r.join(words[i : i+2]), marks: hasLetter | hasDigit})
		}
	}
	return words
}

// splitLabel divides Ste300 or I95 in two.
func (r *reader) splitLabel(words []word, i int) []word {
	w := words[i]
	at := strings.IndexAny(w.text, "0123456789")
	label := r.terms[w.text[:max(at, 0)]]
	if !label.is(takesNumber|bareUnit) || len(words) == cap(words) {
		return words
	}
	number := word{text: w.text[at:], marks: hasDigit}
	if strings.Trim(number.text, "0123456789") != "" {
		number.marks |= hasLetter
	}
	words = words[:len(words)+1]
	copy(words[i+1:], words[i:])
	words[i], words[i+1] = word{w.text[:at], label, w.marks &^ hasDigit}, number
	return words
}

// opensGridNumber is true of the N and the W of Wisconsin's "N 165 W 2123 Kiln Ct", but not of "W 42 St".
func opensGridNumber(words []word, i int) bool {
	if i > 1 || i == 1 && !isGridNumber(words[0]) || len(words) < i+4 {
		return false
	}
	return words[i].is(direction) && words[i+1].isNumber() && (!words[i+2].is(streetType) || words[i+2].is(route))
}

// opensBlockNumber is true of the B of Puerto Rico's "Calle 5 B-12".
func opensBlockNumber(words []word, i int) bool {
	return i+1 < len(words) && words[i+1].isNumber() && words[i+1].tiedBy(afterHyphen) &&
		slices.ContainsFunc(words, isSpanishType)
}

// inDigits rewrites the spelled number at words[i], unless it is part of a name such as Three Rivers.
func inDigits(words []word, i int) []word {
	value, n := spelledValue(words[i : i+clauseLength(words[i:])])
	end := i + n
	number := word{marks: hasDigit}
	switch {
	case value >= 20 && value%10 == 0 && end < len(words) && endsSpelledOrdinal(words[end]):
		ones, _ := strconv.Atoi(ordinalNumber(words[end])) // all digits
		number.text = strconv.Itoa(value + ones)
		number.text += ordinalEnding(number.text)
		number.marks |= hasLetter
		end++
	case expectsNumber(words, i, end):
		number.text = strconv.Itoa(value)
	default:
		return words
	}
	return replaced(words, i, end, number)
}

func isSpelledNumber(w word) bool { return w.is(spelledNumber) && !w.has(hasDigit) }

func endsSpelledOrdinal(w word) bool {
	return !w.has(afterComma|hasDigit) && len(ordinalNumber(w)) == 1
}

// spelledValue reads "Twelve", "Two Hundred Five" or "One Twenty Eight", and counts its words.
func spelledValue(words []word) (value, n int) {
	const mostWords = 5
	for ; n < min(len(words), mostWords) && isSpelledNumber(words[n]); n++ {
		next, _ := strconv.Atoi(words[n].as(spelledNumber)) // the table has digits
		switch {
		case n == 0:
			value = next
		case next >= 100:
			value += value%1000*next - value%1000
		case value%100 == 0, value%10 == 0 && value%100 >= 20 && next < 10:
			value += next
		case next >= 10:
			value = value*100 + next
		default:
			return value, n
		}
	}
	return value, n
}

// expectsNumber reports whether words[from:to] stand where a house, unit or route has its number.
func expectsNumber(words []word, from, to int) bool {
	rest := words[to:]
	hasName := len(rest) > 0 && !rest[0].has(afterComma)
	switch {
	case from == 0:
		return hasName
	case hasName && rest[0].text == "mile":
		return true
	case words[from-1].is(takesNumber) && !words[from].has(afterComma):
		// The Rd of "Oak Rd Two Harbors" ends a street.
		return !words[from-1].is(streetType) || from < 2 ||
			words[from-2].is(route|direction) || words[from-2].has(hasDigit)
	}
	// After a name or a unit: Acme Corp, One Mill Dr.
	return hasName && indexOf(words[:from], streetType) < 0 && !isHouseNumber(words[0]) &&
		indexOf(rest[1:clauseLength(rest)], anyStreetType) >= 0
}

// replaced puts one word in the place of words[from:to], after the same punctuation.
func replaced(words []word, from, to int, w word) []word {
	w.marks |= words[from].marks &^ (hasLetter | hasLower)
	words[from] = w
	return append(words[:from+1], words[to:]...)
}

func withoutLeadingZeros(number string) string {
	if len(number) < 2 || number[0] != '0' {
		return number
	}
	return cmp.Or(strings.TrimLeft(number, "0"), "0")
}

// isOrdinal is true of 3rd and 21st.
func isOrdinal(w word) bool {
	n := len(w.text)
	if n < 3 || !isDigit(w.text[0]) || !isDigit(w.text[n-3]) {
		return false
	}
	ending := w.text[n-2:]
	return ending == "st" || ending == "nd" || ending == "rd" || ending == "th"
}

// ordinalNumber returns the 3 of 3rd or Third, or else "".
func ordinalNumber(w word) string {
	w.text = cmp.Or(w.as(placeWord), w.text)
	if !isOrdinal(w) {
		return ""
	}
	return w.text[:len(w.text)-2]
}

func ordinalEnding(number string) string {
	if last := number[len(number)-1]; last >= '1' && last <= '3' && letterAt(number, len(number)-2) != '1' {
		return [...]string{"st", "nd", "rd"}[last-'1']
	}
	return "th"
}
