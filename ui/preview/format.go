package preview

import (
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app/files/intake"
	"namesake/ui/kit"
)

var (
	dateOrders = Choices{
		{"Detect from the file", ""}, {"Month first", string(intake.MonthFirst)}, {"Day first", string(intake.DayFirst)},
	}
	encodings = Choices{
		{"UTF-8", "utf-8"}, {"Windows-1252", "windows-1252"}, {"Windows-1251", "windows-1251"}, {"Mac Roman", "macintosh"},
		{"UTF-16", "utf-16le"}, {"Shift JIS", "shift_jis"}, {"GB 18030", "gb18030"},
	}
)

// Format lets a file's date order be chosen, and its encoding or, for a workbook, its sheet.
type Format struct {
	// Controls have their labels.
	Controls            []fyne.CanvasObject
	dateOrder, encoding *kit.Select
}

// NewFormat returns the controls for one file.
func NewFormat(path string, adjust Adjust) *Format {
	f := &Format{
		dateOrder: dateOrders.dropDown(adjust, func(o *intake.Options, value string) {
			o.DateOrder = intake.DateOrder(value)
		}),
		encoding: encodings.dropDown(adjust, func(o *intake.Options, value string) { o.Encoding = value }),
	}
	last := kit.Labelled("Encoding", f.encoding)
	if strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".xls") {
		sheet := TextBox("The one with a header", adjust, func(o *intake.Options, text string) { o.Sheet = text })
		last = kit.Labelled("Sheet", sheet)
	}
	f.Controls = []fyne.CanvasObject{kit.Labelled("Date order", f.dateOrder), last}
	return f
}

// Show shows the choices that are in force.
func (f *Format) Show(order intake.DateOrder, encoding string) {
	dateOrders.show(f.dateOrder, string(order))
	encodings.show(f.encoding, encoding)
}

// TextBox returns a box that sets an option as it is typed in.
func TextBox(placeholder string, adjust Adjust, set func(*intake.Options, string)) *kit.TextBox {
	box := kit.NewTextBox(placeholder)
	box.OnChanged = func(text string) { adjust(func(o *intake.Options) { set(o, strings.TrimSpace(text)) }) }
	return box
}
