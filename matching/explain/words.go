package explain

import "namesake/matching/compare"

// FieldInWords returns what a reason calls a field of a breakdown: dob is "birth date".
func FieldInWords(column string) string {
	if field, known := compare.FieldNamed(column); known {
		return field.Noun()
	}
	return column
}
