package normalise

import (
	"slices"
	"strings"
	"time"

	"namesake/matching/names"
	"namesake/matching/record"
)

// DoubtKind says in what way a reading falls short of what was typed.
type DoubtKind uint8

const (
	// Unread is a value that was not understood, in whole or in part.
	Unread DoubtKind = iota
	// OtherParty is a person or company that is named besides the one that is looked for.
	OtherParty
	// Partial is a value that was understood, but is too little to rely on.
	Partial
)

// Doubt is something on an applicant's form that its reading does not account for.
type Doubt struct {
	record.Problem
	Kind DoubtKind
}

// Doubts lists what on an applicant's form would be lost or misread in a check, with at most one doubt for a column.
//
// Of makes the best of any value, which is right for a record that nobody can ask about. An applicant can be asked,
// and must not pass on a guess. Doubts never change how a value is read, so they may use the name tables.
func Doubts(applicant *record.Applicant, today time.Time) []Doubt {
	written := &applicant.Identity
	f := form{reader: newReader(2 * textSize(written)), book: names.Builtin()}
	f.read = f.identity(written)
	f.checkBorn(f.read.Born, today)
	for _, problem := range slices.Concat(f.problems, applicant.Unused[:min(len(applicant.Unused), maxValues)]) {
		f.doubt(Unread, problem.Column, problem.Cause)
	}
	for i := range min(len(written.Names), maxValues) {
		if !isLaterNone(i, written.Names[i].String()) {
			f.examineName(&written.Names[i])
		}
	}
	for i, company := range written.Companies[:min(len(written.Companies), maxValues)] {
		if !isLaterNone(i, company) {
			f.examineCompany("company", company)
		}
	}
	f.examineParties(written)
	f.examineValue("dob", written.BirthDate, f.birthDateFault)
	f.examineValue("tax_id", written.TaxID, f.taxIDFault)
	for field := range record.PlainFields {
		f.examineValues(field.Field().Column, *written.List(field), f.faultFinder(field))
	}
	for i := range min(len(written.Addresses), maxValues) {
		if !isLaterNone(i, written.Addresses[i].String()) {
			f.examineAddress(&written.Addresses[i])
		}
	}
	f.examineCompleteness()
	return f.doubts
}

// isLaterNone is true of "none" for a former name or address, which come after the present one.
func isLaterNone(place int, value string) bool { return place > 0 && SaysNone(value) }

// form is an applicant's form while it is compared with its reading.
type form struct {
	reader
	read   Identity
	book   *names.Book
	doubts []Doubt
	// hasOneName says that the form marks the applicant as having no first or no last name.
	hasOneName bool
}

// doubt notes a cause, unless it is empty or the column is in doubt already.
func (f *form) doubt(kind DoubtKind, column, cause string) {
	if cause != "" && !slices.ContainsFunc(f.doubts, func(d Doubt) bool { return d.Column == column }) {
		f.doubts = append(f.doubts, Doubt{record.Problem{Column: column, Cause: cause}, kind})
	}
}

// typed is a value with its words.
type typed struct {
	text  string
	words []word
}

// examineValue doubts a value that is too long to be read whole, or in which fault finds something wrong.
func (f *form) examineValue(column, text string, fault func(typed) string) {
	value := f.typed(text)
	switch {
	case value.text == "":
	case len(value.text) > maxValueBytes || len(value.words) == maxWords:
		f.doubt(Unread, column, "is too long to be read whole")
	default:
		f.doubt(Unread, column, fault(value))
	}
}

func (f *form) examineValues(column string, texts []string, fault func(typed) string) {
	for _, text := range texts[:min(len(texts), maxValues)] {
		f.examineValue(column, text, fault)
	}
}

func (f *form) typed(text string) typed {
	text = strings.TrimSpace(text)
	if text == "" {
		return typed{}
	}
	var buffer wordBuffer
	return typed{text, slices.Clone(f.scan(text, &buffer))}
}

// faultFinder returns what examines one value of a plain field.
func (f *form) faultFinder(field record.PlainField) func(typed) string {
	switch field {
	case record.Phone:
		return f.phoneFault
	case record.Email:
		return f.emailFault
	}
	return f.documentFault
}
