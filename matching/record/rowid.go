package record

import "strings"

// RowIDPrefix begins the ID that a row is given when its file has no record IDs. Twenty hexadecimal digits made from
// the row's content follow it.
const RowIDPrefix = "row-"

const rowIDDigits = 20

// HasRowID reports whether the record's ID was made from its content, and so is not one that its bank gave it.
func (r *Record) HasRowID() bool {
	digits, found := strings.CutPrefix(r.ID, RowIDPrefix)
	return found && len(digits) == rowIDDigits && strings.Trim(digits, "0123456789abcdef") == ""
}
