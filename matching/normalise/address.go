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
		r.readLine(words, city, &a)
	}
	a.City, a.State, a.ZIP = cmp.Or(city, a.City), cmp.Or(region, a.State), cmp.Or(zip, a.ZIP)
	return a
}

func (r *reader) readLine(words []word, cityColumn string, a *Address) {
	words = r.cutRegion(words, a)
	words = r.respellNumbers(words)
	// Most lines have none of these parts, and are spared the search for them.
	present := rolesOf(words)
	if present&(careOf|opensPhrase) != 0 || anyHas(words, afterSlash) {
		words = r.cutCareOf(words)
	}
	if present&(postBox|ship) != 0 || anyHas(words, afterDot) {
		words = r.cutBox(words, a)
	}
	if present&distance != 0 {
		words = r.cutKilometer(words, a)
	}
	opensWithUnit := len(words) > 0 && (words[0].has(afterHash) || words[0].is(numberSign))
	words = r.cutUnits(words, a)
	before, after := r.cutStreet(words, a)
	// No 321, Street 128 and Calle Luna #321 give the house's number.
	if a.Number == "" && a.Street != "" && (opensWithUnit || r.terms[a.StreetType].is(leadingType)) {
		a.Number, a.Unit = a.Unit, ""
	}
	a.promoteSubunit()
	r.readRemainder(before, after, cityColumn, a)
}

func rolesOf(words []word) (roles role) {
	for i := range words {
		if t := words[i].term; t != nil {
			roles |= t.roles
		}
	}
	return roles
}

// cutCareOf takes out "c/o Acme Corp" and "Attn: Payroll", which say who gets the mail and not where.
func (r *reader) cutCareOf(words []word) []word {
	for i := 0; i+1 < len(words); i++ {
		_, n := r.opening(words[i:], careOf)
		if words[i].text == "c" && words[i+1].text == "o" { // as a phrase, this would be the Co of Co Rd
			n = 2
		}
		if n > 0 {
			words = without(words, i, i+n+r.addresseeLength(words[i+n:]))
		}
	}
	return words
}

// addresseeLength counts the words of a name up to where the address starts, or none if that cannot be told.
func (r *reader) addresseeLength(words []word) int {
	for n, w := range words {
		_, box := r.readNumbered(words[n:], postBox|unit|buildingPart)
		if box > 0 || w.isNumber() || n > 0 && (w.has(afterComma|hasDigit) || w.is(spelledNumber)) {
			return n
		}
	}
	if indexOf(words, streetType) >= 0 {
		return 0
	}
	return len(words)
}

// cutKilometer takes out the "Km 5.2" or "Km 5 Hm 2" that is a house's number on a Puerto Rican road.
func (r *reader) cutKilometer(words []word, a *Address) []word {
	from := indexOf(words, distance)
	if from < 0 {
		return words
	}
	number, to := "", from+1
	for ; to < len(words); to++ {
		w := words[to]
		if w.isNumber() && (words[to-1].is(distance) || w.tiedBy(afterDot)) {
			number += w.text
		} else if !w.is(distance) {
			break
		}
	}
	if number == "" {
		return words
	}
	a.Number = "km" + shortened(number)
	return without(words, from, to)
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
		city := r.city(after[start:])
		if cityColumn == "" && !isOnlyUnit(after[len(after)-1]) || city == cityColumn {
			a.City, after = city, after[:start]
		}
	}
	a.Extra = shortened(r.placeName(before) + r.placeName(after) + a.Extra)
}
