package record

import (
	"regexp"
	"strings"
	"sync"
)

// MaskTaxID hides every digit but the last four, however the number was written.
func MaskTaxID(typed string) string {
	const shown = 4
	digits := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, typed)
	switch {
	case typed == "":
		return ""
	case len(digits) < shown:
		return "***-**-****"
	}
	return "***-**-" + digits[len(digits)-shown:]
}

// joint is what may part the digits of a number, which is pasted with spaces and dashes of every kind.
const joint = `[.\s\pZ\p{Pd}]`

var nineDigits = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(`^\d(_*\d){8}$|\b\d{3}_*\d{2}_*\d{4}\b|\b\d{2}_+\d{7}\b`, "_", joint))
})

// IsTaxID reports whether the whole of a text is written as a tax ID may be.
func IsTaxID(text string) bool { return nineDigits().FindString(text) == text }

// Masked hides whatever could be a tax ID in free text, such as a note or a search.
func Masked(text string) string {
	if !strings.ContainsAny(text, "0123456789") {
		return text
	}
	return nineDigits().ReplaceAllStringFunc(text, MaskTaxID)
}
