package filecheck

import (
	"strings"

	"namesake/app/files/intake"
	"namesake/matching/record"
)

// Party says which row of a file an answer is for. It holds no tax ID.
type Party struct {
	// Line is where the row starts, and Number counts rows from 1.
	Line, Number          int
	ID, Application, Name string
	Role                  record.Role
}

// PartyOf returns what a row is known by.
func PartyOf(row *intake.Row) Party {
	form := row.Applicant()
	// A bank's own IDs may have nine digits, so one is masked only if it is the row's tax ID.
	shown := func(id string) string {
		if taxID := bare(form.TaxID); len(taxID) > 4 && strings.Contains(bare(id), taxID) {
			return record.MaskTaxID(form.TaxID)
		}
		return id
	}
	return Party{
		Line: row.Line, Number: row.Number, ID: shown(form.ID), Application: shown(form.ApplicationID),
		Name: record.Masked(form.Title()), Role: record.Role(record.Masked(string(form.Role))),
	}
}

func bare(number string) string {
	return strings.ReplaceAll(strings.ReplaceAll(number, "-", ""), " ", "")
}
