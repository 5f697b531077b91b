package sources

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"namesake/app/files/intake"
	"namesake/matching/words"
)

// ErrUnclear says that a file could be that of several sources.
var ErrUnclear = errors.New("it is not clear which source the file is from")

// Sources are those in use, in the order of their names.
type Sources []Source

// Named returns the source that has or had a name, in any case, or nil.
func (all Sources) Named(name string) *Source {
	for _, isIt := range []func(string) bool{
		func(other string) bool { return other == name },
		func(other string) bool { return strings.EqualFold(other, name) },
	} {
		for i := range all {
			if isIt(all[i].Name) || slices.ContainsFunc(all[i].Formerly, isIt) {
				return &all[i]
			}
		}
	}
	return nil
}

// OfFile returns the source of a file's rows that name none. It is the file's name without its date, unless a source
// has sent files of that name before.
func (all Sources) OfFile(path string) (string, error) {
	name := intake.SourceOf(path)
	undated := Undated(name)
	if undated == name {
		return name, nil
	}
	isAlike := func(other string) bool { return strings.EqualFold(Undated(other), undated) }
	var alike []string
	for _, source := range all {
		if slices.ContainsFunc(slices.Concat(source.FileNames, source.Formerly, []string{source.Name}), isAlike) {
			alike = append(alike, source.Name)
		}
	}
	switch named := all.Named(name); {
	case named != nil:
		return named.Name, nil
	case len(alike) == 0:
		return undated, nil
	case len(alike) == 1:
		return alike[0], nil
	}
	const mostNamed = 5
	if len(alike) > mostNamed {
		alike = append(alike[:mostNamed], words.Number(len(alike)-mostNamed)+" more")
	}
	return undated, fmt.Errorf("%w, since %s have had files named like it. Name one with --source. "+
		"If they are all one bank, merge them first with `namesake sources merge`", ErrUnclear, words.List(alike))
}

// datesInNames find a day or a month in the usual orders, with any time of day after it. The likeliest comes first.
var datesInNames = sync.OnceValue(func() (all []*regexp.Regexp) {
	const (
		year, month, day = `20\d\d`, `(0[1-9]|1[0-2])`, `(0[1-9]|[12]\d|3[01])`
		monthName        = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}`
		gap, anyGap      = `[-_. ]`, `[-_. ]?`
		timeOfDay        = `([-_. t]?([01]\d|2[0-3])` + anyGap + `[0-5]\d(` + anyGap + `[0-5]\d)?z?)?`
		// The 03 of bank03_01_2027 is no month.
		afterText, afterGap = `(^|\D)`, `(^|[^\pL\d])`
	)
	for _, date := range [][2]string{
		{afterText, year + anyGap + month + anyGap + day},
		{afterText, `(` + month + day + `|` + day + month + `)` + year},
		{afterGap, `\d\d?` + gap + `\d\d?` + gap + `(20)?\d\d`},
		{afterGap, `(\d\d?` + anyGap + `)?` + monthName + anyGap + `(\d\d?` + gap + `)?` + year},
		{afterText, year + anyGap + month},
		{afterGap, month + gap + year},
	} {
		all = append(all, regexp.MustCompile(`(?i)`+date[0]+date[1]+timeOfDay+`($|\D)`))
	}
	return all
})

var (
	// copyMark is what a browser or a file manager adds to a second file of one name.
	copyMark   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)( ?\(\d+\)| - copy)$`) })
	doubledGap = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([-_. ])[-_. ]+`) })
)

// Undated returns a file's name without its dates: CIF_EXTRACT for CIF_EXTRACT_20270101.
// Six digits that start with no century are left, since they may be a bank's own number.
func Undated(name string) string {
	undated := copyMark().ReplaceAllString(name, "")
	for _, date := range datesInNames() {
		for place := date.FindStringSubmatchIndex(undated); place != nil; place = date.FindStringSubmatchIndex(undated) {
			before, after := place[3], place[len(place)-2]
			undated = doubledGap().ReplaceAllString(undated[:before]+undated[after:], "$1")
		}
	}
	if undated == name {
		return name
	}
	return cmp.Or(strings.Trim(undated, "-_. "), "records")
}
