package record

import (
	"regexp"
	"strings"
	"sync"
)

// MaskTaxID hides every digit but the last four, however the number was written.
func MaskTaxID(typed string) string {
	const shown = 4
	digits := Digits(typed)
	switch {
	case typed == "":
		return ""
	case len(digits) < shown:
		return "***-**-****"
	}
	return "***-**-" + digits[len(digits)-shown:]
}

// Digits returns the characters 0 to 9 of a text.
func Digits(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// IsTaxID reports whether the whole of a text is written as a tax ID may be.
func IsTaxID(text string) bool {
	for number := range nineDigitNumbers(text) {
		return number.isWhole()
	}
	return false
}

// Masked hides whatever could be a tax ID in free text, such as a note or a search.
// It leaves what is plainly something else: a phone, a ZIP+4, or an ID such as BANK03/123456789.
func Masked(text string) string { return maskNumbers(text, nineDigits.mayBeTaxID) }

// MaskedIfPlain is Masked for a place where other numbers have nine digits, such as a passport's.
// It hides only what is written or labeled as an SSN, and the numbers that isKnown says are tax IDs.
func MaskedIfPlain(text string, isKnown func(number string) bool) string {
	return maskNumbers(text, func(n nineDigits) bool { return n.isPlainlyTaxID() || isKnown(n.String()) })
}

func maskNumbers(text string, hides func(nineDigits) bool) string {
	var masked strings.Builder
	copied := 0
	for number := range nineDigitNumbers(text) {
		if number.start >= copied && hides(number) {
			masked.WriteString(text[copied:number.start])
			masked.WriteString(MaskTaxID(number.String()))
			copied = number.end
		}
	}
	if copied == 0 {
		return text
	}
	return masked.String() + text[copied:]
}

var (
	taxIDHeading = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i:ssn|social.?sec|tax.?(id|payer|n)|(^|[^a-z])(i?tin|f?ein)([^a-z]|$))|TIN$|EIN$`)
	})
	longNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d([- .]?\d){6,}`) })
)

// NamesTaxID reports whether a heading, such as SPOUSE_SSN, says that its column holds tax IDs.
func NamesTaxID(heading string) bool { return taxIDHeading().MatchString(heading) }

// MaskLongNumbers is for a value that should be a tax ID, which may have lost its leading zeros.
func MaskLongNumbers(value string) string { return longNumber().ReplaceAllStringFunc(value, MaskTaxID) }
