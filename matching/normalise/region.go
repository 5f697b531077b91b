package normalise

import "strings"

const zipLength = 5

// cutRegion takes the country, postcode and state off the end of a whole address.
func (r *reader) cutRegion(words []word, a *Address) []word {
	words = r.cutCountry(words)
	if n := r.postcodeLength(words); n > 0 {
		a.ZIP = r.postcode(words[len(words)-n:])
		words = words[:len(words)-n]
		words = r.cutCountry(words)
	}
	if t, n := r.closing(words, state); n > 0 && endsInState(words, n, t) {
		a.State, words = t.as(state), words[:len(words)-n]
	}
	return words
}

func (r *reader) cutCountry(words []word) []word {
	_, n := r.closing(words, country)
	start := len(words) - n
	if _, m := r.closing(words, state); n == 0 || m > n || start == 0 { // New Mexico
		return words
	}
	if words[start].has(afterComma) || start > 3 {
		return words[:start]
	}
	return words
}

// postcodeLength counts the words of the postcode that ends a line, if one does.
func (r *reader) postcodeLength(words []word) int {
	if len(words) < 2 {
		return 0
	}
	last, before := words[len(words)-1], words[len(words)-2]
	if !last.isNumber() {
		// SW1A 1AA and M1S 1T4
		if len(last.text) == 3 && isDigit(last.text[0]) && isLetter(last.text[1]) && !isOrdinal(last) &&
			isLetter(before.text[0]) && before.has(hasDigit) && len(before.text) <= 4 {
			return 2
		}
		return 0
	}
	n := 1
	mayBeZIP := len(before.text) == zipLength || len(before.text) == 4 && last.has(afterHyphen)
	if len(words) > 2 && len(last.text) == 4 && before.isNumber() && mayBeZIP { // ZIP+4
		n, last, before = 2, before, words[len(words)-3]
	}
	_, stateLength := r.closing(words[:len(words)-n], state)
	isLabeled := before.is(unit|postBox|route) && !before.is(streetType) && stateLength == 0 && !last.has(afterComma)
	followsState := stateLength > 0 && len(words) > 4 && !before.is(route|streetType)
	switch digits := len(last.text); {
	case last.has(afterHash), isLabeled:
		return 0
	case digits == zipLength, digits == zipLength+4:
		return n
	case digits >= 4 && digits <= 6 && (last.has(afterComma) || followsState):
		return n
	}
	return 0
}

// endsInState tells a state from the end of a street: Omaha NE from Oak St NE, and Hartford CT from Heron Ct.
func endsInState(words []word, n int, t *term) bool {
	start := len(words) - n
	switch {
	case start == 0:
		return false
	case words[start].has(afterComma):
		return true
	case isOnlyUnit(words[start-1]), words[start-1].has(hasDigit) && start < 3,
		awaitsRouteNumber(words[:start]): // County Road AA
		return false
	case !anyHas(words[:start], hasDigit):
		return !t.is(streetType | direction)
	case !t.is(streetType | direction | buildingPart):
		return start >= 3
	case words[start-1].is(streetType):
		return false
	}
	// A city must lie between the street and the state.
	for i := start - 1; i > 0 && !words[i].has(hasDigit); i-- {
		if words[i].has(afterComma) || i > 2 && (words[i-1].is(streetType) || words[i-2].is(unit|postBox)) {
			return true
		}
	}
	return false
}

func isNumericPostcode(w word) bool { return w.isNumber() && len(w.text) >= 4 && len(w.text) <= 6 }

// postcode gives a ZIP code its five digits, restoring lost zeros. Four-digit codes of other countries
// gain a zero too, which leaves them equal to each other.
func (r *reader) postcode(words []word) string {
	if !anyHas(words, hasDigit) {
		return ""
	}
	code := words[0].text
	plusFour := len(words) == 2 && len(words[1].text) == 4
	switch {
	case anyHas(words, hasLetter), len(words) > 1 && !plusFour:
		return r.join(words)
	case len(code) >= zipLength+2 && len(code) <= zipLength+4:
		code = code[:len(code)-4]
	}
	if len(code) < 3 || strings.Trim(code, "0") == "" || code == "99999" {
		return ""
	}
	if len(code) < zipLength {
		return "00"[:zipLength-len(code)] + code
	}
	return code
}

func (r *reader) stateColumn(words []word) string {
	if code := r.phrase(words).as(state); code != "" || r.saysNothing(words) {
		return code
	}
	return r.join(words)
}

var compass = map[string]string{"n": "north", "s": "south", "e": "east", "w": "west"}

func (r *reader) city(words []word) string {
	if r.saysNothing(words) {
		return ""
	}
	if len(words) > 1 && len(words[0].text) == 1 && words[0].is(direction) {
		return compass[words[0].text] + r.placeName(words[1:])
	}
	return r.placeName(words)
}

// placeName runs a street's or city's name together, with St, Crk and Fifth spelled one way.
func (r *reader) placeName(words []word) string {
	if len(words) == 1 {
		return placeSpelling(words[0])
	}
	start := r.text.Len()
	for _, w := range words {
		r.text.WriteString(placeSpelling(w))
	}
	return r.since(start)
}

func placeSpelling(w word) string {
	switch {
	case w.is(placeWord):
		return w.as(placeWord)
	case w.is(streetTypeOrName) && len(w.text) < len(w.as(fullType)):
		return w.as(fullType)
	}
	return w.text
}

// IsState reports whether a word is the code or the name of a state.
func IsState(text string) bool {
	r := newReader(0)
	var buffer wordBuffer
	words := r.scan(text, &buffer)
	return len(words) == 1 && words[0].is(state)
}
