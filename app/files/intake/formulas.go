package intake

import (
	"encoding/xml"

	"github.com/xuri/excelize/v2"
)

// unsavedFormulas finds the formulas that a script wrote and no spreadsheet program has worked out.
// Excelize reads them as empty cells.
type unsavedFormulas struct {
	// columns holds their places by line, counted from 1, in any sheet.
	columns map[int][]int
	cell    struct {
		attributes                []xml.Attr
		formula, value, valueText bool
	}
}

// see takes each token of a sheet in turn.
func (u *unsavedFormulas) see(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		switch token.Name.Local {
		case "c":
			u.cell.attributes, u.cell.formula, u.cell.value, u.cell.valueText = token.Attr, false, false, false
		case "f":
			u.cell.formula = true
		case "v", "is":
			u.cell.value = true
		}
	case xml.CharData:
		u.cell.valueText = u.cell.value
	case xml.EndElement:
		// A formula that came to "" is saved as an empty value of the type str.
		isUnsaved := token.Name.Local == "c" && u.cell.formula && !u.cell.valueText
		if isUnsaved && (!u.cell.value || attribute(u.cell.attributes, "t") != "str") {
			u.add(attribute(u.cell.attributes, "r"))
		}
	}
}

func attribute(attributes []xml.Attr, name string) string {
	for _, attribute := range attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (u *unsavedFormulas) add(cell string) {
	if column, line, err := excelize.CellNameToCoordinates(cell); err == nil {
		u.columns[line] = append(u.columns[line], column)
	}
}
