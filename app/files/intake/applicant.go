package intake

import (
	"errors"
	"fmt"
	"strings"

	"namesake/matching/record"
)

// ApplicantOf makes an applicant from typed values, each under a field's name. A field may come more than once.
// Dates are month-first unless order says otherwise.
func ApplicantOf(values []record.Column, order DateOrder) (record.Applicant, error) {
	return (&draft{stated: order}).readTyped(values)
}

// DetailsOf is ApplicantOf for values that add to an applicant, and so need not say who that is.
func DetailsOf(values []record.Column, order DateOrder) (record.Applicant, error) {
	return (&draft{stated: order, isAddition: true}).readTyped(values)
}

func (d *draft) readTyped(values []record.Column) (record.Applicant, error) {
	h := &headings{applicants: true}
	for _, value := range values {
		column := h.bind(value.Name)
		if column.field == kept {
			return record.Applicant{}, fmt.Errorf("an applicant has no field %q", value.Name)
		}
		d.set(&column, value.Value)
	}
	return d.applicant()
}

// ParseApplicant reads one JSON object as a row of a JSON file is read, and also returns the keys that it
// didn't recognize. Dates are month-first unless the object has "day_first": true.
// Beside an error, the applicant has nothing to check by, but still names their application.
func ParseApplicant(object []byte) (applicant record.Applicant, unrecognised []string, err error) {
	return new(draft).readObject(object)
}

// ParseDetails is ParseApplicant for an object that adds to an applicant.
func ParseDetails(object []byte) (details record.Applicant, unrecognised []string, err error) {
	return (&draft{isAddition: true}).readObject(object)
}

func (d *draft) readObject(object []byte) (applicant record.Applicant, unrecognised []string, err error) {
	if len(object) > maxRowBytes {
		return applicant, nil, errLongRow
	}
	applicantReaders.read(object, d)
	for _, column := range d.other {
		unrecognised = append(unrecognised, column.Name)
	}
	applicant, err = d.applicant()
	if err == nil {
		applicant.Unused = UnusedIdentity(d.other)
	}
	return applicant, unrecognised, err
}

func (d *draft) applicant() (record.Applicant, error) {
	if d.identityValues == 0 && !d.isAddition {
		d.refuse("the applicant has no name, company, birth date, ID number or contact detail")
	}
	d.settleIDNumbers()
	for _, problem := range d.problems {
		if strings.HasPrefix(problem.Cause, twoValues) {
			problem.Cause = twoValues
		}
		d.refuse("%s %s", problem.Column, problem.Cause)
	}
	var row Row
	d.finish(&row)
	if row.Refusal != "" {
		return row.standIn(), errors.New(row.Refusal)
	}
	row.Record.DayFirst = d.stated == DayFirst
	return row.Applicant(), nil
}
