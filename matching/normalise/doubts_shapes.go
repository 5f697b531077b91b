package normalise

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// shape is a set of the kinds of value that can be told by how they are written, whatever box they are in.
type shape uint8

const (
	severalLines shape = 1 << iota
	labelShape
	emailShape
	dateShape
	taxNumberShape
	phoneShape
	addressShape

	anyShape = severalLines | labelShape | emailShape | dateShape | taxNumberShape | phoneShape | addressShape
)

// misplaced says which of some kinds of value a value holds, as the cause of a doubt, or returns "".
func (f *form) misplaced(value typed, unwanted shape) string {
	switch found := f.shapesIn(value) & unwanted; {
	case found&severalLines != 0:
		return "has several lines or values in it"
	case found&labelShape != 0:
		return `has a label such as "DOB:" in it`
	case found&emailShape != 0:
		return "has an email address in it"
	case found&dateShape != 0:
		return "has a date in it"
	case found&taxNumberShape != 0:
		return "has a tax ID in it"
	case found&phoneShape != 0:
		return "has a phone number in it"
	case found&addressShape != 0:
		return "has an address in it"
	}
	return ""
}

func (f *form) shapesIn(value typed) shape {
	var found shape
	if strings.ContainsAny(value.text, "\n\r;|\u0085\u2028\u2029") {
		found |= severalLines
	}
	if hasEmail(value.text) {
		found |= emailShape
	}
	if hasLabel(value.text) {
		found |= labelShape
	}
	for i, w := range value.words {
		if !w.has(hasDigit) {
			continue
		}
		found |= shapeOfDigits(value.words[i:])
		if i > 0 && monthNamed(value.words[i-1].text) > 0 && isDayAndYear(value.words, i) {
			found |= dateShape
		}
		if _, n := f.closing(value.words[:i], state); n > 0 && n < i && digitsOf(w) == zipLength {
			found |= addressShape
		}
	}
	return found
}

func hasEmail(text string) bool {
	_, after, found := strings.Cut(text, "@")
	host, _, _ := strings.Cut(after, " ")
	return found && strings.Contains(host, ".")
}

// labels are the words that a form puts before its values.
var labels = strings.Fields("name dob born birth birthdate ssn itin tin ein id phone tel telephone cell mobile email " +
	"address passport license dl spouse applicant")

// hasLabel needs the colon, since Born and Mobile are names too. A label without one stands before a number,
// which gives itself away.
func hasLabel(text string) bool {
	before, _, found := strings.Cut(text, ":")
	if !found {
		return false
	}
	words := Words(before)
	return len(words) > 0 && slices.Contains(labels, words[len(words)-1])
}

// digitsOf is the length of a word that is a number, and otherwise 0.
func digitsOf(w word) int {
	if w.isNumber() {
		return len(w.text)
	}
	return 0
}

// shapeOfDigits tells a date, a tax ID or a phone number by the groups of digits that words start with.
func shapeOfDigits(words []word) shape {
	var groups [3]int
	for i := range min(len(words), len(groups)) {
		groups[i] = digitsOf(words[i])
	}
	if groups[0] == 0 || groups[1] == 0 {
		return 0
	}
	const joints = afterHyphen | afterSlash | afterDot
	if groups[0] == 2 && groups[1] == 7 && words[1].tiedBy(afterHyphen) {
		return taxNumberShape
	}
	if groups[2] == 0 || !words[2].tiedBy(joints) {
		return 0
	}
	switch {
	case groups == [3]int{3, 3, 4}:
		return phoneShape
	case !words[1].tiedBy(joints):
		return 0
	case groups == [3]int{3, 2, 4}:
		return taxNumberShape
	case groups[0] <= 2 && groups[1] <= 2 && (isYear(words[2]) || groups[2] == 2 && words[2].has(afterSlash)),
		isYear(words[0]) && groups[1] <= 2 && groups[2] <= 2:
		return dateShape
	}
	return 0
}

func isYear(w word) bool {
	return digitsOf(w) == 4 && (strings.HasPrefix(w.text, "19") || strings.HasPrefix(w.text, "20"))
}

// isDayAndYear says whether the word after a month's name completes a date: June 19 1951, or 19 June 1951.
func isDayAndYear(words []word, i int) bool {
	isDay := func(w word) bool { return digitsOf(w) == 1 || digitsOf(w) == 2 || isOrdinal(w) }
	monthFirst := i+1 < len(words) && isDay(words[i]) && isYear(words[i+1])
	return monthFirst || i > 1 && isDay(words[i-2]) && isYear(words[i])
}

// hasUnreadableLetters is true of a letter that has no Latin spelling, and of what a wrong encoding leaves behind:
// a replacement character, a question mark or a symbol within a word, as in Jos? and JosÃ©.
func hasUnreadableLetters(text string) bool {
	previous := ' '
	for _, char := range text {
		switch {
		case char == utf8.RuneError, char == '?':
			return true
		case char < utf8.RuneSelf:
		case previous == 'Ã' && char <= '¿', previous == 'Â' && char <= '¿':
			return true
		case unicode.IsLetter(char) && !unicode.In(char, unicode.Lm, unicode.Cyrillic, unicode.Arabic, unicode.Hebrew):
			if spelling, _, _ := romanise(char); spelling == "" {
				return true
			}
		}
		previous = char
	}
	return false
}

// hasUnspelledScript is true of the scripts whose letters do not give a name's usual Latin spelling, such as
// Arabic and Hebrew, which leave out vowels.
func hasUnspelledScript(text string) bool {
	return strings.ContainsFunc(text, func(char rune) bool {
		return char >= utf8.RuneSelf && unicode.IsLetter(char) &&
			!unicode.In(char, unicode.Latin, unicode.Common, unicode.Cyrillic, unicode.Greek, unicode.Han, unicode.Hangul)
	})
}
