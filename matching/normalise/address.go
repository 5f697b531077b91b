package normalise

import (
	"cmp"
	"slices"

	"namesake/matching/record"
)

// address reads a line from both ends: the ZIP code and state from the right, then boxes and units
// wherever they stand, then the number and street from the left. What remains is the city or extra.
// A value in a column of its own outranks the same one in the line.
func (r *reader) address(written *record.Address) Address {
	var buffer wordBuffer
	city := r.city(r.scan(written.City, &buffer))
	region := r.stateColumn(r.scan(written.State, &buffer))
	zip := r.postcode(r.scan(cutDecimalZero(written.ZIP), &buffer))

	var a Address
	words := r.scan(written.Line, &buffer)
	if !r.saysNothing(words) {
		words = r.cutRegion(words, &a)
		words = r.cutBox(words, &a)
		opensWithUnit := len(words) > 0 && (words[0].has(afterHash) || words[0].text == "no")
		words = r.cutUnits(words, &a)
		before, after := r.cutStreet(words, &a)
		if opensWithUnit && a.Number == "" && a.Street != "" { // No 321, Street 128
			a.Number, a.Unit = a.Unit, ""
		}
		r.readRemainder(before, after, city, &a)
	}
	a.City, a.State, a.ZIP = cmp.Or(city, a.City), cmp.Or(region, a.State), cmp.Or(zip, a.ZIP)
	return a
}

// readRemainder finds a postcode and the city after the street, and keeps all else as extra.
func (r *reader) readRemainder(before, after []word, cityColumn string, a *Address) {
	if len(before) == 0 && len(after) == 0 {
		return
	}
	if i := slices.IndexFunc(after, isNumericPostcode); i >= 0 && a.ZIP == "" {
		a.ZIP = r.postcode(after[i : i+1])
		if i > 0 && after[i].tiedBy(afterHyphen) { // a country's letters: FL-2198
			after = without(after, i-1, i+1)
		} else {
			after = without(after, i, i+1)
		}
	}
	if len(after) > 0 {
		start := len(after) - 1
		for start > 0 && !after[start].has(afterComma) {
			start--
		}
		if city := r.city(after[start:]); cityColumn == "" && !after[len(after)-1].is(unit) || city == cityColumn {
			a.City, after = city, after[:start]
		}
	}
	start := r.text.Len()
	r.text.WriteString(a.Extra)
	for _, words := range [...][]word{before, after} {
		for i := range words {
			r.text.WriteString(words[i].text)
		}
	}
	a.Extra = r.since(start)
}

// cutBox takes out "PO Box 917" or "PSC 731 Box 4086".
func (r *reader) cutBox(words []word, a *Address) []word {
	if indexOf(words, postBox) < 0 {
		return words
	}
	for i := range words {
		_, n := r.opening(words[i:], postBox)
		if n == 0 || i+n == len(words) || !words[i+n].has(hasDigit) {
			continue
		}
		end := i + n + identifierLength(words[i+n:])
		number := r.join(words[i+n : end])
		a.Box = "po" + number
		if n == 1 && i >= 2 && words[i-1].has(hasDigit) {
			kind, m := r.closing(words[:i-1], boxRoute)
			if m > 0 && (i-1 == m || words[i-1-m].has(afterComma) || !kind.is(route|streetType)) {
				a.Box = kind.as(boxRoute) + words[i-1].text + "box" + number
				i -= m + 1
			}
		}
		return without(words, i, end)
	}
	return words
}

// cutUnits takes out "Apt 4", "#4", "Building C" and "3rd Floor".
func (r *reader) cutUnits(words []word, a *Address) []word {
	for i := 0; i < len(words); {
		w, rest := words[i], words[i+1:]
		end := i + 1
		switch {
		case w.is(unit) && len(rest) > 0 && rest[0].is(unit): // Apt No 4
		case len(rest) > 0 && (w.is(unit) || w.is(buildingPart) && !rest[0].tiedBy(afterHyphen)) && isIdentifier(rest):
			end += identifierLength(rest)
			a.addUnit(w.as(buildingPart), r.join(words[i+1:end]))
		case w.has(afterHash) && isIdentifier(words[i:]):
			end = i + identifierLength(words[i:])
			a.addUnit("", r.join(words[i:end]))
		case isOrdinal(w) && len(rest) > 0 && rest[0].as(buildingPart) == "fl":
			end++
			a.addUnit("fl", w.text[:len(w.text)-2])
		default:
			i++
			continue
		}
		words = without(words, i, end)
	}
	return words
}

func (a *Address) addUnit(buildingPart, identifier string) {
	if buildingPart == "" && a.Unit == "" {
		a.Unit = identifier
	} else {
		a.Extra += buildingPart + identifier
	}
}

// isIdentifier says whether words start with what could tell one unit from the next: 4, 12B or C.
func isIdentifier(words []word) bool {
	w := words[0]
	if w.has(afterComma) && !w.has(afterHash) || isOrdinal(w) {
		return false
	}
	namesStreet := len(words) > 1 && words[1].is(streetType) && !words[1].has(afterComma)
	return w.has(hasDigit) || len(w.text) <= 2 && !w.is(anyStreetType) && !namesStreet
}

// identifierLength counts the words of 4, 4-B or a final 4 B.
func identifierLength(words []word) int {
	n := 1
	for n < len(words) && words[n].tiedBy(afterHyphen) {
		n++
	}
	if n == 1 && clauseLength(words) == 2 && words[0].isNumber() && len(words[1].text) == 1 {
		return 2
	}
	return n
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
