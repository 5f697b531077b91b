package intake

// ParseRecord reads one JSON object as a row of a JSON file of records is read.
// Dates are month-first unless the object has "day_first": true.
func ParseRecord(object []byte) (row Row) {
	if len(object) > maxRowBytes {
		return Row{Refusal: errLongRow.Error()}
	}
	var d draft
	newObjectReader(&headings{}).read(object, &d)
	d.finish(&row)
	row.Record.DayFirst = d.stated == DayFirst
	return row
}
