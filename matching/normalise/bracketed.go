package normalise

import (
	"slices"
	"strings"

	"namesake/matching/record"
)

// appendBracketed adds the names that a word in brackets or quotation marks makes of the last name that was read:
// Kevin Zhuang from Xiaoming (Kevin) Zhuang, and Mary Smith from Mary (Smith) Jones. Only a first-name or a surname
// column says which of the two it is.
func (r *reader) appendBracketed(names []Name, written *record.Name) []Name {
	if len(names) == 0 {
		return names
	}
	base := names[len(names)-1]
	base.Bracketed = true
	for _, column := range [...]struct {
		text              string
		isGiven, isFamily bool
	}{
		{written.First, true, false}, {written.Middle, true, true}, {written.Last, false, true}, {written.Full, true, true},
	} {
		word := r.bracketedWord(column.text)
		if word == "" || word == base.Given || slices.Contains(base.Middle, word) || slices.Contains(base.Family, word) {
			continue
		}
		if everyday := base; column.isGiven && len(base.Family) > 0 {
			everyday.Given, everyday.Middle = word, nil
			names = appendName(names, everyday, "")
		}
		if earlier := base; column.isFamily && base.Given != "" {
			earlier.Family = []string{word}
			names = appendName(names, earlier, "")
		}
	}
	return names
}

// bracketedWord returns the one word of a text that is set aside, if that could be a name.
func (r *reader) bracketedWord(text string) string {
	if !strings.ContainsAny(text, "([\"“") {
		return ""
	}
	var buffer wordBuffer
	asides := slices.DeleteFunc(r.scan(text, &buffer), func(w word) bool { return !w.has(aside) || w.text == "nee" })
	if len(asides) != 1 || len(asides[0].text) < 2 || asides[0].has(hasDigit) || asides[0].is(aroundNames) {
		return ""
	}
	return asides[0].text
}
