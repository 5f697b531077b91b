package normalise

// cutBox takes out "PO Box 917", "RR 2 Box 14", "Box 4086, PSC 731" or a ship's name.
func (r *reader) cutBox(words []word, a *Address) []word {
	for i := range words {
		number, n := r.readNumbered(words[i:], postBox)
		if n == 0 {
			continue
		}
		isPostOffice := words[i].text[0] == 'p'
		words = without(words, i, i+n)
		var carrier string
		words, carrier = r.cutCarrier(words, i, isPostOffice)
		if carrier == "" {
			a.Box = "po" + number
		} else {
			a.Box = carrier + "box" + number
		}
		return words
	}
	words, a.Box = r.cutShip(words)
	return words
}

// readNumbered reads the identifier after a phrase in one of the roles, and counts the words of both.
func (r *reader) readNumbered(words []word, roles role) (identifier string, n int) {
	_, n = r.opening(words, roles)
	if n > 0 && n < len(words) && words[n].is(numberSign) {
		n++
	}
	if n == 0 || n == len(words) {
		return "", 0
	}
	rest := words[n:]
	isLettered := isOneLetter(rest[0]) && isIdentifier(rest) && (n > 1 || clauseLength(rest) == 1)
	if !rest[0].has(hasDigit) && !isLettered {
		return "", 0
	}
	length := identifierLength(rest)
	return withoutLeadingZeros(r.join(rest[:length])), n + length
}

// cutCarrier takes out the route, military post office or ship that a box belongs to. The box stood before words[box].
func (r *reader) cutCarrier(words []word, box int, isPostOffice bool) ([]word, string) {
	for i := 0; i <= box && i < len(words); i++ {
		number, n := r.readNumbered(words[i:], boxRoute)
		if n == 0 || i+n < box {
			continue
		}
		// Route 2 and Unit 2 may belong to a street address that has a box as well.
		standsAlone := i == 0 || i < box && words[i].has(afterComma) || words[i].is(unit)
		mayBeStreet := !standsAlone || isPostOffice && !words[i].is(unit) || indexOf(words[:i], streetType) >= 0
		kind, m := r.opening(words[i:], boxRoute)
		if mayBeStreet && m == 1 && kind.is(anyStreetType|unit) {
			continue
		}
		return without(words, i, i+n), kind.as(boxRoute) + number
	}
	return r.cutShip(words)
}

// cutShip takes out "USS Nimitz (CVN 68)" and returns it without the hull number, which is often left off.
func (r *reader) cutShip(words []word) ([]word, string) {
	for i := range words {
		_, n := r.opening(words[i:], ship)
		if n == 0 || indexOf(words[i:], streetType) >= 0 {
			continue
		}
		start, end := i+n, i+clauseLength(words[i:])
		for j := start; j < end; j++ {
			if words[j].is(unit) || words[j].text == "fpo" {
				end = j
			}
		}
		name := words[start:end]
		if last := len(name) - 1; last > 1 && name[last].isNumber() {
			name = name[:last-1]
		} else if last > 0 && name[last].has(hasDigit) {
			name = name[:last]
		}
		if len(name) > 0 {
			carrier := r.join(words[i : start+len(name)])
			return without(words, i, end), carrier
		}
	}
	return words, ""
}
