package intake

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// clean removes what programs put around a value, and returns "" for their ways of writing nothing.
func clean(field fieldID, cell string) string {
	if cell == "" {
		return ""
	}
	if first, last := cell[0], cell[len(cell)-1]; first <= ' ' || first > '~' || last <= ' ' || last > '~' {
		cell = strings.TrimFunc(cell, isPadding)
		if field.isDigits() || field.isDate() || field == amountOwed {
			cell = width.Fold.String(cell)
		}
	}
	// Spreadsheets keep leading zeros with ="0123" or '0123.
	if len(cell) >= len(`=""`) && strings.HasPrefix(cell, `="`) && strings.HasSuffix(cell, `"`) {
		cell = cell[2 : len(cell)-1]
	}
	if field.isDigits() || field.joinsRows() {
		cell = strings.TrimPrefix(cell, "'")
		if whole, found := strings.CutSuffix(cell, ".0"); found && strings.Trim(whole, "0123456789") == "" {
			cell = whole
		}
	}
	if meansNothing(field, cell) {
		return ""
	}
	return cell
}

// unabbreviate writes out a number such as 1.2405E+03. Of an ID it can only where no digit was rounded away.
func unabbreviate(field fieldID, cell string) (number string, whole bool) {
	isNumeric := field.isDigits() || field == amountOwed || field.joinsRows()
	if !isNumeric || len(cell) < len("1E+9") || cell[1] >= '0' && cell[1] <= '9' {
		return cell, true
	}
	mantissa, _, abbreviated := strings.Cut(strings.ToUpper(cell), "E+")
	if !abbreviated {
		return cell, true
	}
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil {
		return cell, true
	}
	number = strconv.FormatFloat(value, 'f', -1, 64)
	return number, field == amountOwed || len(number) < len(mantissa)
}

func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a'
}

func meansNothing(field fieldID, cell string) bool {
	switch cell {
	case "N/A", "n/a", "N/a", "#N/A", "N.A.", "n.a.", `\N`, "(null)", "<null>", "<NA>", "NaN", "NaT",
		"-", "--", "—", "–":
		return true
	case "NULL", "null", "Null":
		return field != lastName // See isRealSurname.
	case "NA", "na", "nan", "None", "none", "NONE", "nil":
		// Na and Nan are names.
		return !field.isName() && field != kept
	}
	return false
}

// isRealSurname tells the Null family from a database's NULL: a real surname is written like its first name.
func isRealSurname(first, last string) bool {
	switch last {
	case "NULL":
		return first != "" && first == strings.ToUpper(first)
	case "null":
		return first != "" && first == strings.ToLower(first)
	}
	return true
}
