package normalise

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"
)

// cutStreet reads the house number and the street, and returns the words on either side of them.
func (r *reader) cutStreet(words []word, a *Address) (before, after []word) {
	start, hasNumber := r.findStreet(words, a)
	if start < 0 {
		return nil, words
	}
	before, words = words[:start], words[start:]
	if hasNumber {
		words = r.cutHouseNumber(words, a)
	}
	if len(words) == 0 {
		return before, nil
	}
	clause := words[:clauseLength(words)]
	// Something before a state is a city, even where no type or comma ends the street: 610 E Main Marion KS.
	if a.State != "" && len(clause) == len(words) && runsIntoCity(clause) {
		clause = clause[:len(clause)-1]
	}
	n := r.readStreet(clause, a)
	// A number left over is the house's in "Ansbacher Strasse 23", and a unit's in "12 Oak St 4B".
	if n < len(clause) && clause[n].has(hasDigit) && len(clause[n].text) <= 4 && !isOrdinal(clause[n]) {
		end := n + identifierLength(clause[n:])
		if a.Number == "" {
			a.Number = r.join(clause[n:end])
		} else {
			a.addUnit("", r.join(clause[n:end]))
		}
		n = end
	}
	return before, words[n:]
}

// runsIntoCity reports whether a clause that ends in a city has nothing to mark where the street stops.
func runsIntoCity(clause []word) bool {
	if len(clause) > 2 && clause[0].is(leadingType) {
		clause = clause[1:]
	}
	return len(clause) > 1 && indexOf(clause, anyStreetType|route|leadingType) < 0 &&
		!clause[len(clause)-2].is(direction)
}

// findStreet returns where the house number or else the street starts, or -1 where there is neither.
func (r *reader) findStreet(words []word, a *Address) (start int, hasNumber bool) {
	for i, w := range words {
		if w.has(hasDigit) && i+1 < len(words) && isSpanishType(words[i+1]) { // a block and lot: B12 Calle 5
			return i, true
		}
		if !isHouseNumber(w) {
			continue
		}
		leadsName := i+1 < len(words) && !words[i+1].has(afterComma)
		if i == 0 || leadsName && !followsStreet(words, i) {
			return i + buildingLength(words[i:]), true
		}
		break
	}
	// Urb Las Flores Calle Luna 12
	if i := slices.IndexFunc(words, isSpanishType); i >= 0 && clauseLength(words[i:]) > 1 {
		return i, false
	}
	for start := 0; start < len(words); {
		clause := words[start : start+clauseLength(words[start:])]
		// Beside a box, "Church Street Station" is the post office.
		if len(clause) > 1 && clause[len(clause)-1].is(streetType) ||
			a.Box == "" && (anyHas(clause, hasDigit) || indexOf(clause[1:], streetType) >= 0) {
			return start, false
		}
		start += len(clause)
	}
	if len(words) == 0 || a.Box != "" || a.State != "" && clauseLength(words) == len(words) {
		return -1, false
	}
	return 0, false
}

// buildingLength counts the words of a numbered building that a street address follows: 1 Penn Plaza, 250 W 34th St.
func buildingLength(words []word) int {
	for i := 3; i < len(words)-2; i++ {
		// A building may be named like a street, as 1 Liberty Place is, but then its number is small.
		namesBuilding := indexOf(words[:i], streetType|leadingType) < 0 ||
			len(words[0].text) == 1 && len(words[i].text) > 2
		if namesBuilding && !words[i-1].is(route|direction) && opensStreetAddress(words[i:]) {
			return i
		}
	}
	return 0
}

// opensStreetAddress reports whether words start with a house number, a name and a street type.
func opensStreetAddress(words []word) bool {
	clause := words[:clauseLength(words)]
	return len(clause) > 2 && clause[0].isNumber() && !clause[1].isNumber() && indexOf(clause[2:], streetType) >= 0
}

// isSpanishType is true of Calle and Camino.
func isSpanishType(w word) bool { return w.is(leadingType) && !w.is(anyStreetType) }

// followsStreet reports whether the number at words[i], which is not the first word, comes after a street's name.
func followsStreet(words []word, i int) bool {
	number := words[i]
	if len(number.text) > 3 && indexOf(words[1:i], streetType) >= 0 {
		return true
	}
	return !number.has(afterComma) && words[i-1].is(streetType|route|leadingType)
}

// isHouseNumber is true of 12 and 12B, and of Wisconsin's N165.
func isHouseNumber(w word) bool {
	return isDigit(w.text[0]) && !isOrdinal(w) || isGridNumber(w)
}

func isGridNumber(w word) bool {
	return len(w.text) > 1 && isDigit(w.text[1]) && strings.IndexByte("nsew", w.text[0]) >= 0
}

func (r *reader) cutHouseNumber(words []word, a *Address) []word {
	if len(words) > 2 && words[1].tiedBy(afterSlash) && words[1].has(hasDigit) { // 4/12 is unit 4 of number 12
		a.addUnit("", words[0].text)
		words = words[1:]
	}
	n := 1
	for n < len(words)-1 && (isGridNumber(words[n]) && isGridNumber(words[0]) ||
		words[n].tiedBy(afterHyphen) && (isHouseNumber(words[n]) || len(words[n].text) == 1)) {
		n++
	}
	a.Number = withoutLeadingZeros(r.join(words[:n]))
	words = words[n:]
	if len(words) > 2 && words[0].text == "1" && words[1].tiedBy(afterSlash) { // 12 1/2
		return words[2:]
	}
	return words
}

// readStreet reads the street that a clause starts with, and counts its words.
func (r *reader) readStreet(clause []word, a *Address) int {
	start := r.leadingDirection(clause, a)
	words := clause[start:]
	n := r.readRoute(words, a)
	if n == 0 {
		n = r.readNamedStreet(words, a)
	}
	// A direction that more words follow may belong to the city: 2735 Pawtucket Ave East Providence.
	if t, m := r.opening(words[n:], direction); m > 0 {
		spelling := r.join(words[n : n+m])
		if n+m == len(words) || len(spelling) == 2 || len(spelling) == 1 && a.Direction == "" {
			a.Direction, n = cmp.Or(a.Direction, t.as(direction)), n+m
		}
	}
	return start + n
}

// leadingDirection reads the N of "N Main St", but leaves that of "N St", and counts its words.
func (r *reader) leadingDirection(words []word, a *Address) int {
	if len(words) > 2 && words[0].text == "s" && len(words[1].text) == 1 && r.phrase(words[:2]).is(route) { // S.R. 9
		return 0
	}
	for longest := min(2, len(words)-1); longest > 0; longest-- {
		t, n := r.opening(words[:longest], direction)
		if n == 0 {
			break
		}
		rest := words[n:]
		isNumberedRoute := len(rest) > 1 && rest[0].is(route) && rest[1].has(hasDigit)
		if !rest[0].is(streetType) || indexOf(rest[1:], anyStreetType) >= 0 || isNumberedRoute {
			a.Direction = t.as(direction)
			return n
		}
	}
	return 0
}

func (r *reader) readNamedStreet(words []word, a *Address) int {
	if len(words) > 1 && words[0].is(leadingType) && !words[1].is(anyStreetType) && indexOf(words[1:], streetType) < 0 {
		n := 1 + untypedLength(words[1:])
		a.Street, a.StreetType = r.placeName(words[1:n]), words[0].as(leadingType)
		return n
	}
	var name []word
	n := typePosition(words)
	if n > 0 {
		name, a.StreetType = words[:n], words[n].as(anyStreetType)
		n++
	} else {
		n = untypedLength(words)
		name = words[:n]
	}
	if a.StreetType == "" || !words[n-1].is(streetType) {
		if street, kind, m := r.mistypedStreet(words[:n]); m > 0 {
			a.Street, a.StreetType = street, kind
			return m
		}
	}
	if last := name[len(name)-1]; len(name) > 1 && len(last.text) <= 2 && last.is(direction) && a.Direction == "" {
		name, a.Direction = name[:len(name)-1], last.as(direction)
	}
	if last := &name[len(name)-1]; len(name) > 1 && last.is(streetType) { // no saint ends 187th St Ct
		last.text, last.term = last.as(fullType), nil
	}
	a.Street = r.placeName(name)
	if len(name) == 1 && name[0].isNumber() && a.StreetType != "" && a.StreetType != anyHighway {
		a.Street += ordinalEnding(a.Street)
	}
	return n
}

// untypedLength counts the words of a name that no type ends, which runs up to a number.
func untypedLength(words []word) int {
	isNumber := func(w word) bool { return w.has(hasDigit) && !isOrdinal(w) }
	if i := slices.IndexFunc(words[1:], isNumber); i >= 0 {
		return i + 1
	}
	return len(words)
}

// FullStreet is the street's name with its type, where that is a word that could belong to the name:
// the oakhill of Oak Hl.
func (a Address) FullStreet() string {
	if kind := loadLexicon()[a.StreetType]; !kind.is(streetType) {
		return a.Street + kind.as(fullType)
	}
	return a.Street
}

// typePosition finds the word that ends a street's name, which is never its first, or returns 0.
func typePosition(words []word) int {
	if i := indexOf(words[1:], streetType) + 1; i > 0 {
		// The later type is the street's in "Old Post Road Ct" and "Port St Lucie Blvd", but not in "Benton Pl St Louis".
		for j := i + 1; j < len(words) && j <= i+2; j++ {
			saint := words[j].text == "st" && j+1 < len(words) && !words[j+1].is(direction)
			if words[j].is(streetType) && !saint && (j == i+1 || words[i].text == "st" || words[i+1].is(direction)) {
				return j
			}
		}
		return i
	}
	i := indexOf(words[1:], streetTypeOrName) + 1
	for i > 0 && i+1 < len(words) && words[i+1].is(streetTypeOrName) {
		i++
	}
	return i
}

// longTypes are long enough to be recognized through a slip or a missing space.
var longTypes = [...]string{
	"street", "avenue", "crescent", "circuit", "boulevard", "parkway", "terrace",
	"strasse", "place", "drive", "court", "circle", "road",
}

// mistypedStreet finds the type in "Pridhamstreet", "Clift Crecent" and "Bedford S treet", and counts the
// words up to it.
func (r *reader) mistypedStreet(words []word) (street, kind string, n int) {
	for n = 1; n <= len(words); n++ {
		text := words[n-1].text
		for _, long := range longTypes {
			kind = r.terms[long].as(streetType)
			if joined := r.endsWith(words[:n], long); joined != "" && (n == 1 || len(text) != len(long)+1) {
				return joined, kind, n
			}
			if n > 1 && len(long) > 4 && words[n-1].term == nil && isSlipOf(text, long) {
				return r.placeName(words[:n-1]), kind, n
			}
		}
	}
	return "", "", 0
}

// endsWith returns what stands before an ending once words are run together, if that is enough for a name.
func (r *reader) endsWith(words []word, ending string) string {
	const shortestName = 3
	last := words[len(words)-1].text
	if !strings.HasSuffix(last, ending) && !strings.HasSuffix(ending, last) {
		return ""
	}
	if name, found := strings.CutSuffix(r.placeName(words), ending); found && len(name) >= shortestName && name != "rail" {
		return name
	}
	return ""
}

func isSlipOf(text, long string) bool {
	return len(text) >= len(long)-1 && len(text) <= len(long)+1 &&
		(text[0] == long[0] || text[len(text)-1] == long[len(long)-1]) &&
		edlib.OSADamerauLevenshteinDistance(text, long) == 1
}
