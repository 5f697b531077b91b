package store

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"

	"namesake/matching/record"
)

// RowID names a record that has no ID by the whole of its row.
//
// The same row must get the same ID in every release, or loading its file again would double it.
// So a new field comes at the end, and only when it has a value.
func RowID(r *record.Record) string {
	row := appendTexts(make([]byte, 0, 256), r.Source, r.ID, r.BirthDate, r.TaxID, r.Alert, r.Expires)
	dayFirst := 0
	if r.DayFirst {
		dayFirst = 1
	}
	row = appendCount(row, dayFirst)
	row = appendCount(row, len(r.Names))
	for _, n := range r.Names {
		row = appendTexts(row, n.Full, n.First, n.Middle, n.Last, n.Suffix)
	}
	row = appendCount(row, len(r.Addresses))
	for _, a := range r.Addresses {
		row = appendTexts(row, a.Line, a.City, a.State, a.ZIP)
	}
	for _, list := range [...][]string{r.Phones, r.Emails, r.Companies, r.Documents} {
		row = appendTexts(appendCount(row, len(list)), list...)
	}
	a := &r.Account
	row = appendTexts(row, a.ID, a.Type, a.Opened, a.Closed, a.Status, a.ClosureReason, a.AmountOwed)
	row = appendCount(row, len(r.Other))
	for _, c := range r.Other {
		row = appendTexts(row, c.Name, c.Value)
	}
	for field := range record.PlainFields {
		cameLater := field != record.Phone && field != record.Email && field != record.Document
		for i := 0; cameLater && i < len(*r.List(field)); i++ {
			row = appendTexts(row, field.Field().Column, (*r.List(field))[i])
		}
	}
	sum := sha256.Sum256(row)
	return record.RowIDPrefix + hex.EncodeToString(sum[:10])
}

func appendCount(b []byte, count int) []byte { return binary.AppendUvarint(b, uint64(count)) }

// appendTexts puts each text after its length, so that no two lists of texts hash alike.
func appendTexts(b []byte, texts ...string) []byte {
	for _, text := range texts {
		b = append(appendCount(b, len(text)), text...)
	}
	return b
}
