package preview

import (
	"time"

	"fyne.io/fyne/v2"

	"namesake/app/files/intake"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// SampleRows is how many rows a preview reads.
const SampleRows = 5

const notValid = "Not valid"

// Rows shows a file's first rows as they are read. The last column has a title, and says what each row is known by.
func Rows(rows []intake.Row, title string, knownBy func(*intake.Row) string) fyne.CanvasObject {
	table := kit.Table{
		{Title: "Line", Width: 30},
		{Title: "Name", Width: 130, Share: 2},
		{Title: "Born", Width: 84, Share: 0.5},
		{Title: "Tax ID", Width: 84, Share: 0.5},
		{Title: "Address", Width: 150, Share: 4},
		{Title: title, Width: 100, Share: 1.5},
	}
	refused := kit.Table{table[0], table[1:].Merged()}
	lines := []fyne.CanvasObject{table.Head()}
	for i := range rows {
		row, r := &rows[i], &rows[i].Record
		if row.Refusal != "" {
			cause := "Refused: " + kit.Reworded(row.Refusal)
			lines = append(lines, refused.TextRow(look.Body.In(look.Red), words.Number(row.Line), cause))
			continue
		}
		address := ""
		if len(r.Addresses) > 0 {
			address = r.Addresses[0].String()
		}
		born, taxID := bornAndTaxID(r)
		var cells []fyne.CanvasObject
		for _, text := range []string{words.Number(row.Line), r.Title(), born, taxID, address, knownBy(row)} {
			style := look.Body
			if text == notValid {
				style = look.Strong.In(look.Red)
			}
			cells = append(cells, kit.NewText(text, style).Lines(2))
		}
		lines = append(lines, table.Row(cells...))
	}
	return kit.Column(look.Tight, kit.Header("The first rows, as they are read"), kit.Ruled(lines...))
}

// bornAndTaxID marks a value that cannot be read, which would otherwise look blank or, once masked, look right.
func bornAndTaxID(r *record.Record) (born, taxID string) {
	if date := normalise.Of(&r.Identity).Born; date.Known() {
		born = words.ShortDay(date.Time())
	}
	taxID = record.MaskTaxID(r.TaxID)
	for _, problem := range normalise.Problems(r, time.Now()) {
		switch problem.Column {
		case "dob":
			born = notValid
		case "tax_id":
			taxID = notValid
		}
	}
	return born, taxID
}
