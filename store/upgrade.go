package store

import (
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Release 0.1.0 stored an SSN as a document when its row also had another country's tax number.

// restoreSSN moves such an SSN back, where the record leaves no doubt. Re-keying the store then files it.
func restoreSSN(r *record.Record) {
	if r.TaxID != "" || len(r.Documents) == 0 {
		return
	}
	place := slices.IndexFunc(r.Documents, normalise.IsWrittenAsSSN)
	if place < 0 && len(r.Documents) == 1 && record.IsTaxID(r.Documents[0]) && keptForeignNumber(r) {
		place = 0
	}
	if place < 0 {
		return
	}
	r.TaxID = r.Documents[place]
	r.Documents = slices.Delete(r.Documents, place, place+1)
	if len(r.Documents) == 0 {
		r.Documents = nil
	}
}

// keptForeignNumber reports whether the record's one TAX_ID_COUNTRY follows a number that was only kept.
// The number that became a document then came earlier, and had no country.
func keptForeignNumber(r *record.Record) bool {
	var names []string
	for _, column := range r.Other {
		if name := strings.ToUpper(column.Name); name == "TAX_ID_NUMBER" || name == "TAX_ID_COUNTRY" {
			names = append(names, name)
		}
	}
	return slices.Equal(names, []string{"TAX_ID_NUMBER", "TAX_ID_COUNTRY"})
}
