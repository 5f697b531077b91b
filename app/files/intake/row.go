package intake

import (
	"cmp"
	"strconv"

	"namesake/matching/record"
	"namesake/matching/update"
)

// Row is one row of a file.
type Row struct {
	// Line is where the row starts, and Number counts rows from 1.
	Line, Number int
	Record       record.Record
	// Columns says what the row has columns for. It is nil for one that is a whole record.
	Columns *update.Columns
	// Delete says that the row asks for its record to be removed.
	Delete bool
	// Refusal says why the row can't be used, and Text is then the row as it was written.
	Refusal, Text string
	// Problems are oddities in a row that can be used.
	Problems []record.Problem
	// Unmasked holds, as they were written, the kept values in which the record has a tax ID masked.
	Unmasked []record.Column
	// Size is the record's.
	Size int

	application application
}

// application holds the columns that only an applicant has.
type application struct {
	id, applicantID, role, bank, branch, appliedAt string
	documentType, documentIssuer, documentExpires  string
}

// Applicant returns the row as an applicant. Its ID is the applicant_id, else the application_id, else the record_id,
// else the row's number.
func (r *Row) Applicant() record.Applicant {
	a := &r.application
	id := cmp.Or(a.applicantID, a.id, r.Record.ID)
	if id == "" && r.Number > 0 {
		id = strconv.Itoa(r.Number)
	}
	return record.Applicant{
		ID: id, ApplicationID: a.id, Role: roleOf(a.role), Identity: r.Record.Identity,
		Bank: a.bank, Branch: a.branch, AppliedAt: a.appliedAt,
		DocumentType: a.documentType, DocumentIssuer: a.documentIssuer, DocumentExpires: a.documentExpires,
	}
}

// standIn returns a refused row as an applicant with nothing to check by, who still holds up their application.
func (r *Row) standIn() record.Applicant {
	whole := r.Applicant()
	return record.Applicant{ID: whole.ID, ApplicationID: whole.ApplicationID, Role: whole.Role, Bank: whole.Bank}
}
