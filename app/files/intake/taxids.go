package intake

import (
	"regexp"
	"strings"
	"sync"

	"namesake/matching/record"
)

var dashedSSN = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b\d{3}-\d{2}-\d{4}\b`) })

// maskTaxIDs hides the SSNs in a kept value or, where tax IDs are expected, every long number.
func maskTaxIDs(value string, expected bool) string {
	switch {
	// A kept JSON object has headings of its own.
	case expected, strings.ContainsAny(value[:1], "{[") && record.NamesTaxID(value):
		return record.MaskLongNumbers(value)
	case strings.Count(value, "-") >= 2:
		return dashedSSN().ReplaceAllStringFunc(value, record.MaskTaxID)
	}
	return value
}
