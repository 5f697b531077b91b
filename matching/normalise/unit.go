package normalise

import "strings"

// These labels head the table of building parts.
const (
	buildingLabel = "bldg"
	floorLabel    = "flr"
	subunitLabel  = "subunit"
)

// Urbanization names a Puerto Rican housing estate. Those of one ZIP code repeat each other's streets and numbers.
func (a Address) Urbanization() string {
	_, name, _ := strings.Cut(a.Extra, "urbanizacion")
	return name
}

// shortened bounds a text that was put together from many words.
func shortened(text string) string { return text[:min(len(text), 2*maxWordLength)] }

// addUnit files an identifier under a label, or as the main unit where it has none.
func (a *Address) addUnit(label, identifier string) {
	identifier = withoutLeadingZeros(identifier)
	switch {
	case label == "" && (a.Unit == "" || a.Unit == identifier):
		a.Unit = identifier
	case label == buildingLabel:
		a.Building = shortened(a.Building + identifier)
	case label == floorLabel:
		a.Floor = shortened(a.Floor + identifier)
	default:
		a.Subunit = shortened(a.Subunit + identifier)
	}
}

// promoteSubunit makes a room or a lot the main unit, where there is no other.
func (a *Address) promoteSubunit() {
	if a.Unit == "" {
		a.Unit, a.Subunit = a.Subunit, ""
	}
}

// cutUnits takes out "Apt 4", "#4", "Building C", "3rd Floor" and "Basement".
func (r *reader) cutUnits(words []word, a *Address) []word {
	for i := 0; i < len(words); {
		if n := r.readUnit(words, i, a); n > 0 {
			words = without(words, i, i+n)
		} else {
			i++
		}
	}
	return words
}

// readUnit reads the unit that starts at words[i], if one does, and counts its words.
func (r *reader) readUnit(words []word, i int, a *Address) int {
	w, rest := words[i], words[i+1:]
	switch {
	case len(rest) > 0 && rest[0].is(buildingPart) && countsFloors(words, i):
		a.addUnit(floorLabel, floorNumber(w))
		return 2
	case !w.is(unit|buildingPart|bareUnit) && !w.has(afterHash), namesPlace(words, i):
		return 0
	case w.is(unit) && len(rest) > 0 && rest[0].is(unit|bareUnit) && !rest[0].is(numberSign): // Apt Rear
		rest[0].marks |= afterHash
		return 1
	case w.is(unit | buildingPart):
		if n := r.readDesignatedUnit(words[i:], a); n > 0 {
			return n
		}
	}
	switch {
	case w.is(bareUnit):
		return r.readBareUnit(words, i, a)
	case w.has(afterHash) && isIdentifier(words[i:]):
		n := identifierLength(words[i:])
		a.addUnit("", r.join(words[i:i+n]))
		return n
	}
	return 0
}

// readDesignatedUnit reads "Apt 4", "Room No 4" or "Floor 4th", and counts its words.
func (r *reader) readDesignatedUnit(words []word, a *Address) int {
	label, start := words[0].as(buildingPart), 1
	if len(words) > 2 && words[1].is(numberSign) {
		start++
	}
	rest := words[start:]
	switch {
	case len(rest) == 0, words[0].is(state) && rest[0].tiedBy(afterHyphen): // the postcode FL-9495
		return 0
	case label == floorLabel && clauseLength(rest) == 1 && !rest[0].has(afterComma) && floorNumber(rest[0]) != "":
		a.addUnit(label, floorNumber(rest[0]))
		return start + 1
	case isIdentifier(rest):
		n := identifierLength(rest)
		a.addUnit(label, r.join(rest[:n]))
		return start + n
	}
	return 0
}

// readBareUnit reads "Rear", "Lower Level" or "Penthouse 2", and counts its words.
func (r *reader) readBareUnit(words []word, i int, a *Address) int {
	w, rest := words[i], words[i+1:i+clauseLength(words[i:])]
	name, n := w.as(bareUnit), 0
	switch {
	case len(rest) == 0:
	case rest[0].is(unit|buildingPart) && (len(rest) == 1 || !isIdentifier(rest[1:])): // Penthouse Suite
		n = 1
	case rest[0].is(unit | buildingPart | bareUnit):
	case i > 0 && isIdentifier(rest):
		n = identifierLength(rest)
		name += r.join(rest[:n])
	case w.is(placeWord), indexOf(rest, streetType) >= 0 && i > 0 && !followsType(words, i): // Upper Darby
		return 0
	}
	a.addUnit(subunitLabel, name)
	return 1 + n
}

// namesPlace reports whether a word that could lead a unit is part of a street here: 12 Lake Front, 12 FL 50.
func namesPlace(words []word, i int) bool {
	w := words[i]
	switch {
	case (w.has(afterHash) && w.isNumber() || w.is(numberSign)) && awaitsRouteNumber(words[:i]):
		return true
	case w.as(buildingPart) == buildingLabel && indexOf(words[:i], streetType) < 0 && opensStreetAddress(words[i+1:]):
		return true // Acme Tower 415 Mission St
	case w.has(afterComma | afterHash):
		return false
	case i == 1 && isHouseNumber(words[0]) && w.is(route|state|bareUnit):
		return true
	}
	// Ste is also Sainte, and Flat a street type, but with a number they are units wherever they stand.
	return w.is(bareUnit|buildingPart) && w.is(placeWord|anyStreetType) && !followsType(words, i)
}

// followsType reports whether a street has ended before words[i], as it has not after "12 N Lake".
func followsType(words []word, i int) bool {
	if i < 3 {
		return i == 2 && words[1].is(streetType)
	}
	last := words[i-1]
	return last.is(streetType|direction) || last.has(hasDigit) || last.is(streetTypeOrName) && !words[i-2].is(direction)
}

// countsFloors is true of the first word of "3rd Floor" and "Oak St 3 Fl", but not of "Hwy 9 Fl 3".
func countsFloors(words []word, i int) bool {
	w, floor, rest := words[i], words[i+1], words[i+2:]
	if floor.as(buildingPart) != floorLabel || floor.has(afterComma) || floorNumber(w) == "" {
		return false
	}
	if !w.isNumber() {
		return true
	}
	return i > 0 && (w.has(afterComma) || !words[i-1].is(route)) && (len(rest) == 0 || !isIdentifier(rest))
}

// floorNumber returns the 3 of 3, 3rd or Third, or else "".
func floorNumber(w word) string {
	if w.isNumber() {
		return w.text
	}
	return ordinalNumber(w)
}

// isIdentifier says whether words start with what could tell one unit from the next: 4, 12B or C.
func isIdentifier(words []word) bool {
	w := words[0]
	if w.has(afterComma) && !w.has(afterHash) || isOrdinal(w) {
		return false
	}
	namesStreet := len(words) > 1 && words[1].is(streetType) && !words[1].has(afterComma)
	return w.has(hasDigit) || len(w.text) <= 2 && !w.is(streetType) && !namesStreet
}

// identifierLength counts the words of 4, 4-B, or a final 4 B or B 4.
func identifierLength(words []word) int {
	n := 1
	for n < len(words) && words[n].tiedBy(afterHyphen) {
		n++
	}
	if n == 1 && clauseLength(words) == 2 && !words[1].has(afterHash) &&
		(words[0].isNumber() && len(words[1].text) == 1 || isOneLetter(words[0]) && words[1].isNumber()) {
		return 2
	}
	return n
}

// isOnlyUnit is true of Suite, but not of the Key of Longboat Key.
func isOnlyUnit(w word) bool { return w.is(unit) && !w.is(anyStreetType) }

func isOneLetter(w word) bool { return len(w.text) == 1 && !w.isNumber() }
