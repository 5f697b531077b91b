package ofac

import (
	"regexp"
	"strings"
	"sync"

	"namesake/matching/watchlist"
)

// patterns are compiled on first use, since most runs of the program load no list.
var patterns = sync.OnceValue(func() (p struct{ alias, number, numberLabel, otherLabel *regexp.Regexp }) {
	p.alias = regexp.MustCompile(`^[afn]\.k\.a\. ['"](.+)['"]$`)
	// A label, then a number that may have a series before it and groups after it: Passport RL 0451 877 (Lebanon).
	p.number = regexp.MustCompile(`^([^\d]+?):? ((?:[A-Z]{1,3} )?[^\s\d]*\d[^\s,(]*(?: [A-Z\d][A-Z\d/.-]*\b)*)`)
	p.numberLabel = regexp.MustCompile(`(?i)passport|cedula|licen[cs]e|regist|identi|fiscal|electoral|cartilla|credit code|#|` +
		`\b(no|number|id|ssn|fein|rfc|rtn|nit|ruc)\b|^([a-z]\.){3}`)
	p.otherLabel = regexp.MustCompile(`(?i)phone|\btel\b|fax|linked to|sanctions|executive order|section|address|website|gazette|issued|DOB|branch|k\.a\.|^POB`)
	return p
})

// readRemarks adds the birth dates, ID numbers and weak aliases that an entry's remarks hold between semicolons.
func readRemarks(entry *watchlist.Entry, organisation bool) {
	p := patterns()
	unreadBirth := false
	for remark := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSpace(entry.Remarks), "."), ";") {
		remark = strings.TrimPrefix(strings.TrimSpace(remark), "alt. ")
		if date, found := strings.CutPrefix(remark, "DOB "); found {
			birth, ok := watchlist.ParseBirth(date, true)
			entry.Born, unreadBirth = append(entry.Born, birth), unreadBirth || !ok
		} else if alias := p.alias.FindStringSubmatch(remark); alias != nil {
			entry.Names = append(entry.Names, watchlist.Name{Text: alias[1], Organisation: organisation, Weak: true})
		} else if m := p.number.FindStringSubmatch(remark); m != nil && p.numberLabel.MatchString(m[1]) && !p.otherLabel.MatchString(m[1]) {
			entry.Numbers = append(entry.Numbers, watchlist.Number{Label: m[1], Value: m[2]})
		}
	}
	// The applicant's birth date may be the unreadable one, so the others must not clear a hit.
	if unreadBirth {
		entry.Born = nil
	}
}
