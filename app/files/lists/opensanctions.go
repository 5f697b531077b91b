package lists

import "strings"

const openSanctionsList = "OpenSanctions"

// readOpenSanctionsEntry reads a row of targets.simple.csv, which every one of OpenSanctions' datasets has.
func readOpenSanctionsEntry(b *builder, row *node) {
	// The run that made the file saw its entries last. A spreadsheet may have turned the date either way round.
	if seen := row.text("lastseen"); strings.Index(seen, "-") == len("2026") {
		b.setDate(seen, true)
	}
	entry := b.start(row.text("id"), row.text("schema"))
	if entry == nil {
		return
	}
	entry.addName(row.text("name"), false)
	for _, alias := range innerCells(row.text("aliases")) {
		entry.addName(alias, false)
	}
	entry.addBirths(innerCells(row.text("birthdate"))...)
	entry.addNumber("", innerCells(row.text("identifiers"))...)
	for _, address := range innerCells(row.text("addresses")) {
		entry.addAddress(address)
	}
	for _, dataset := range innerCells(row.text("dataset")) {
		entry.addProgrammes(oneLine(dataset))
	}
	entry.addRemarks(strings.Join(innerCells(row.text("sanctions")), "; "))
	row.skip("firstseen", "lastchange")
	b.addRead(entry, row)
}

// innerCells returns the values of a cell, which is itself a row of CSV with semicolons.
func innerCells(cell string) []string {
	if !strings.Contains(cell, `"`) {
		return betweenSemicolons(cell)
	}
	values, _ := newRows(strings.NewReader(oneLine(cell)), ';').Read() // With lazy quotes, any one line is a row.
	return values
}
