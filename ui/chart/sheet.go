package chart

import (
	"encoding/csv"
	"io"
	"math"

	"namesake/app/files/export"
)

// Sheet is a table: some columns of keys, then some of numbers.
type Sheet struct {
	Keys    []string
	Numbers []Number
	Rows    []Row
}

// Number is a column of numbers.
type Number struct {
	Title string
	Unit  Unit
}

// Row is a line of a sheet.
type Row struct {
	Keys   []Point
	Values []float64
}

// Sheet returns the chart's values as a table.
func (d *Data) Sheet() Sheet {
	sheet := Sheet{Keys: []string{d.Axis}}
	for _, s := range d.Series {
		sheet.Numbers = append(sheet.Numbers, Number{s.Name, d.Unit})
	}
	if d.hasTotal() {
		sheet.Numbers = append(sheet.Numbers, Number{"Total", d.Unit})
	}
	for i, point := range d.Points {
		row := Row{Keys: []Point{point}}
		for _, s := range d.Series {
			row.Values = append(row.Values, s.Values[i])
		}
		if d.hasTotal() {
			row.Values = append(row.Values, d.reach(i))
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	return sheet
}

var unitSuffixes = map[Unit]string{Milliseconds: " (ms)", Dollars: " ($)"}

// WriteCSV writes numbers bare, with their unit in the heading, and text so that a spreadsheet keeps it as text.
func (s *Sheet) WriteCSV(out io.Writer) error {
	lines := make([][]string, 1, 1+len(s.Rows))
	for _, key := range s.Keys {
		lines[0] = append(lines[0], export.AsText(key))
	}
	for _, number := range s.Numbers {
		lines[0] = append(lines[0], export.AsText(number.Title)+unitSuffixes[number.Unit])
	}
	for _, row := range s.Rows {
		var cells []string
		for _, key := range row.Keys {
			cells = append(cells, export.AsText(key.Key))
		}
		for _, value := range row.Values {
			cell := ""
			if !math.IsNaN(value) {
				cell = sixPlaces(value)
			}
			cells = append(cells, cell)
		}
		lines = append(lines, cells)
	}
	return csv.NewWriter(out).WriteAll(lines)
}
