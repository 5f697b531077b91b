package kit

import (
	"fyne.io/fyne/v2"

	"namesake/ui/look"
)

// Table describes columns, so that rows made one at a time line up.
type Table []TableColumn

// TableColumn has a least width and a share of the rest.
type TableColumn struct {
	Title        string
	Width, Share float32
	// Numeric columns are aligned right.
	Numeric bool
}

// Head returns the row of titles.
func (t Table) Head() *fyne.Container {
	titles := make([]string, len(t))
	for i, column := range t {
		titles[i] = column.Title
	}
	return t.TextRow(look.Label, titles...)
}

// TextRow returns a row of plain values, each on two lines at most.
func (t Table) TextRow(style look.Type, values ...string) *fyne.Container {
	cells := make([]fyne.CanvasObject, len(values))
	for i, value := range values {
		text := NewText(value, style).Lines(2)
		if t[i].Numeric {
			text.Right()
		}
		cells[i] = text
	}
	return t.Row(cells...)
}

// Row returns a row with a cell for each column.
func (t Table) Row(cells ...fyne.CanvasObject) *fyne.Container {
	sized := make([]fyne.CanvasObject, len(cells))
	for i, cell := range cells {
		sized[i] = Flex(t[i].Width, t[i].Share, cell)
	}
	return &fyne.Container{Layout: roomy{}, Objects: []fyne.CanvasObject{Row(look.Near, sized...)}}
}

// roomy pads a row above and below, and more so in a wide window, which has the height to spare.
type roomy struct{}

func (roomy) at(width float32) frame {
	const wide = 900
	if width >= wide {
		return frame{padding: fyne.NewSize(0, look.Near+1)}
	}
	return frame{padding: fyne.NewSize(0, look.Tight)}
}

// MinSize asks for no width, so that a table in a scroll narrows with it.
func (r roomy) MinSize(row []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, r.at(row[0].Size().Width).MinSize(row).Height)
}

func (r roomy) HeightFor(row []fyne.CanvasObject, width float32) float32 {
	return r.at(width).HeightFor(row, width)
}

func (r roomy) Layout(row []fyne.CanvasObject, size fyne.Size) { r.at(size.Width).Layout(row, size) }

// Ruled stacks rows with a hairline between each two.
func Ruled(rows ...fyne.CanvasObject) *fyne.Container {
	lines := make([]fyne.CanvasObject, 0, 2*len(rows))
	for i, row := range rows {
		if i > 0 {
			lines = append(lines, Rule())
		}
		lines = append(lines, row)
	}
	return Column(0, lines...)
}

// Merged returns one column that spans all of these.
func (t Table) Merged() TableColumn {
	merged := TableColumn{Width: -look.Near}
	for _, column := range t {
		merged.Width += column.Width + look.Near
		merged.Share += column.Share
	}
	return merged
}
