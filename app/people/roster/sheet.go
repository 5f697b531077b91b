package roster

import (
	"iter"
	"slices"
	"strconv"

	"namesake/app/files/sheet"
	"namesake/store"
)

var columns = []sheet.Column{
	{Title: "Group", Width: 10},
	{Title: "Person ID", Width: 13},
	{Title: "Source", Width: 14},
	{Title: "Record ID", Width: 18},
	{Title: "Name", Width: 32},
	{Title: "Birth date", Width: 13},
	{Title: "Tax ID", Width: 13},
	{Title: "Address", Width: 48},
	{Title: "Phone", Width: 18},
	{Title: "Account status", Width: 18},
}

// sheetOf has a row for each record. A group's number joins a person's rows even where there are no IDs.
func (r Request) sheetOf(all iter.Seq2[*Person, error]) sheet.Sheet {
	group := 0
	rows := store.Flatten(all, func(person *Person) (rows [][]string, _ error) {
		group++
		for _, one := range person.Records {
			rows = append(rows, shown(r, []string{
				strconv.Itoa(group), person.ID.String(), one.Source, one.ID,
				one.Name, one.Born, one.TaxID, one.Address, one.Phone, one.Status,
			}))
		}
		return rows, nil
	})
	return sheet.Sheet{Name: r.title(), Columns: shown(r, columns), Rows: rows}
}

// shown drops the person's ID from a row, if the request gives none.
func shown[T any](r Request, row []T) []T {
	const personID = 1
	if r.Afresh {
		return slices.Concat(row[:personID], row[personID+1:])
	}
	return row
}
