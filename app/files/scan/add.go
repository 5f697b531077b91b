package scan

import (
	"cmp"
	"slices"

	"namesake/matching/record"
)

// With returns the applicant with details that were given beside the text. A name, a date or a tax ID replaces the
// text's, and anything of which there can be several goes before it. What a document itself says stays as it is.
func (r *Result) With(details *record.Applicant) record.Applicant {
	a, read := *details, r.Applicant
	if read.Scanned != nil && a.DayFirst {
		read.BirthDate, read.DocumentExpires = read.Scanned.BirthDate, read.Scanned.Expires
	}
	if len(a.Names) > 0 && len(read.Names) > 0 {
		read.Names = read.Names[1:]
	}
	a.Names, a.Companies = together(a.Names, read.Names), together(a.Companies, read.Companies)
	a.Addresses, a.Unused = together(a.Addresses, read.Addresses), together(a.Unused, read.Unused)
	for field := range record.PlainFields {
		*a.List(field) = together(*a.List(field), *read.List(field))
	}
	a.BirthDate, a.TaxID = cmp.Or(a.BirthDate, read.BirthDate), cmp.Or(a.TaxID, read.TaxID)
	a.DocumentType = cmp.Or(a.DocumentType, read.DocumentType)
	a.DocumentIssuer = cmp.Or(a.DocumentIssuer, read.DocumentIssuer)
	a.DocumentExpires = cmp.Or(a.DocumentExpires, read.DocumentExpires)
	a.Scanned = read.Scanned
	return a
}

func together[T comparable](first, more []T) []T {
	isRepeat := func(value T) bool { return slices.Contains(first, value) }
	return slices.Concat(first, slices.DeleteFunc(slices.Clone(more), isRepeat))
}

// Problems returns the doubts as an answer carries them.
func (r *Result) Problems() (problems []record.Problem) {
	for _, doubt := range r.Doubts {
		problems = append(problems, record.Problem{Column: "text", Cause: doubt})
	}
	return problems
}
