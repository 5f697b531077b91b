package watchlist

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"namesake/matching/normalise"
)

// birthPatterns are compiled on first use, since most runs of the program load no list.
var birthPatterns = sync.OnceValue(func() (p struct {
	timeOfDay, ordinal, divider, rough, word, shortRange *regexp.Regexp
},
) {
	p.timeOfDay = regexp.MustCompile(`[T ]\d{1,2}:\d\d[\d:.]*( ?[AP]M)?(Z|[+-]\d\d:?\d\d)?`)
	p.ordinal = regexp.MustCompile(`(?i)(\d)(st|nd|rd|th)\b`)
	p.divider = regexp.MustCompile(`(?i)[;|\r\n]| or |\balt\. `)
	p.rough = regexp.MustCompile(`(?i)^(ca?\b\.?|approx(imately|\.)?|about|around|~)`)
	p.word = regexp.MustCompile(`^(\d+|circa|to|between|and|from|of|dd|mm|xx|` +
		`(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|\d+[a-z]{3}\d+)$`)
	p.shortRange = regexp.MustCompile(`\d{4}\D+(1[3-9]|[2-9]\d)$`)
	return p
})

// ParseBirths reads every birth date in a text. What it does not wholly understand is returned as
// unreadable, since the applicant's birth date may be that one.
func ParseBirths(text string, dayFirst bool) (births []Birth) {
	p := birthPatterns()
	text = p.ordinal.ReplaceAllString(p.timeOfDay.ReplaceAllString(text, ""), "$1")
	for _, part := range p.divider.Split(text, -1) {
		for _, date := range splitAtCommas(part, dayFirst) {
			birth, ok := parseWholeBirth(date, dayFirst)
			if !ok {
				birth = Birth{}
			}
			birth.Text = date
			births = append(births, birth)
		}
	}
	return births
}

// splitAtCommas divides "1961, 1975", and not "March 14, 1961".
func splitAtCommas(text string, dayFirst bool) (dates []string) {
	date := ""
	for part := range strings.SplitAfterSeq(text, ",") {
		date += part
		if !strings.HasSuffix(part, ",") {
			break
		}
		if _, ok := parseBirth(date, dayFirst); ok {
			dates = append(dates, strings.Trim(date, " ,"))
			date = ""
		}
	}
	date = strings.TrimSpace(date)
	if date != "" {
		dates = append(dates, date)
	}
	return dates
}

// parseWholeBirth is parseBirth for a text that holds one date or one range, and nothing else.
func parseWholeBirth(text string, dayFirst bool) (Birth, bool) {
	const latestYear, partsOfADay = 2100, 3
	p := birthPatterns()
	text = p.rough.ReplaceAllString(text, "circa ")
	birth, ok := parseBirth(text, dayFirst)
	words := normalise.Words(text)
	unknownWord := slices.ContainsFunc(words, func(word string) bool { return !p.word.MatchString(word) })
	if !ok || unknownWord || strings.ContainsAny(text, "<>≤≥+?") || birth.LastYear > latestYear {
		return birth, false
	}
	numbers, years, longest := 0, 0, 0
	for _, word := range words {
		if hasDigit(word) {
			numbers++
			longest = max(longest, len(word))
		}
		if hasDigit(word) && len(word) == len("1961") && word[3] <= '9' {
			years++
		}
	}
	switch {
	case longest > len("1961"): // 19610314
		return birth, numbers == 1
	case years > 1:
		return birth, years == 2
	case birth.Day.Known():
		return birth, numbers <= partsOfADay
	}
	// "From 1961" has no end, and the end of "1961-65" was not read.
	openEnded := slices.Contains(words, "from") || slices.Contains(words, "to") || strings.HasSuffix(text, "-")
	return birth, numbers <= partsOfADay && !openEnded && (numbers > 2 || !p.shortRange.MatchString(text))
}
