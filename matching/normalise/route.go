package normalise

import (
	"cmp"
	"slices"
)

// The usual spellings in the table of routes that the code must know.
const (
	anyHighway = "hwy"
	anyRoad    = "rd"
	stateRoute = "sr"
	countyRoad = "cr"
)

// Route reports whether the street is a road known by a number or letters, and whose numbering that is: us, sr, cr
// and so on. The system is "" for "Highway 50", which could be anyone's.
func (a Address) Route() (system string, isRoute bool) {
	const mostLetters = 3
	if a.Street == "" || !isDigit(a.Street[0]) && len(a.Street) > mostLetters {
		return "", false
	}
	switch kind := loadLexicon()[a.StreetType].as(route); kind {
	case "":
		return "", false
	case anyHighway, anyRoad:
		return "", len(a.Street) < mostLetters || isDigit(a.Street[0]) && !isOrdinal(word{text: a.Street})
	default:
		return kind, true
	}
}

// readRoute reads a road known by a number or letter, and counts its words: US Hwy 50, County Road GV, Avenue B.
func (r *reader) readRoute(words []word, a *Address) int {
	kind, branch, n := r.routeWords(words)
	if n == 0 && len(words) > 1 && words[0].is(streetType) &&
		(len(words) == 2 || words[1].isNumber() && !words[2].is(streetType)) {
		kind, n = words[0].as(streetType), 1
	}
	if n == 0 && !isGridStreet(words, a) || n > 0 && !namesRoute(words[n:], kind, n) {
		return 0
	}
	end := n + 1
	if end < len(words) && isRouteLetter(words[end:]) {
		end++
	}
	name := withoutLeadingZeros(r.join(words[n:end]))
	// The second direction of "E County Road 200 N" tells the road from 200 S.
	if end < len(words) && a.Direction != "" && words[end].is(direction) && words[end].as(direction) != a.Direction &&
		(end+1 == len(words) || len(words[end].text) <= 2 || n == 0) {
		name += words[end].as(direction)
		end++
	}
	if end < len(words) && words[end].is(routeBranch) {
		branch = words[end].as(routeBranch)
		end++
	}
	if end+1 == len(words) && words[end].is(streetType) { // FM 1960 Rd
		end++
	}
	a.Street, a.StreetType = name+branch, kind
	return end
}

// routeWords reads what stands before a route's number, and leaves at least one word.
func (r *reader) routeWords(words []word) (kind, branch string, n int) {
	for n < len(words)-1 {
		rest := words[n : len(words)-1]
		t, m := r.opening(rest, route|routeBranch)
		said := t.as(route)
		switch {
		case t.is(routeBranch):
			branch, said = t.as(routeBranch), anyHighway
		case m == 0 && n > 0 && rest[0].is(numberSign):
			m = 1
		case m == 0:
			said, m = stateRoute, r.stateWords(words[n:])
		}
		if m == 0 {
			break
		}
		if kind == "" || kind == anyHighway || kind == anyRoad {
			kind = cmp.Or(said, kind)
		}
		n += m
	}
	return kind, branch, n
}

// stateWords counts the words that make a road the state's in "St Rte 9", "NY 9", "M-59" and "New York Route 9".
func (r *reader) stateWords(words []word) int {
	first, next := words[0], words[1]
	switch {
	case first.text == "st" && next.is(route),
		len(first.text) == 2 && first.is(state) && !first.is(streetType|direction) && isDigit(next.text[0]),
		(first.text == "m" || first.text == "k") && next.isNumber():
		return 1
	case next.is(streetType) && !next.is(route), !slices.ContainsFunc(words[1:], isHouseNumber):
		return 0
	}
	_, n := r.opening(words[:len(words)-1], state)
	if n > 0 && words[n].is(route) && words[n].as(route) != anyRoad {
		return n
	}
	return 0
}

// namesRoute reports whether words start with the number or letters of a road, after so many words of its kind.
func namesRoute(words []word, kind string, kindWords int) bool {
	name := words[0]
	switch {
	case isDigit(name.text[0]):
		return !isOrdinal(name)
	case len(name.text) == 1:
		return !name.is(direction) || kindWords == 1 || kind == countyRoad
	case name.is(streetType | direction):
		return false
	case kind == countyRoad && len(words) > 1: // a city may follow: Country Rd El Paso
		return len(name.text) == 2 && !name.is(anyStreetType|particle|particleOrName)
	case kind == countyRoad:
		return len(name.text) <= 2 || len(name.text) == 3 && kindWords > 1 && !name.is(anyStreetType)
	}
	return name.text == "a1a" || len(name.text) == 2 && repeatsOneCharacter(name.text)
}

// awaitsRouteNumber reports whether words end with a house number and a kind of road that has no name: 12 County Road.
func awaitsRouteNumber(words []word) bool {
	start := len(words)
	isNumbered := false
	for ; start > 0 && words[start-1].is(route|routeBranch|direction); start-- {
		kind := words[start-1].as(route)
		isNumbered = isNumbered || kind == anyHighway || kind == countyRoad || start == len(words) && kind != anyRoad
	}
	return isNumbered && words[len(words)-1].is(route) &&
		(start == 0 || isHouseNumber(words[start-1]) && indexOf(words[:start], route|postBox|unit) < 0)
}

// isRouteLetter is true of the letter that ends Route 9-W or Route 17 A.
func isRouteLetter(words []word) bool {
	return isOneLetter(words[0]) && (words[0].tiedBy(afterHyphen) || len(words) == 1 && !words[0].is(direction))
}

// isGridStreet is true of the "200 West" of Utah's "100 North 200 West".
func isGridStreet(words []word, a *Address) bool {
	return a.Direction != "" && len(words) > 1 && words[0].isNumber() && words[1].is(direction) &&
		(len(words) == 2 || !words[2].is(streetType))
}
