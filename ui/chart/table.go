package chart

import (
	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
)

// Table shows a sheet of any length.
type Table struct {
	Content fyne.CanvasObject
	sheet   Sheet
	head    kit.Slot
	list    *kit.List
}

const rowHeight = 24

// NewTable returns an empty table.
func NewTable() *Table {
	t := &Table{head: kit.NewSlot()}
	t.list = kit.NewList(rowHeight, func(place int) fyne.CanvasObject {
		row := t.sheet.Rows[place]
		var cells []string
		for _, key := range row.Keys {
			cells = append(cells, key.Name)
		}
		for i, value := range row.Values {
			cells = append(cells, t.sheet.Numbers[i].Unit.Write(value))
		}
		return t.line(cells, look.Body, place%2 == 1)
	}, func(int) {})
	t.Content = kit.Column(look.Tight, t.head.Container, kit.Rule(), kit.Grow(1, t.list))
	return t
}

// Set replaces the sheet.
func (t *Table) Set(sheet Sheet) {
	t.sheet = sheet
	titles := append([]string{}, sheet.Keys...)
	for _, number := range sheet.Numbers {
		titles = append(titles, number.Title)
	}
	t.head.Set(t.line(titles, look.Label, false))
	t.list.Reset(len(sheet.Rows))
}

func (t *Table) line(cells []string, style look.Type, shaded bool) fyne.CanvasObject {
	const keyShare = 1.8
	keys := len(t.sheet.Keys)
	return kit.NewDrawing(0, rowHeight, func(pen *kit.Pen) {
		if shaded {
			pen.Box(0, 0, pen.Width, pen.Height, look.Tight, look.Stripe)
		}
		x, unit := look.Near, (pen.Width-look.Margin)/(keyShare*float32(keys)+float32(len(cells)-keys))
		for i, cell := range cells {
			text, width := kit.NewText(cell, style), unit*keyShare
			if i >= keys {
				text, width = text.Right(), unit
			}
			label(pen, text, x, pen.Height/2, width-look.Near)
			x += width
		}
	})
}
