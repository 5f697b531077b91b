// Package sheet writes a header and rows of text for a spreadsheet, in which no value becomes a formula.
package sheet

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"path/filepath"
	"strings"

	"namesake/app/files/export"
	"namesake/store/stored"
)

// Format is a kind of file, named as its ending is.
type Format string

// The formats.
const (
	Workbook Format = "xlsx"
	CSV      Format = "csv"
)

// ErrFormat refuses any other format.
var ErrFormat = errors.New("a spreadsheet is saved as .xlsx or .csv")

// Check fails with ErrFormat for a format that cannot be written.
func (f Format) Check() error {
	if f != Workbook && f != CSV {
		return ErrFormat
	}
	return nil
}

// FormatOf returns the format that a path's ending names.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	return format, format.Check()
}

// Column has a heading, and a width in characters.
type Column struct {
	Title string
	Width float64
}

// Sheet is a table of text.
type Sheet struct {
	// Name is that of a workbook's tab.
	Name    string
	Columns []Column
	Rows    iter.Seq2[[]string, error]
}

// Write writes the sheet. After an error, what was written is incomplete.
func (s Sheet) Write(to io.Writer, format Format) error {
	if err := format.Check(); err != nil {
		return err
	}
	if format == Workbook {
		return s.writeWorkbook(to)
	}
	return s.writeCSV(to)
}

func (s Sheet) titles() []string {
	return stored.Each(s.Columns, func(c Column) string { return c.Title })
}

func (s Sheet) writeCSV(to io.Writer) error {
	buffered := bufio.NewWriter(to)
	// Without a byte order mark, Excel misreads accented letters.
	if _, err := buffered.WriteString("\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(buffered)
	if err := out.Write(stored.Each(s.titles(), export.AsText)); err != nil {
		return err
	}
	for row, err := range s.Rows {
		if err != nil {
			return err
		}
		if err := out.Write(stored.Each(row, export.AsText)); err != nil {
			return err
		}
	}
	out.Flush()
	return cmp.Or(out.Error(), buffered.Flush())
}
