package lists

import (
	"regexp"
	"strings"
	"sync"
)

// patterns are compiled on first use, since most runs of the program load no list.
var patterns = sync.OnceValue(func() (p struct{ alias, number, numberLabel, otherLabel *regexp.Regexp }) {
	p.alias = regexp.MustCompile(`^[afn]\.k\.a\. ['"](.+)['"]$`)
	// A label, then a number that may have a series before it and groups after it: Passport RL 0451 877 (Lebanon).
	p.number = regexp.MustCompile(`^([^\d]+?):? ((?:[A-Z]{1,3} )?[^\s\d]*\d[^\s,(]*(?: [A-Z\d][A-Z\d/.-]*\b)*)`)
	p.numberLabel = regexp.MustCompile(`(?i)passport|cedula|licen[cs]e|regist|identi|fiscal|` +
		`electoral|cartilla|tarjeta|resident|\bcode\b|number|#|` +
		`\b(no|id|ssn|fein|rfc|rtn|nit|ruc|bik|rsin|isin)\b|^([a-z]\.){3}`)
	p.otherLabel = regexp.MustCompile(`(?i)phone|\btel\b|fax|linked to|sanctions|executive order|section|address|` +
		`website|gazette|issued|DOB|branch|k\.a\.|^POB|gender|\bdate\b|prohibited|information|directive|\btype\b`)
	return p
})

// readRemarks adds the birth dates, ID numbers and weak aliases that an entry's remarks hold between semicolons.
func readRemarks(entry *draft) {
	p := patterns()
	for remark := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSpace(entry.Remarks), "."), ";") {
		remark = strings.TrimPrefix(strings.TrimSpace(remark), "alt. ")
		if date, found := strings.CutPrefix(remark, "DOB "); found {
			entry.addBirths(date)
		} else if alias := p.alias.FindStringSubmatch(remark); alias != nil {
			entry.addName(alias[1], true)
		} else if m := p.number.FindStringSubmatch(remark); m != nil {
			if p.numberLabel.MatchString(m[1]) && labelsID(m[1]) {
				entry.addNumber(m[1], m[2])
			}
		}
	}
}

// labelsID is false of what OFAC files among ID numbers and is none, such as a phone number or a directive.
func labelsID(label string) bool { return !patterns().otherLabel.MatchString(label) }
