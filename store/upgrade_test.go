package store

import (
	"strings"
	"testing"

	"namesake/matching/record"
)

func TestAnSSNStoredAsADocumentIsReadAsOne(t *testing.T) {
	for _, c := range []struct{ documents, kept, taxID string }{
		{"531-27-6408", "TAX_ID_TYPE TAX_ID_NUMBER TAX_ID_COUNTRY", "531-27-6408"},
		{"488213907 531-27-6408", "TAX_ID_COUNTRY", "531-27-6408"},
		{"531276408", "TAX_ID_TYPE TAX_ID_NUMBER TAX_ID_COUNTRY", "531276408"},
		// Each of these may be a passport, or the other country's number.
		{"488213907", "", ""},
		{"130692544", "TAX_ID_COUNTRY SSN_NUMBER", ""},
		{"130692544", "TAX_ID_COUNTRY TAX_ID_NUMBER TAX_ID_COUNTRY", ""},
		{"488213907 531276408", "TAX_ID_NUMBER TAX_ID_COUNTRY", ""},
	} {
		stored := record.Record{Identity: record.Identity{Documents: strings.Fields(c.documents)}}
		for name := range strings.FieldsSeq(c.kept) {
			stored.Other = append(stored.Other, record.Column{Name: name, Value: "RU"})
		}
		read, err := decodeRecord(appendRecord(nil, &stored))
		if err != nil {
			t.Fatal(err)
		}
		numbers := strings.TrimSpace(strings.Join(read.Documents, " ") + " " + read.TaxID)
		if read.TaxID != c.taxID || numbers != c.documents {
			t.Errorf("%+v is read as %+v", c, read.Identity)
		}
	}
}
