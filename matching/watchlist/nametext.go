package watchlist

import (
	"slices"
	"strings"
	"unicode"

	"namesake/matching/normalise"
)

// namesIn returns a listed name and the other names that it holds: those between semicolons,
// itself without its brackets, and what the brackets hold where that is a list or another script.
// Otherwise brackets hold a remark, such as (Hong Kong) or (birth name).
func namesIn(text string) []string {
	names := []string{text}
	if !strings.ContainsAny(text, ";(") {
		return names
	}
	add := func(list string) {
		for name := range strings.SplitSeq(list, ";") {
			// What stands before a colon is a label: "original script: …".
			name = strings.TrimSpace(name[strings.LastIndexByte(name, ':')+1:])
			if name != "" && len(names) < mostReadings {
				names = union(names, []string{name})
			}
		}
	}
	outside, brackets := cutBrackets(text)
	add(strings.ReplaceAll(outside, "|", " "))
	for _, inside := range brackets {
		inside, _ = cutBrackets(inside)
		if strings.Contains(inside, ";") || hasOtherScript(inside) != hasOtherScript(outside) {
			add(inside)
		}
	}
	return names
}

// cutBrackets returns a text with a bar in place of each outermost pair of brackets, and what those held.
func cutBrackets(text string) (outside string, brackets []string) {
	var kept strings.Builder
	depth, start := 0, 0
	for i, r := range text {
		switch {
		case r == '(' && depth == 0:
			depth, start = 1, i+1
		case r == '(':
			depth++
		case r == ')' && depth == 1:
			depth = 0
			brackets = append(brackets, text[start:i])
			kept.WriteByte('|')
		case r == ')' && depth > 1:
			depth--
		case depth == 0:
			kept.WriteRune(r)
		}
	}
	if depth > 0 {
		brackets = append(brackets, text[start:])
	}
	return kept.String(), brackets
}

func hasOtherScript(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Common)
	})
}

// endsInLegalForm is true of Hale & Sons Co. It is false of Kim Yong Na,
// since a short name's last word may be a surname.
func endsInLegalForm(words []string) bool {
	const longestShortName = 3
	return len(words) > longestShortName && normalise.IsLegalForm(words[len(words)-1])
}

const nameBreaks = "\r\n\t|;"

// formLabels follow a name in a pasted form, with or without a colon.
var formLabels = []string{"dob", "born", "ssn", "tin", "ein", "address", "phone", "email", "passport"}

// possibleNamesIn returns the stretches of a typed text that could each be a name, where it is more than a name:
// a pasted form has them between its line breaks, labels, dates and numbers.
func possibleNamesIn(text string) (names []string) {
	isBreak := func(r rune) bool { return strings.ContainsRune(nameBreaks, r) }
	for line := range strings.FieldsFuncSeq(text, isBreak) {
		names = append(names, line)
		var stretch []string
		endStretch := func() {
			// One word from the middle of a line is seldom anyone's whole name.
			if len(stretch) > 1 {
				names = append(names, strings.Join(stretch, " "))
			}
			stretch = nil
		}
		for word := range strings.FieldsSeq(strings.ReplaceAll(line, ":", ": ")) {
			if endsName(word) {
				endStretch()
			} else {
				stretch = append(stretch, word)
			}
		}
		endStretch()
	}
	return names
}

func endsName(word string) bool {
	return strings.ContainsAny(word, "0123456789@:") || word == "-" || word == "/" ||
		isFormLabel(strings.Join(normalise.Words(word), ""))
}

func isFormLabel(word string) bool { return slices.Contains(formLabels, word) }
