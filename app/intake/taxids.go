package intake

import (
	"regexp"
	"strings"
	"sync"

	"namesake/matching/record"
)

var (
	taxIDHeading = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i:ssn|social.?sec|tax.?(id|payer|n)|(^|[^a-z])(i?tin|f?ein)([^a-z]|$))|TIN$|EIN$`)
	})
	dashedSSN  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b\d{3}-\d{2}-\d{4}\b`) })
	anyNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d([- .]?\d){6,}`) })
)

// maskTaxIDs hides the SSNs in a kept value or, where tax IDs are expected, every long number.
func maskTaxIDs(value string, expected bool) string {
	switch {
	// A kept JSON object has headings of its own.
	case expected, strings.ContainsAny(value[:1], "{[") && taxIDHeading().MatchString(value):
		return anyNumbers().ReplaceAllStringFunc(value, record.MaskTaxID)
	case strings.Count(value, "-") >= 2:
		return dashedSSN().ReplaceAllStringFunc(value, record.MaskTaxID)
	}
	return value
}
