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

	applicantID, bank, branch, appliedAt, documentExpires string
}

// Applicant returns the row as an applicant, whose ID is the applicant_id, else the record_id, else the row's number.
func (r *Row) Applicant() record.Applicant {
	id := cmp.Or(r.applicantID, r.Record.ID)
	if id == "" && r.Number > 0 {
		id = strconv.Itoa(r.Number)
	}
	return record.Applicant{
		ID: id, Identity: r.Record.Identity, Bank: r.bank, Branch: r.branch, AppliedAt: r.appliedAt,
		DocumentExpires: r.documentExpires,
	}
}
