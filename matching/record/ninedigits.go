package record

import (
	"iter"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const taxIDLength = 9

// nineDigits is a number within a text, in one group of digits or several.
type nineDigits struct {
	text       string
	start, end int
	// shape has a decimal digit for the length of each group: an SSN's is 324.
	shape int
}

// The shapes that matter.
const (
	oneGroup     = 9
	ssnShape     = 324
	einShape     = 27
	zipPlus4     = 54
	inThrees     = 333
	oneDashShape = 36
	oneByOne     = 111111111
)

// isJoint reports whether a character may part the digits of a number, which is pasted with those of every kind.
func isJoint(r rune) bool {
	if r < utf8.RuneSelf {
		return strings.IndexByte(" -./_\t\r\n", byte(r)) >= 0
	}
	return r == '−' || unicode.In(r, unicode.Z, unicode.Pd, unicode.Cf)
}

// nineDigitNumbers yields every run of whole groups that has nine digits. They may overlap.
func nineDigitNumbers(text string) iter.Seq[nineDigits] {
	return func(yield func(nineDigits) bool) {
		inGroup := false
		for start, r := range text {
			startsGroup := !inGroup && unicode.IsDigit(r)
			inGroup = unicode.IsDigit(r)
			if !startsGroup {
				continue
			}
			if number, found := nineDigitsAt(text, start); found && !yield(number) {
				return
			}
		}
	}
}

func nineDigitsAt(text string, start int) (_ nineDigits, found bool) {
	number, digits, inGroup := nineDigits{text: text, start: start}, 0, false
	for i, r := range text[start:] {
		switch {
		case unicode.IsDigit(r):
			if !inGroup {
				number.shape *= 10
			}
			number.shape++
			number.end = start + i + utf8.RuneLen(r)
			digits++
			inGroup = true
		case digits < taxIDLength && isJoint(r):
			inGroup = false
		default:
			return number, digits == taxIDLength
		}
		if digits > taxIDLength {
			return number, false
		}
	}
	return number, digits == taxIDLength
}

func (n nineDigits) String() string { return n.text[n.start:n.end] }
func (n nineDigits) before() string { return n.text[:n.start] }
func (n nineDigits) after() string  { return n.text[n.end:] }

// isWhole reports whether the text is only this number, and no mistyped date.
func (n nineDigits) isWhole() bool {
	const mostPadding = 64
	if len(n.text) > len(n.String())+mostPadding {
		return false
	}
	return strings.TrimSpace(n.text) == n.String() && (n.shape == ssnShape || !strings.Contains(n.text, "/"))
}

var (
	taxIDLabel = sync.OnceValue(func() *regexp.Regexp {
		const names = `ssn|(^|\PL)(ss|s\.s\.?n?|social|social security|soc sec|i?tin|f?ein|tax.?id)`
		return regexp.MustCompile(`(?i)(` + names + `)(\PL(no|num|number|is|was))*[^\pL\d]*$`)
	})
	// ID is Idaho, but far more often a label.
	cityAndState = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\pL, ([A-HJ-Z][A-Z]|I[ALN]),? +$`)
	})
)

// justBefore is enough of what comes before the number to hold a label.
func (n nineDigits) justBefore() string {
	const longestLabel = 40
	return n.text[max(0, n.start-longestLabel):n.start]
}

func (n nineDigits) isPlainlyTaxID() bool {
	return n.shape == ssnShape || n.start > 0 && taxIDLabel().MatchString(n.justBefore())
}

func (n nineDigits) mayBeTaxID() bool {
	switch {
	case n.isPlainlyTaxID():
		return true
	case n.shape == zipPlus4 || n.isPartOfAnID():
		return false
	case n.isWhole():
		return true
	case n.shape == oneGroup:
		return !strings.HasSuffix(n.before(), "+") && !cityAndState().MatchString(n.justBefore())
	case n.shape == einShape || n.shape == inThrees || n.shape == oneDashShape || n.shape == oneByOne:
		return !n.isPartOfALongerNumber()
	}
	return false
}

// isPartOfAnID is true of R123456789, BANK03/123456789, CUST-123456789 and 123456789/R12.
func (n nineDigits) isPartOfAnID() bool {
	const joins = "/-_"
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(n.after(), "/"))
	if unicode.IsLetter(next) {
		return true
	}
	word := n.justBefore()
	word = word[strings.LastIndexFunc(word, unicode.IsSpace)+1:]
	last, _ := utf8.DecodeLastRuneInString(word)
	return unicode.IsLetter(last) || strings.ContainsRune(joins, last) && strings.ContainsFunc(word, unicode.IsLetter)
}

// isPartOfALongerNumber is true of a phone with a country's code, too.
func (n nineDigits) isPartOfALongerNumber() bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(n.before(), isJoint))
	next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(n.after(), isJoint))
	return last == '+' || unicode.IsDigit(last) || unicode.IsDigit(next)
}
