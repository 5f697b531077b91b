package lists

import "strings"

const cslList = "US Consolidated Screening List"

// readCSLEntry reads a row of the International Trade Administration's file, whose cells hold
// several values between semicolons. The rows from Commerce and State have no type.
func readCSLEntry(b *builder, row *node) {
	entry := b.start(row.text("id", "entitynumber"), row.text("type"))
	if entry == nil {
		return
	}
	entry.addName(withoutSuccessors(row.text("name")), false)
	for _, alias := range betweenSemicolons(row.text("altnames")) {
		entry.addName(withoutSuccessors(strings.TrimPrefix(alias, "and ")), false)
	}
	entry.addBirths(row.text("datesofbirth"))
	entry.addProgrammes(row.text("source"))
	entry.addProgrammes(betweenSemicolons(row.text("programs"))...)
	for _, address := range betweenSemicolons(row.text("addresses")) {
		entry.addAddress(address)
	}
	entry.addRemarks(row.text("remarks"))
	// Each is "Passport, 0451877, LB".
	for _, id := range betweenSemicolons(row.text("ids")) {
		label, value, _ := strings.Cut(id, ", ")
		if labelsID(label) {
			value, _, _ = strings.Cut(value, ", ")
		}
		entry.addOFACID(label, value)
	}
	row.skip("sourcelisturl", "sourceinformationurl")
	b.addRead(entry, row)
}

// withoutSuccessors drops the phrase that ends many of the State Department's names.
func withoutSuccessors(name string) string {
	name, _, _ = strings.Cut(name, "and any successor")
	return strings.TrimRight(name, " ,;")
}

func betweenSemicolons(cell string) (values []string) {
	for value := range strings.SplitSeq(cell, ";") {
		value = strings.TrimSpace(value)
		if value != "" {
			values = append(values, value)
		}
	}
	return values
}
