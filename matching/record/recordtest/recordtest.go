// Package recordtest writes records for tests in a line each.
package recordtest

import (
	"strings"

	"namesake/matching/record"
)

// Record reads "name=Ann Lee; dob=1990-04-02", with the columns of a bank's file. It panics on any other.
func Record(line string) *record.Record {
	r := &record.Record{}
	for pair := range strings.SplitSeq(line, ";") {
		column, value, found := strings.Cut(strings.TrimSpace(pair), "=")
		if found {
			set(r, column, value)
		}
	}
	return r
}

func set(r *record.Record, column, value string) {
	single := map[string]*string{
		"source": &r.Source, "record_id": &r.ID, "dob": &r.BirthDate, "tax_id": &r.TaxID, "alert": &r.Alert,
		"account_id": &r.Account.ID, "status": &r.Account.Status, "opened": &r.Account.Opened, "closed": &r.Account.Closed,
		"closure_reason": &r.Account.ClosureReason, "amount_owed": &r.Account.AmountOwed, "expires": &r.Expires,
	}
	lists := map[string]*[]string{"company": &r.Companies}
	for field := range record.PlainFields {
		lists[field.Field().Column] = r.List(field)
	}
	switch {
	case single[column] != nil:
		*single[column] = value
	case lists[column] != nil:
		*lists[column] = append(*lists[column], value)
	case column == "name":
		r.Names = append(r.Names, record.Name{Full: value})
	case column == "address":
		r.Addresses = append(r.Addresses, record.Address{Line: value})
	default:
		panic("recordtest: no column " + column)
	}
}
