package answer

import (
	"regexp"
	"strings"
)

// CaseNumber returns the end of a case's ID, which is short enough to read aloud: 4F2A-91C7.
func CaseNumber(id string) string {
	const half = 4
	if len(id) < 2*half {
		return id
	}
	end := strings.ToUpper(id[len(id)-2*half:])
	return end[:half] + "-" + end[half:]
}

var caseNumberShape = regexp.MustCompile(`^[[:xdigit:]]{4}-[[:xdigit:]]{4}$`)

// IsCaseNumber reports whether a text could be what CaseNumber returns, in either case.
func IsCaseNumber(text string) bool { return caseNumberShape.MatchString(text) }
