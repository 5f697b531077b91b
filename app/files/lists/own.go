package lists

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"namesake/app/files/intake"
	"namesake/matching/record"
	"namesake/matching/watchlist"
	"namesake/matching/words"
)

// ownList names a bank's own list by default. It is not the file's name, so that next month's file replaces it.
const ownList = "Own list"

// ownReader reads a bank's own list, in any file that records could come in.
type ownReader struct {
	*builder
	rows *intake.Reader
	// chosen holds the headings that the user has mapped, and uses caches findUse.
	chosen map[string]bool
	uses   map[string]use
}

// use is what a list takes from a column that a record has no room for.
type use int

const (
	asRemark use = iota
	asProgramme
	asNames
	asWeakNames
	asBirths
	asNumbers
)

// extraHeadings are folded headings, with or without a word such as "other" before them and a number after.
var extraHeadings = sync.OnceValue(func() map[use]*regexp.Regexp {
	heading := func(forms string) *regexp.Regexp {
		const before = `alt|alternate|alternative|other|second|additional|former|previous|known`
		return regexp.MustCompile(`^(` + before + `)?(` + forms + `)s?\d*$`)
	}
	return map[use]*regexp.Regexp{
		asProgramme: heading(`program|programme|category|reason`),
		asNames: heading(`name|fullname|namefull|nameorg|alias|aliase|aliasname|aka|fka|alsoknownas|` +
			`nameoriginalscript|originalname`),
		asWeakNames: heading(`weakalias|weakaliase|weakaka|nickname`),
		asBirths:    heading(`dob|dates?ofbirth|birthdate|years?ofbirth|birthyear|yob`),
		asNumbers: heading(`identifier|ids|passport|taxid|ssn|tin|ein|` +
			`(id|identification|passport|registration|document|nationalid|tax|taxid)number`),
	}
})

func readOwn(ctx context.Context, f *file, options intake.Options) (List, error) {
	path := f.path
	if !f.regular {
		path, options.Stdin = intake.StandardInput, f.bytes
	}
	options.List = true
	rows, err := intake.Open(ctx, path, options)
	if err != nil {
		return List{}, err
	}
	r := ownReader{builder: newBuilder(), rows: rows, chosen: map[string]bool{}, uses: map[string]use{}}
	for heading := range options.Map {
		r.chosen[fold(heading)] = true
	}
	r.list.Name, r.list.NameIsGuess = ownList, true
	if err := errors.Join(r.readRows(ctx), rows.Close()); err != nil {
		return List{}, err
	}
	return r.finish()
}

func (r *ownReader) readRows(ctx context.Context) error {
	if err := r.checkColumns(); err != nil {
		return err
	}
	for r.failure == nil {
		var row intake.Row
		err := r.rows.Next(ctx, &row)
		switch {
		case errors.Is(err, io.EOF) && len(r.list.Entries) == 0:
			return fmt.Errorf("%s is empty", r.rows.Name())
		case errors.Is(err, io.EOF):
			r.noteUnusedFields()
			return nil
		case err != nil:
			return err
		case row.Refusal != "":
			return fmt.Errorf("%s, line %d: %s", r.rows.Name(), row.Line, row.Refusal)
		}
		entry := r.entryOf(&row)
		if _, known := r.places[entry.ID]; !known && !entry.CanBeHit() {
			return fmt.Errorf("%s, line %d: no name or ID number to screen against", r.rows.Name(), row.Line)
		}
		r.add(entry)
	}
	return nil
}

// checkColumns refuses a published list in a form that only the reader of records knows, which would misread it.
func (r *ownReader) checkColumns() error {
	var header []string
	for _, column := range r.rows.Columns() {
		header = append(header, column.Heading)
	}
	if format := formatOf(header); format != nil {
		return fmt.Errorf("%s has the columns of the list %s: load that list's CSV file as it is published",
			r.rows.Name(), format.name)
	}
	if slices.ContainsFunc(header, func(heading string) bool { return fold(heading) == "name6" }) {
		return fmt.Errorf("%s has names in six parts, as the UK's lists do, but no Unique ID or Group ID: "+
			"load the UK's file as it is published", r.rows.Name())
	}
	return intake.CheckMap(r.rows.Options(), r.rows)
}

func (r *ownReader) entryOf(row *intake.Row) *draft {
	entry := &draft{Entry: watchlist.FromRecord(&row.Record)}
	for _, column := range row.Record.Other {
		used := r.take(entry, column, row.Record.DayFirst)
		if !used {
			entry.Remarks = words.JoinWith("; ", entry.Remarks, column.Name+": "+column.Value)
			r.noteUnused(column.Name)
		}
	}
	for _, column := range row.Unmasked {
		r.take(entry, column, row.Record.DayFirst)
	}
	for _, problem := range row.Problems {
		notice := fmt.Sprintf("A value of %s %s.", problem.Column, problem.Cause)
		// A second value has been taken above.
		if !strings.Contains(problem.Cause, "two different values") && !slices.Contains(r.list.Notices, notice) {
			r.notef("%s", notice)
		}
	}
	return entry
}

// take adds a value that the record only keeps, such as a second birth date, and says whether all of it was used.
func (r *ownReader) take(entry *draft, column record.Column, dayFirst bool) bool {
	if strings.ContainsAny(column.Value[:min(1, len(column.Value))], "[{") && gjson.Valid(column.Value) {
		return r.takeNested(entry, column, dayFirst)
	}
	use := r.useOf(column.Name)
	switch use {
	case asRemark:
		return false
	case asProgramme:
		entry.addProgrammes(column.Value)
	case asNames, asWeakNames:
		for _, name := range betweenSemicolons(strings.ReplaceAll(column.Value, "|", ";")) {
			entry.addName(name, use == asWeakNames)
		}
	case asBirths:
		entry.Merge(&watchlist.Entry{Born: watchlist.ParseBirths(column.Value, dayFirst)})
	case asNumbers:
		// A masked number comes again as it was written.
		if !strings.Contains(column.Value, maskOfTaxID) {
			entry.addNumber(column.Name, column.Value)
		}
	}
	return true
}

// maskOfTaxID starts a masked tax ID.
const maskOfTaxID = "***-**-"

// takeNested looks into a JSON list, and into an object that is the entry's own: a spouse's name is not.
func (r *ownReader) takeNested(entry *draft, column record.Column, dayFirst bool) bool {
	nested := gjson.Parse(column.Value)
	if nested.IsObject() && r.useOf(column.Name) == asRemark && fold(column.Name) != "dates" {
		return false
	}
	used := true
	for key, value := range nested.ForEach {
		inner := record.Column{Name: column.Name, Value: value.String()}
		if nested.IsObject() {
			inner.Name = key.Str
		}
		used = r.take(entry, inner, dayFirst) && used
	}
	return used
}

func (r *ownReader) useOf(heading string) use {
	found, known := r.uses[heading]
	if !known {
		found = r.findUse(heading)
		r.uses[heading] = found
	}
	return found
}

func (r *ownReader) findUse(heading string) use {
	for _, column := range r.rows.Columns() {
		switch {
		case column.Heading != heading:
		case column.Field == "dob":
			return asBirths
		case column.Field == "tax_id":
			return asNumbers
		}
	}
	for use, pattern := range extraHeadings() {
		if pattern.MatchString(fold(heading)) && (use == asProgramme || !r.chosen[fold(heading)]) {
			return use
		}
	}
	return asRemark
}

// noteUnusedFields names the columns that a record has a use for and a list has none, such as a phone number.
func (r *ownReader) noteUnusedFields() {
	for _, field := range intake.RecordFields() {
		if field.Group != intake.Account && field.Name != "phone" && field.Name != "email" {
			continue
		}
		for _, column := range r.rows.Columns() {
			if column.Field == field.Name {
				r.noteUnused(column.Heading)
			}
		}
	}
}
