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

// dateInName is a day or a month in the usual orders, with any time of day or serial number after it.
var dateInName = sync.OnceValue(func() *regexp.Regexp {
	const (
		year, month, day = `20\d\d`, `(0[1-9]|1[0-2])`, `(0[1-9]|[12]\d|3[01])`
		monthName        = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*`
		gap              = `[-_. ]?`
		timeOfDay        = `([-_. t]?([01]\d|2[0-3])` + gap + `[0-5]\d(` + gap + `[0-5]\d)?z?)?`
	)
	dates := []string{
		year + gap + month + gap + day, month + gap + day + gap + year, day + gap + month + gap + year,
		`\d\d?[-_.]\d\d?[-_.]` + year, `\d\d[-_.]\d\d[-_.]\d\d`,
		`\d\d?` + gap + monthName + gap + year, monthName + gap + `(\d\d?` + gap + `)?` + year,
		year + gap + month,
	}
	return regexp.MustCompile(`(?i)(^|\D)(` + strings.Join(dates, "|") + `)` + timeOfDay + `($|\D)`)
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
	for {
		place := dateInName().FindStringSubmatchIndex(undated)
		if place == nil {
			break
		}
		before, after := place[3], place[len(place)-2]
		undated = doubledGap().ReplaceAllString(undated[:before]+undated[after:], "$1")
	}
	if undated == name {
		return name
	}
	return cmp.Or(strings.Trim(undated, "-_. "), "records")
}
