package scan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"namesake/matching/names"
)

// Where a scanner drops the separators, an ID may be part of a value: DAKOTA, or the DAD in LINDADDFN.
// So the ways of dividing the text are scored, and the best is taken.

const (
	idLength     = len("DAQ")
	longestValue = 130
)

// shapes gives the IDs whose values have each shape.
var shapes = []struct {
	ids   string
	shape func() *regexp.Regexp
	// isOld is true of IDs that only version 1 has.
	isOld bool
}{
	{ids: "DCS DAC DAD DCT DBN DBG DAI", shape: pattern(`^\D*$`)},
	{ids: "DAG DAH DCF DCI DCJ DCK DCE DCH DCL DCM DCN DCO DCP DCQ DCR", shape: pattern(``)},
	{ids: "DAQ", shape: pattern(`^[A-Z\d* -]{4,25}$`)},
	{ids: "DBA DBB DBD DDB DDC DDH DDI DDJ", shape: pattern(`^(\d{8}|NONE|UNAVL)?$`)},
	{ids: "DAJ", shape: pattern(`^[A-Z]{2}$`)},
	{ids: "DAK", shape: pattern(`^(\d{5}[\d -]{0,6}|[A-Z]\d[A-Z] ?\d[A-Z]\d)$`)},
	{ids: "DCA DCB DCD DCU DBS", shape: pattern(`^.{0,12}$`)},
	{ids: "DBC DDA DDD DDE DDF DDG DDK DDL DDM DDN DDO", shape: pattern(`^.?$`)},
	{ids: "DCG", shape: pattern(`^(USA|CAN|MEX)$`)},
	{ids: "DAU DAV DAW DAX", shape: pattern(`^\d.{0,7}$`)},
	{ids: "DAY DAZ", shape: pattern(`^(BA|BL|BK|BR|DI|GR|GY|HA|HZ|MA|PN|RE|SA|SD|WH|UN)[A-Z]{0,5}$`)},
	{ids: "DAA DAB DAN DBO DBP DBQ", shape: pattern(`^\D*$`), isOld: true},
	{ids: "DAL DAM", shape: pattern(`^.*\d.*$`), isOld: true},
	{ids: "DAO", shape: pattern(`^[A-Z]{2}$`), isOld: true},
	{ids: "DAP DBK DBL DBM", shape: pattern(`^[\d -]*$`), isOld: true},
	{ids: "DAE DAF DAR DAS DAT DBE DBF DBH DBI DBJ DBR", shape: pattern(`^.{0,10}$`), isOld: true},
}

// usualOrder has the runs of IDs that most issuers write together.
const usualOrder = "DCS DDE DAC DDF DAD DDG, DCS DAC DAD DBD, DCS DCT, DAA DAG DAH DAI DAJ DAK, DAG DAI"

// division is one way to divide the text before an ID.
type division struct {
	elements []element
	score    int
}

func elementsRunTogether(text string, version int) []element {
	const kept = 8
	shapeOf := shapesIn(version)
	idAt := func(at int) string { return text[at:min(at+idLength, len(text))] }
	// best holds, for each place where an ID may start, the best divisions of all that is before it.
	best := map[int][]division{0: {{}}}
	for from := range len(text) {
		id := idAt(from)
		if shapeOf[id] == nil || best[from] == nil {
			continue
		}
		for to := from + idLength; to <= min(len(text), from+longestValue); to++ {
			next := element{id, text[from+idLength : to]}
			if to < len(text) && shapeOf[idAt(to)] == nil || !shapeOf[id].MatchString(trimmed(next.value)) {
				continue
			}
			all := slices.Concat(best[to], extended(best[from], next, scoreOf(next, idAt(to))))
			slices.SortStableFunc(all, func(a, b division) int { return cmp.Compare(b.score, a.score) })
			best[to] = all[:min(len(all), kept)]
		}
	}
	if len(best[len(text)]) == 0 {
		return nil
	}
	return best[len(text)][0].elements
}

func shapesIn(version int) map[string]*regexp.Regexp {
	shapeOf := map[string]*regexp.Regexp{}
	for _, s := range shapes {
		for id := range strings.FieldsSeq(s.ids) {
			if !s.isOld || version <= 1 {
				shapeOf[id] = s.shape()
			}
		}
	}
	return shapeOf
}

// extended adds an element to each division that lacks its ID.
func extended(divisions []division, next element, score int) (longer []division) {
	for _, d := range divisions {
		if !slices.ContainsFunc(d.elements, func(e element) bool { return e.id == next.id }) {
			longer = append(longer, division{append(slices.Clip(d.elements), next), d.score + score})
		}
	}
	return longer
}

// scoreOf says how likely an element is to be a real one, given the ID that follows it.
func scoreOf(e element, nextID string) int {
	score, value := 1, strings.ToLower(trimmed(e.value))
	if value != "" {
		score += 4
	}
	if strings.Contains(usualOrder, e.id+" "+nextID) {
		score += 2
	}
	book := names.Builtin()
	isGiven := (e.id == "DAC" || e.id == "DAD") && book.IsGiven(value)
	if isGiven || e.id == "DCS" && book.FamilyShare(value) > book.FamilyShare("") {
		score += 2
	}
	return score
}
